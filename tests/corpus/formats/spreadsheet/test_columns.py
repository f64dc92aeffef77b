from itertools import permutations

import pytest

from corpus.formats import spreadsheet
from phonetics.errors import InputError
from tests.corpus.formats.spreadsheet.sheets import CART, KILN, OWL, TWO_POEMS, Sheet, cell, saved

BY_POEM = [["The Kiln", "Poet One", cell(KILN)], ["Empty Churns", "Poet Two", cell(CART)]]
BY_LINE = [[title, poet, line] for title, poet, (lines,) in TWO_POEMS for line in lines]
BIOGRAPHY = "{} was born by the canal, and taught in its schools for many years. " * 4
OTHER_COLUMNS = {
    "Tags": lambda row: f"Living,Time & Brevity,Nature,Arts & Sciences,Trees & Flowers,{row[0]}",
    "Notes": lambda row: f"Written for the parish magazine as {row[0]} and then revised. " * 3,
    "URL": lambda row: f"https://example.org/poems/{row[0].replace(' ', '-')}/read-the-whole-text",
    "Poet bio": lambda row: BIOGRAPHY.replace("{}", row[1]),
    "phones": lambda row: f"DH AH0 | P AA1 T ER0 | B AE1 NG K S | HH ER0 | K IH1 L N {len(row[2])}",
}


def test_a_column_of_line_numbers_is_not_the_verse():
    rows = [["The Kiln", "Poet One", number, line] for number, line in enumerate(KILN, 1)]
    assert Sheet([["title", "author", "line", "verse"], *rows]).poems == TWO_POEMS[:1]


def test_a_count_of_lines_is_not_the_verse():
    rows = [["title", "author", "lines", "poem"], ["The Kiln", "Poet One", 2, cell(KILN)]]
    assert Sheet(rows).poems == TWO_POEMS[:1]


@pytest.mark.parametrize("at", range(3))
@pytest.mark.parametrize(
    "line", ["I wrote a letter, line, and verse", "Song, verse, and all the rest", "Rain"]
)
def test_a_line_of_verse_is_not_taken_for_headings(at, line):
    lines = [*KILN, *OWL]
    lines.insert(at + (line == "Rain"), line)
    assert Sheet("\n".join(lines)).lines == lines


@pytest.mark.parametrize("title", ["Song", "Poem", "Lines"])
def test_a_poem_with_a_heading_for_its_title_is_not_taken_for_headings(title):
    assert Sheet([[title, "Poet Three", cell(OWL)], *BY_POEM]).lines == [*OWL, *KILN, *CART]
    assert Sheet([[title, "Poet Three", OWL[0]], *BY_LINE]).lines == [OWL[0], *KILN, *CART]


def test_a_short_first_line_is_not_taken_for_headings():
    assert Sheet([["The Kiln", "Poet One", "at dusk"], *BY_LINE]).lines[0] == "at dusk"


@pytest.mark.parametrize("rows", [BY_POEM, BY_LINE])
@pytest.mark.parametrize("headings", [[], [["Titel", "Dichter", "Gedicht"]], [[0, 1, 2]]])
@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_columns_are_known_by_what_they_hold(rows, headings, order):
    sheet = Sheet([*headings, *([row[at] for at in order] for row in rows)])
    assert (sheet.poems, sheet.left_out) == (TWO_POEMS, [])
    assert "No heading says" in sheet.doubts[0]


@pytest.mark.parametrize("rows", [BY_POEM, BY_LINE])
@pytest.mark.parametrize("other", OTHER_COLUMNS)
@pytest.mark.parametrize("verse_heading", ["Poem", "Werk", None])
def test_other_long_text_is_not_the_verse(rows, other, verse_heading):
    headings = [["", other, "Title", "Poet", verse_heading]] if verse_heading else []
    rows = [[at, OTHER_COLUMNS[other](row), *row] for at, row in enumerate(rows)]
    sheet = Sheet(headings + rows)
    assert sheet.poems == TWO_POEMS
    assert not sheet.doubts or not headings


def test_a_heading_does_not_outweigh_what_the_columns_hold():
    rows = [[*row, BIOGRAPHY.replace("{}", row[1])] for row in BY_POEM]
    assert Sheet([["title", "poet", "original", "text"], *rows]).poems == TWO_POEMS


def test_two_columns_of_verse_are_a_doubt():
    sheet = Sheet([["title", "draft", "final"], ["The Kiln", cell(KILN), cell(OWL)]])
    assert sheet.doubts == ["The verse was taken from “draft”, but may be in “final”."]


