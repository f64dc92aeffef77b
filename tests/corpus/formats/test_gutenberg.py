import re
from difflib import get_close_matches
from functools import cache

import pytest

from tests.corpus.formats.reading import BUS, OWL, TEA, read, typed, verse
from tests.needs import public_data

BOOK = """Title: Lake Poems
Author: Anonymous

*** START OF THE PROJECT GUTENBERG EBOOK LAKE POEMS ***

Produced by volunteers




CONTENTS

The Ferry      1
The Owl        2




PREFACE

These verses were written over several summers beside the lake, and the
author had no thought of printing them until friends, who are always to
blame in such cases, would give him no peace about it.




THE FERRY

[Illustration: A boat]

  _The ferry leaves at ten to six,_[1]
    Before the town's awake,                    2

[Footnote 1: It no longer runs.]




The Owl

  She sits all day inside the beech, a little out of sight and reach, and
      has no lesson she would teach,
  But floats above the hay.




NOTES

The owl was a tawny one,
And so was the other.

*** END OF THE PROJECT GUTENBERG EBOOK LAKE POEMS ***

Updated editions will replace
The previous one.
"""


@cache
def book(name):
    return read(path_of(name).read_bytes())


def path_of(name):
    (path,) = public_data("books").parent.glob(f"*books/{name}_*")
    return path


def printed(*pages, start="THIS"):
    """A book with four blank lines between its pages."""
    return read(
        "Title: Night Verses\n\nAuthor: Poet One\n\n"
        f"*** START OF {start} PROJECT GUTENBERG EBOOK ***"
        + "".join(f"\n\n\n\n\n{page}" for page in pages)
        + f"\n\n*** END OF {start} PROJECT GUTENBERG EBOOK ***\n\nUpdated editions\nwill follow."
    )


NOTE = (
    "This was first printed in a weekly paper in 1851, and was afterwards\n"
    "much altered for an annual, where it had another name and no readers"
)
OWLS_PAGE, BUS_PAGE = f"THE OWL\n\n{typed(OWL)}", f"THE BUS\n\n{typed(BUS)}"
TWO_POEMS = [("THE OWL", [OWL]), ("THE BUS", [BUS])]
PAGES = {
    "dates and stops": (
        f"THE OWL.\n\n\n{typed(OWL)}\n\n\nPrinted, 1851.",
        f"THE BUS,\n\n\n{typed(BUS)}\n\n\n1852?",
    ),
    "a footnote that quotes": (OWLS_PAGE, f"[Footnote 1:\n\n{typed(TEA)}\n\nOld song.]", BUS_PAGE),
    "a numbered note": (f"{OWLS_PAGE}\n\n\n(1) Said as one syllable.", BUS_PAGE),
    "a note under a poem's title": (OWLS_PAGE, BUS_PAGE, f"2.   THE OWL\n\n\n{NOTE}."),
    "head notes": (
        f"THE OWL\n\nFirst printed in 1830.\n\n{typed(OWL)}",
        f"THE BUS\n\n{NOTE}.\n\n{typed(BUS)}",
    ),
    "a tune, a chorus and marks": (
        f'THE OWL^1\n\nTune--"The Goose."\n\nChorus--{typed(OWL)}^2',
        f"{BUS_PAGE} [3]",
    ),
    "a preface that quotes": (
        f"PREFACE\n\n{NOTE}:\n\n{typed(TEA)}\n\n\nA MANNER\n\n{typed(TEA)}\n\n{NOTE}.",
        OWLS_PAGE,
        BUS_PAGE,
    ),
    "an editor's headings": (
        f"THE OWL[1:1]\n\n\nTHE ARGUMENT.\n\n{NOTE}.\n\n\nTHE POEM\n\n{typed(OWL)}\n\nsits] is",
        f"{BUS_PAGE}\n\nLINENOTES:\n\n{typed(TEA)}",
    ),
    "a place": (f"{OWLS_PAGE}\n\nNear Dorchester.", BUS_PAGE),
    "a section's heading": (f"PART I. NIGHT\n\n\n{OWLS_PAGE}", BUS_PAGE),
}


