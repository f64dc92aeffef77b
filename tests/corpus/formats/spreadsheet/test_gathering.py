import pytest

from corpus.formats.poems import LONGEST_LINE, fitted
from tests.corpus.formats.spreadsheet.sheets import CART, KILN, OWL, TWO_POEMS, Sheet, cell, saved

HEADINGS = ["title", "author", "line"]
BY_POEM = [["Author", "Poem Name", "Content"], ["Anon", "The Kiln", cell(KILN, OWL)]]
BY_STANZA = [["poet", "title", "stanza"], ["Anon", "The Kiln", cell(KILN)], ["", "", cell(OWL)]]
BY_LINE = [
    ["poet", "poem", "stanza", "line", "text"],
    *(["Anon", "The Kiln", at // 2, at % 2 + 1, line] for at, line in enumerate(KILN + OWL)),
]
MERGED = [["poet", "title", "text"], *BY_STANZA[1:]]
NAMED_ONCE = [
    ["Poet", "Title", "Line"],
    ["Anon", "The Kiln", KILN[0]],
    *(["", "", line] for line in (KILN[1], "", *OWL)),
]
NAMED_ABOVE = [NAMED_ONCE[0], ["Anon", "The Kiln"], ["", "", KILN[0]], *NAMED_ONCE[2:]]
NAMED_ALWAYS = [NAMED_ONCE[0], *(["Anon", "The Kiln", line] for line in (*KILN, "", *OWL))]


@pytest.mark.parametrize(
    "rows", [BY_POEM, BY_STANZA, MERGED, BY_LINE, NAMED_ONCE, NAMED_ABOVE, NAMED_ALWAYS]
)
@pytest.mark.parametrize(
    ("delimiter", "encoding"), [(",", "utf-8-sig"), (";", "cp1252"), ("\t", "utf-16")]
)
def test_each_layout_gives_the_same_poem(rows, delimiter, encoding):
    sheet = Sheet(saved(rows, delimiter).encode(encoding), "pasted")
    assert sheet.poems == [("The Kiln", "Anon", [KILN, OWL])]
    assert not sheet.doubts and not sheet.left_out


def test_a_poet_named_once():
    rows = [["The Kiln", "Poet One", KILN[0]], *(["The Kiln", "", x] for x in (KILN[1], *OWL))]
    assert Sheet([HEADINGS, *rows]).poems == [("The Kiln", "Poet One", [KILN + OWL])]


def test_a_poet_named_once_above_several_poems():
    rows = [["Kiln", "Poet One", cell(KILN)], ["Owl", "", cell(OWL)], ["Cart", "", cell(CART)]]
    sheet = Sheet([HEADINGS, *rows])
    assert [poet for _, poet, _ in sheet.poems] == ["Poet One"] * 3
    assert len(sheet.doubts) == 1


def test_where_poets_are_always_named_a_blank_is_no_poet():
    poets = ["Poet One", "Poet One", "", "Poet Two"]
    sheet = Sheet([HEADINGS, *(["Kiln", poet, cell(KILN)] for poet in poets)])
    assert [poet for _, poet, _ in sheet.poems] == poets


@pytest.mark.parametrize("poet", ["Poet One", "Poet Two"])
def test_an_untitled_poem_does_not_take_the_title_above(poet):
    rows = [*(["The Kiln", "Poet One", line] for line in KILN), *(["", poet, x] for x in OWL)]
    assert Sheet([HEADINGS, *rows]).poems == [TWO_POEMS[0], ("", poet, [OWL])]


@pytest.mark.parametrize(
    "rows",
    [
        [["title", "text"], ["Song", cell(KILN)], ["Song", cell(OWL)]],
        [["title", "text"], ["Song", KILN[0]], ["", KILN[1]], ["Song", OWL[0]], ["", OWL[1]]],
        [["title", "line", "text"], *(["Song", n % 2 + 1, x] for n, x in enumerate(KILN + OWL))],
        [["title", "poem_id", "text"], *(["Song", n // 2, x] for n, x in enumerate(KILN + OWL))],
    ],
)
def test_two_poems_with_one_title(rows):
    assert Sheet(rows).poems == [("Song", "", [KILN]), ("Song", "", [OWL])]


def test_stanza_numbers_that_start_again_start_a_poem():
    rows = [["Song", 1, cell(KILN)], ["Song", 2, cell(OWL)], ["Song", 1, cell(CART)]]
    poems = Sheet([["title", "stanza", "text"], *rows]).poems
    assert poems == [("Song", "", [KILN, OWL]), ("Song", "", [CART])]


def test_poems_of_one_line():
    rows = [["Frost", "Poet One", "late frost on the kiln"], ["Noon", "Poet One", "Owl At Noon"]]
    assert Sheet([HEADINGS, *rows]).poems == [(t, poet, [(line,)]) for t, poet, line in rows]


def test_lines_listed_by_book():
    rows = [*([line, 19] for line in KILN), *([line, 20] for line in OWL)]
    poems = Sheet([["line", "gutenberg_id"], *rows]).read
    assert [(poem.title, poem.loose_lines) for poem in poems] == [
        ("Project Gutenberg book 19", KILN),
        ("Project Gutenberg book 20", OWL),
    ]


def test_a_long_list_of_lines_is_no_stanza():
    lines = [f"{OWL[0]} on day {day}" for day in range(300)]
    sheet = Sheet([["id", "verse_text", "label"], *([n, x, n % 3] for n, x in enumerate(lines))])
    assert [poem.loose_lines for poem in sheet.read] == [tuple(lines)]


@pytest.mark.parametrize("is_a_line_a_row", [False, True])
def test_song_labels_are_not_verse(is_a_line_a_row):
    lyrics = cell(["[Verse 1]", *KILN], ["[Chorus]", *OWL])
    rows = [["Kiln", "Poet One", x] for x in (lyrics.split("\n") if is_a_line_a_row else [lyrics])]
    poems = Sheet([["Title", "Artist", "Lyrics"], *rows]).poems
    assert poems == [("Kiln", "Poet One", [KILN, OWL])]


def test_a_prose_poem_is_kept_as_its_sentences():
    sentences = ["The lock fills slowly, and Mr. Heron waits.", "“Is it spring?”"] * 50
    rows = [["Kiln", "", cell(KILN)], ["Lock", "", " ".join(sentences)], ["Owl", "", cell(OWL)]]
    sheet = Sheet([HEADINGS, *rows])
    assert sheet.lines == [*KILN, *sentences, *OWL]
    (problem,) = sheet.read[1].all_problems
    assert problem.line == 4 and "sentence" in problem.message


def test_a_paragraph_without_stops_is_broken_between_words():
    lines = fitted("water " * 1_000)
    assert max(map(len, lines)) <= LONGEST_LINE and " ".join(lines).split() == ["water"] * 1_000
