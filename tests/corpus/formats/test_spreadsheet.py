import csv
import io

import pytest

from corpus.formats import spreadsheet
from tests.corpus.formats.reading import FERRY, FIRST, SECOND, read, schemes, verse

BY_POEM = [["Author", "Poem Name", "Content"], ["Anon", "The Ferry", FERRY.partition("\n\n")[2]]]
BY_LINE = [
    ["poet", "poem", "stanza", "line", "text"],
    *(["Anon", "The Ferry", at // 2, at, line] for at, line in enumerate(FIRST + SECOND)),
]
NAMED_ONCE = [
    ["Poet", "Title", "Line"],
    ["Anon", "The Ferry", FIRST[0]],
    *(["", "", line] for line in (FIRST[1], "", *SECOND)),
]


def saved(rows, delimiter=","):
    csv.writer(text := io.StringIO(), delimiter=delimiter).writerows(rows)
    return text.getvalue()


@pytest.mark.parametrize("rows", [BY_POEM, BY_LINE, NAMED_ONCE, [["My poems"], [], *BY_LINE, []]])
@pytest.mark.parametrize(
    ("delimiter", "encoding"), [(",", "utf-8-sig"), (";", "cp1252"), ("\t", "utf-16")]
)
def test_each_layout_gives_the_same_poem(rows, delimiter, encoding):
    poems = read(saved(rows, delimiter).encode(encoding), "poems.csv")
    assert (poems[0].poet, verse(poems)) == ("Anon", [("The Ferry", [FIRST, SECOND])])


def test_rows_pasted_from_a_spreadsheet_are_known_by_their_headings():
    assert verse(read(saved(BY_LINE, "\t"))) == [("The Ferry", [FIRST, SECOND])]


def test_one_column_needs_no_heading():
    assert verse(read(saved(zip(FIRST)), "lines.csv")) == [("", [FIRST])]


@pytest.mark.parametrize("typed", ["abab", "A B A B", "1 2 1 2", "a-b-a-b"])
def test_a_scheme_in_a_cell(typed):
    assert schemes(read(saved([["poem", "scheme"], ["p\nq\nr\ns", typed]]))) == ["abab"]


def test_a_label_on_each_row():
    assert schemes(read("line,rhyme\np,\nq,B\nr,\ns,B\n")) == ["abcb"]


def test_a_scheme_of_the_wrong_length_is_kept_and_flagged():
    poems = read(saved([["poem", "scheme"], ["p\nq\nr\ns", "aabbcc"]]))
    assert (schemes(poems), poems[0].all_problems[0].line) == (["aabbcc"], 2)


def test_text_stays_text():
    text = "".join(spreadsheet.write(["line", "score"], [["=1+1", -1.5], ["-- and so", 2]]))
    assert text.splitlines()[1:] == ["'=1+1,-1.5", "'-- and so,2"]
    assert read(text, "out.csv")[0].lines == ["=1+1", "-- and so"]