@pytest.mark.parametrize("kind", PAGES)
def test_what_is_printed_around_poems_is_no_verse(kind):
    assert verse(printed(*PAGES[kind])) == TWO_POEMS


def test_no_break_spaces_do_not_hide_the_header_or_the_licence():
    assert verse(read(BOOK.replace(" ", "\xa0"))) == verse(read(BOOK))


def test_a_copyrighted_books_licence_stays_out():
    assert verse(printed(OWLS_PAGE, start="THE COPYRIGHTED")) == TWO_POEMS[:1]


def test_numerals_under_the_books_title_number_its_poems():
    parts = [
        "NIGHT VERSES",
        f"I\n\n{typed(OWL)}",
        f"II\n\n{typed(BUS)}",
        f"III\n\nTEA\n\n{typed(TEA)}",
    ]
    assert verse(printed("\n\n\n\n".join(parts))) == [
        ("I", [OWL]),
        ("II", [BUS]),
        ("III TEA", [TEA]),
    ]


def test_a_numbered_poems_own_title_does_not_take_the_next_poem():
    poems = printed(f"I\n\n1887\n\n{typed(OWL)}\n\n\n\nII\n\n{typed(BUS)}")
    assert verse(poems) == [("I 1887", [OWL]), ("II", [BUS])]


@pytest.mark.parametrize(("heading", "title"), [("", ""), ("1.\n\n", "1")])
def test_a_title_page_heads_no_poem(heading, title):
    poems = printed("NIGHT VERSES\n\nBy Poet One\n\n\nLONDON\n1896", heading + typed(OWL))
    assert verse(poems) == [(title, [OWL])]


@pytest.mark.parametrize(
    "page",
    [
        "{title}\n\n{verse}\n\n{NAME}.",
        "{title}\n\n{verse}\n\n{name} [1800-1850]",
        "{name}. 1800-1850\n\n{title}\n\n{verse}",
    ],
)
def test_an_anthology_credits_each_poet(page):
    poems = [("OWL", "John Clare", OWL), ("BUS", "John Keats", BUS), ("TEA", "Thomas Hood", TEA)]
    pages = [page.format(title=t, name=n, NAME=n.upper(), verse=typed(v)) for t, n, v in poems]
    assert [(poem.title, poem.poet, tuple(poem.lines)) for poem in printed(*pages)] == poems


def test_a_numeral_before_a_first_line_goes():
    (poem,) = printed(
        f"NIGHT\n\n\nI.    {OWL[0]}\n      {OWL[1]}\n\nII.   {BUS[0]}\n      {BUS[1]}"
    )
    assert [(stanza.lines, stanza.indents) for stanza in poem.stanzas] == [(OWL, ()), (BUS, ())]


def test_a_title_that_starts_with_by_is_no_byline():
    poems = printed(
        f"I.\n\nBY THE SEA.\n\n{typed(OWL)}", f"BOOK II\n\n\nBy Blue Water\n\n{typed(BUS)}"
    )
    assert [(poem.title, poem.poet) for poem in poems] == [
        ("I. BY THE SEA", "Poet One"),
        ("By Blue Water", "Poet One"),
    ]


def test_an_editors_name_is_no_title():
    assert verse(printed(f"Edited by\n\nA FRIEND\n\n\n\n{typed(OWL)}")) == [("", [OWL])]


def test_an_indented_line_with_a_capital_is_no_turnover():
    start = "  The owl that sits the whole night through inside the hollow of the"
    long_and_short = (
        "I left the lantern burning in the porch the winter through for you,",
        "And listened for the gate till it was day;",
    )
    wrapped, indented = printed(
        "THE OWL\n\n" + f"{start}\n    beech,\n" * 3,
        "THE PORCH\n\n  {}\n    {}".format(*long_and_short),
    )
    assert (len(wrapped.lines), tuple(indented.lines)) == (3, long_and_short)


