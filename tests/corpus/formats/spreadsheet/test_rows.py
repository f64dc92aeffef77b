import csv
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus.formats import spreadsheet
from phonetics.errors import InputError
from tests.corpus.formats.spreadsheet.sheets import CART, KILN, OWL, TWO_POEMS, Sheet, cell, saved

HEADINGS = ["title", "poet", "text"]
ROWS = [HEADINGS, ["The Kiln", "Poet One", cell(KILN)], ["Empty Churns", "Poet Two", cell(CART)]]
SPEECHES = [
    ['"Sit down, he said, and take some tea,', 'And tell me what you want of me."', *OWL],
    ['"Potter!" cried I, "come out and see,', 'The fox has got your only key."'],
    ['"Sit down, he said, and take some tea,', *OWL],
    ['"Sit down and take a cup of tea."', *KILN],
    ['"Sit down," he said.', '"I will not sit, I thank you, no."', *OWL],
    ['He said, "Sit down and take some tea"', *KILN],
]


@pytest.mark.parametrize("lines", SPEECHES)
@pytest.mark.parametrize("names", [["Tea", "Poet One"], []])
@pytest.mark.parametrize("has_headings", [True, False])
def test_quotation_marks_that_are_part_of_the_verse(lines, names, has_headings):
    rows = [HEADINGS[-len(names) - 1 :]] * has_headings + [[*names, line] for line in lines]
    typed = "".join("\t".join(row) + "\n" for row in rows)
    for text in (typed, saved(rows, "\t"), saved(rows, "\t", quoting=csv.QUOTE_ALL), saved(rows)):
        sheet = Sheet(text, "poems.tsv")
        assert (sheet.lines, sheet.left_out) == (lines, [])


def test_excel_quotes_a_cell_for_its_comma_even_between_tabs():
    text = f'title\ttext\nThe Kiln\t"{KILN[0]}"\nThe Kiln\t{KILN[1]}\n'
    assert Sheet(text, "poems.tsv").lines == [*KILN]


def test_pasted_cells_are_quoted_only_if_they_have_several_lines():
    text = f'title\ttext\nThe Kiln\t"{cell(KILN)}"\n"Tea," He Said\t{OWL[0]}\n'
    assert Sheet(text, "pasted").poems == [
        ("The Kiln", "", [KILN]),
        ('"Tea," He Said', "", [OWL[:1]]),
    ]


@pytest.mark.parametrize("delimiter", ",;\t|")
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize("top", [0, 1])
def test_any_delimiter_and_line_end(delimiter, end, top):
    text = saved(ROWS[top:], delimiter, lineterminator="\n").replace("\n", end)
    assert Sheet(text).poems == TWO_POEMS


def test_the_poetry_foundation_data_set():
    def row(number, title, poet, *stanzas):
        verse = "\r\r\n\xa0\r\r\n".join("\r\r\n".join(stanza) for stanza in stanzas)
        return [number, f"\r\r\n{' ' * 20}{title}\r\r\n{' ' * 16}", f"\r\r\n{verse}\r\r\n", poet]

    sheet = Sheet(
        [
            ["", "Title", "Poem", "Poet", "Tags"],
            [*row(0, "The Kiln", "Poet One", KILN, OWL), ""],
            [*row(1, "A Picture", "Poet Three"), "Living,Time & Brevity"],
            [*row(2, "Empty Churns", "Poet Two", CART), "Nature,Activities,Jobs & Working"],
        ]
    )
    assert sheet.poems == [("The Kiln", "Poet One", [KILN, OWL]), TWO_POEMS[1]]
    assert sheet.left_out == [(11, "The row for “A Picture” has no verse, and was left out.")]
    assert not sheet.doubts


@pytest.mark.parametrize("name", ["poems.csv", "pasted"])
def test_excel_may_declare_the_delimiter(name):
    sheet = Sheet("sep=;\r\n" + saved(ROWS, ";"), name)
    assert (sheet.poems, sheet.left_out) == (TWO_POEMS, [])


@pytest.mark.parametrize(("corner", "quote"), [('"",', '""'), ("", '\\"')])
def test_tables_that_r_writes(corner, quote):
    text = (
        f'{corner}"title","poet","text"\n"1","The Kiln","Poet One","{cell(KILN)}"\n'
        f'"2",NA,"Poet Two","{quote}Sit down,{quote} he said.\n{OWL[0]}"\n'
    )
    assert Sheet(text).poems == [TWO_POEMS[0], ("", "Poet Two", [('"Sit down," he said.', OWL[0])])]