def test_of_a_poem_and_its_translation_the_english_is_taken():
    french = "Le potier couvre son four le soir,\nEt laisse toute la cour dans le noir."
    assert Sheet([["title", "fr", "en"], ["The Kiln", french, cell(KILN)]]).lines == [*KILN]


@pytest.mark.parametrize(
    "text", ["a,b\n1,2\n", "title,author,year\nWhat the owl said to the fox,Poet One,1990\n"]
)
def test_a_sheet_without_verse_is_refused(text):
    with pytest.raises(InputError, match="No column seems to hold verse"):
        Sheet(text)


@pytest.mark.parametrize(
    "layout",
    [
        "author=poet,content=verse,poem name=title,age=Modern,type=Mythology & Folklore",
        "Author=poet,Title=title,Poetry Foundation ID=#,Content=verse",
        "title=title,tag=pop,artist=poet,year=1999,views=#,features={},lyrics=verse,id=#",
        "ARTIST_NAME=poet,ARTIST_URL=http://a.example,SONG_NAME=title,SONG_URL=/b,LYRICS=verse",
        "artist=poet,album=Canal Songs,track_title=title,track_n=#,lyric=verse,year=2006",
        "poemId=#,poemTitle=title,poetName=poet,poemText=verse",
        "Timestamp=2024/01/02 9:15:03,Email Address=a@example.org,Your name=poet,"
        "What is your poem called?=title,Please paste your poem here (40 lines at most)=verse",
        "Timestamp=1/2/2024,Name=poet,Title of your poem=title,Type or paste your poem=verse",
        "Book title=Canal Songs,album_id=7,Title=title,Poet=poet,PlayerLine=verse",
        "Name=title,By=poet,Words=verse",
    ],
)
def test_well_known_layouts(layout):
    columns = dict(column.split("=") for column in layout.split(","))
    rows = [list(columns)]
    for number, (title, poet, verse) in enumerate(BY_POEM):
        values = {"title": title, "poet": poet, "verse": verse, "#": number}
        rows.append([values.get(value, value) for value in columns.values()])
    sheet = Sheet(rows)
    assert (sheet.poems, sheet.doubts, sheet.left_out) == (TWO_POEMS, [], [])


def test_a_name_in_two_columns():
    rows = [["First name", "Last name", "Title", "Poem"], ["Poet", "One", "The Kiln", cell(KILN)]]
    assert Sheet(rows).poems == TWO_POEMS[:1]


@pytest.mark.parametrize("headings", [["0", "1", "2"], ["line1", "line2", "line3"]])
def test_a_column_for_each_line(headings):
    haiku = [("late frost", "the kiln still warm", "under the cat"), ("an owl", "at noon", "rain")]
    sheet = Sheet([[*headings, "source", "0_syllables"], *([*h, "notebook", 2] for h in haiku)])
    assert sheet.poems == [("", "", [lines]) for lines in haiku]


def test_rows_above_the_headings_are_reported_and_headings_that_come_again_are_not_verse():
    headings = ["title", "poet", "text"]
    sheet = Sheet([["My poems", "", ""], [], headings, BY_POEM[0], headings, BY_POEM[1]])
    assert sheet.poems == TWO_POEMS
    assert sheet.left_out == [(1, "“My poems” is above the headings, and was left out.")]


@pytest.mark.parametrize(
    ("headings", "kind"),
    [
        (spreadsheet.PAIR_HEADINGS, "export of rhyming pairs"),
        (["text", "poet", "poem", "score"], "download of search results"),
        (["word", "phones", "score"], "download of search results"),
        (["phrase"], "download of search results"),
    ],
)
def test_our_own_tables_are_not_verse(headings, kind):
    text = "\ufeff" + saved([headings, [KILN[0]] * len(headings)])
    with pytest.raises(InputError, match=f"{kind}.* Chicago’s format, TEI and JSON Lines"):
        Sheet(text)


def test_a_caption_above_a_lone_column():
    sheet = Sheet([["My poems"], [], ["line"], *zip(KILN)])
    assert (sheet.lines, len(sheet.left_out), len(sheet.doubts)) == ([*KILN], 1, 1)


def test_a_column_of_people_under_name_is_the_poets():
    rows = [["Name", "Poem"], ["Poet One", cell(KILN)], ["Poet Two", cell(CART)]]
    assert Sheet(rows).poems == [("", "Poet One", [KILN]), ("", "Poet Two", [CART])]