def test_a_quotation_that_cannot_be_told_from_the_poem_is_a_doubt():
    note = f"{NOTE}, and began with the following."
    (poem,) = printed(f"THE OWL\n\n{note}\n\n{typed(TEA)}\n\n{typed(OWL)}")
    assert "editor’s words or quotation" in poem.doubts[0].message


def test_only_the_poems_are_kept():
    poems = read(BOOK)
    wrapped = (
        "She sits all day inside the beech, a little out of sight and reach, and "
        "has no lesson she would teach,"
    )
    assert {poem.poet for poem in poems} == {"Anonymous"}
    assert verse(poems) == [
        ("THE FERRY", [("The ferry leaves at ten to six,", "Before the town's awake,")]),
        ("The Owl", [(wrapped, "But floats above the hay.")]),
    ]


@pytest.mark.parametrize(
    ("name", "poet", "count"),
    [
        ("blake", "William Blake", 47),
        ("dickinson", "Emily Dickinson", 449),
        ("dunbar", "Paul Laurence Dunbar", 420),
        ("frost", "Robert Frost", 32),
        ("browning", "Elizabeth Barrett Browning", 44),
        ("service", "Robert Service", 34),
        ("shakespeare", "William Shakespeare", 154),
        ("whitman", "Walt Whitman", 390),
    ],
)
def test_real_books(name, poet, count):
    poems = book(name)
    text = "\n".join(line for poem in poems for line in (poem.title, *poem.lines))
    assert (len(poems), {poem.poet for poem in poems}) == (count, {poet})
    assert not re.search(r"gutenberg|ebook|copyright|transcrib|illustration|_|\ufffd", text, re.I)


def test_the_road_not_taken():
    road = book("frost")[0]
    assert road.title == "THE ROAD NOT TAKEN"
    assert [len(stanza.lines) for stanza in road.stanzas] == [5, 5, 5, 5]


def test_whitmans_wrapped_lines_are_joined():
    lines = [line for poem in book("whitman") for line in poem.lines]
    assert any(line.endswith("I say the Form complete is worthier far,") for line in lines)
    assert sum(line[0].islower() for line in lines) <= 1


@pytest.mark.parametrize(
    ("name", "first", "last"),
    [("blake", 63, 113), ("frost", 76, 108), ("dunbar", 243, 682), ("tennyson", 1844, 1984)],
)
def test_the_titles_in_a_books_contents_head_its_poems(name, first, last):
    """By likeness, since the lists have misprints, and shorten or lengthen titles."""
    rows = path_of(name).read_text("latin-1").split("\n")[first - 1 : last]
    titles = [letters(poem.title) for poem in book(name)]
    listed = [row for row in rows if row[-1:].isdigit() or re.match(r"  \S", row)]
    entries = [letters(re.sub(r'\(".*|, (THE|AN?) .*|^ +[IV]+ ', "", row)) for row in listed]
    missing = [
        entry
        for entry in entries
        if not any(entry in title for title in titles)
        and not get_close_matches(entry, titles, cutoff=0.75)
    ]
    assert len(entries) > 30
    assert len(missing) <= len(entries) // 100, missing


def letters(text):
    return re.sub("[^a-z]", "", text.lower())


def test_an_annotated_edition_loses_its_editor():
    poems = book("tennyson")
    editors = re.compile(r"\b1[89]\d\d\b|footnote|edition|tennyson|\bcf\b", re.I)
    unsuspected = [poem for poem in poems if not poem.doubts]
    assert (poems[0].title, len(unsuspected) > 0.8 * len(poems)) == ("TO THE QUEEN", True)
    assert [poem.title for poem in unsuspected if editors.search(" ".join(poem.lines))] == []


def test_lines_broken_at_a_pause_are_joined_where_the_book_keeps_an_indent_for_that():
    lines = [line for poem in book("service") for line in poem.lines]
    assert any(line.endswith("naked North, I have learned to defy and defend;") for line in lines)
    assert any(line.startswith("Have you swept the visioned valley with the") for line in lines)