def test_spaces_after_the_commas():
    text = f'title, poet, text\nThe Kiln, Poet One, "{cell(KILN)}"\n'
    assert Sheet(text).poems == TWO_POEMS[:1]


def test_commas_typed_without_quotes():
    lines = ["Low tide, high tide, all the same,", OWL[0], '"Go" was all the ferry said']
    text = "title,text\n" + "".join(f"Tides,{line}\n" for line in lines)
    assert Sheet(text).poems == [("Tides", "", [tuple(lines)])]


@pytest.mark.parametrize(
    "damaged",
    [
        'Owl,Poet Three,"An owl, a fox, a signal box\nAnd all of them are left unclosed\n',
        'Owl,Poet Three,"An owl said "who" to me\nAnd then, at last, it flew"\n',
        'Owl,Poet Three,"An owl has claimed the box\n',
        "Owl,Poet Three,An owl,has claimed,the box\n",
        "Owl,Poet Three\n",
    ],
)
@pytest.mark.parametrize("at", [1, 2, 3])
def test_a_bad_row_is_reported_and_the_rest_are_read(damaged, at):
    above = saved(ROWS[:at])
    sheet = Sheet(above + damaged + saved(ROWS[at:]))
    assert sheet.poems == TWO_POEMS
    assert [line for line, _ in sheet.left_out] == [above.count("\n") + 1]


@pytest.mark.parametrize("end", ["", '"'])
def test_an_unclosed_quote_swallows_no_rows(end):
    rows = [f'Kiln,Poet One,"{KILN[1]}', *(f"Owl,Poet Two,{line}" for line in OWL)]
    sheet = Sheet("\n".join(["title,poet,text", *rows, f"Cart,Poet Two,{CART[1]}{end}"]))
    assert sheet.poems[0] == ("Owl", "Poet Two", [OWL])
    assert sheet.left_out[0][0] == 2 and "not closed" in sheet.left_out[0][1]


def test_a_file_full_of_damage_takes_no_longer_than_its_length():
    start = time.process_time()
    sheet = Sheet(saved(ROWS) + 'x","y\n' * 50_000)
    assert sheet.poems == TWO_POEMS and "Lines 6 to 50005" in sheet.left_out[0][1]
    assert time.process_time() - start < 10


@pytest.mark.parametrize(
    "text",
    [
        "{}\\n{}\\n\\n{}\\n{}",
        "{}\\r\\n{}\\r\\n\\r\\n{}\\r\\n{}",
        "{}<br>{}<br/><BR />{}<br>\n{}",
        "<p>{}<br>{}</p><p><i>{}</i><br>{}</p>",
        "{}_x000D_\n{}_x000D_\n_x000D_\n{}_x000D_\n{}",
        "{}\v{}\n \n{}&nbsp;\u2028{}",
        "{} / {} // {} / {}",
        "['{}', '{}', '', '{}', '{}']",
    ],
)
def test_line_ends_as_scraped_data_has_them(text):
    rows = [HEADINGS, ["The Kiln", "Poet One", text.format(*KILN, *OWL)]]
    assert Sheet(rows).poems == [("The Kiln", "Poet One", [KILN, OWL])]


def test_text_stays_text():
    text = "".join(spreadsheet.write(["line", "score"], [["=1+1 is two", -1.5], ["-- and so", 2]]))
    assert text.splitlines()[1:] == ["'=1+1 is two,-1.5", "'-- and so,2"]
    assert Sheet(text).lines == ["=1+1 is two", "-- and so"]


PIECES = [*',;\t|"\n\r\\ 01', "title", "text", "poet", "stanza", "scheme", "ab", "NA", "<br>", *OWL]


@given(st.sampled_from(["", "title,text,scheme\n"]), st.lists(st.sampled_from(PIECES), max_size=40))
def test_any_sheet_is_read_or_refused(headings, pieces):
    try:
        sheet = Sheet(headings + "".join(pieces))
    except InputError:
        return
    assert sheet.lines and all(sheet.lines)


@pytest.mark.parametrize(
    "lines", [["An owl,a fox,a box,a clock", "The rain,the train,the lock"], [OWL[0], KILN[0]]]
)
def test_commas_in_a_cell_are_not_taken_for_swallowed_rows(lines):
    sheet = Sheet([["title", "text"], ["Owl", cell(lines)]])
    assert (sheet.lines, sheet.left_out) == (lines, [])
