import gzip
from io import BytesIO

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus.formats import plain
from corpus.formats.files import VerseFile
from corpus.research.datasets import packaged_pronouncer
from tests.corpus.formats.reading import BUS, FERRY, FIRST, OWL, SECOND, TEA, read, typed, verse

SAVED = {
    "utf-8": FERRY.encode(),
    "bom": FERRY.encode("utf-8-sig"),
    "utf-16": FERRY.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-be": ("\ufeff" + FERRY).encode("utf-16-be"),
    "windows": FERRY.replace("\n", "\r\n").encode("cp1252"),
    "old mac": FERRY.replace("\n", "\r").encode("mac_roman"),
    "gzip": gzip.compress(FERRY.encode()),
    "decomposed": FERRY.replace("é", "e\u0301"),
    "padded": "\n\n" + FERRY.replace("\n", " \t\n\xa0 "),
    "double spaced": FERRY.replace("\n", "\n\n"),
    "title flush": FERRY.replace("\n\n", "\n", 1),
    "licence": FERRY + "\n*** END OF THE PROJECT GUTENBERG EBOOK ***\n\nUpdated editions\n",
    "markdown": "# " + FERRY.replace("\n\n", "\n", 1),
    "underlined": FERRY.replace("\n", "\n=========\n", 1),
    "ornaments": FERRY.replace("\n\nWith", "\n\n* * *\n\nWith"),
    "line numbers": FERRY.replace("awake,", "awake,      2"),
    "numbered stanzas": FERRY.replace("\n\nThe", "\n\nI.\nThe").replace("\n\nW", "\n\nII.\n\nW"),
}


@pytest.mark.parametrize("way", SAVED)
def test_each_way_of_saving_gives_the_same_poem(way):
    assert verse(read(SAVED[way])) == [("The Ferry", [FIRST, SECOND])]


def outline(text):
    return [(poem.title, poem.poet, tuple(poem.lines)) for poem in read(text)]


@pytest.mark.parametrize("above", ["\n\n", "\n\n\n", "\n\n---\n\n", "\n\f\n"], ids=repr)
@pytest.mark.parametrize("below", ["\n", "\n\n"], ids=repr)
@pytest.mark.parametrize(
    "titles",
    [
        ("The Owl", "Night Bus", "Kettle"),
        ("THE OWL", "NIGHT BUS", "KETTLE"),
        ("The owl", "On the night bus", "Tea for one"),
        ("1. The Owl", "2. Night Bus", "3. Kettle"),
        ("4 May 2020", "June 9, 2020", "2021"),
    ],
    ids=" / ".join,
)
def test_three_poems_are_three_however_they_are_headed(titles, above, below):
    poems = list(zip(titles, (OWL, BUS, TEA), strict=True))
    text = above.join(title + below + typed(lines) for title, lines in poems)
    assert outline(text) == [(title, "", lines) for title, lines in poems]


def test_titles_vouch_for_each_other_and_a_byline_keeps_to_its_poem():
    text = (
        f"Owl at dusk\n\n{typed(OWL)}\n\nWho rides tonight?\n\n{typed(BUS)}\n\n"
        f"“Kettle song”\nby Poet Two\n\n{typed(TEA)}\n\n1987\n\n{typed(FIRST)}"
    )
    assert outline(text) == [
        ("Owl at dusk", "", OWL),
        ("Who rides tonight?", "", BUS),
        ("“Kettle song”", "Poet Two", TEA),
        ("1987", "", FIRST),
    ]


TWO_POEMS = f"The Owl\n\n{typed(OWL)}\n\nNight Bus\n\n{typed(BUS)}"


@pytest.mark.parametrize("head", ["Night Poems\nby Poet One", "Author: Poet One"])
def test_a_poet_named_above_all_has_all(head):
    poems = outline(f"{head}\n\n{TWO_POEMS}")
    assert poems == [("The Owl", "Poet One", OWL), ("Night Bus", "Poet One", BUS)]


@pytest.mark.parametrize("head", ["My notebook", "Contents\n\nThe Owl\nNight Bus"])
def test_what_stands_above_the_first_title_is_reported(head):
    file = VerseFile(BytesIO(f"{head}\n\n{TWO_POEMS}".encode()), "")
    assert [poem.title for poem in file.poems(packaged_pronouncer())] == ["The Owl", "Night Bus"]
    assert [problem.line for problem in file.left_out] == [1]


@pytest.mark.parametrize(
    "around",
    [
        "\n3 May 2019\n\n{}",
        "\n\nMarch 2021\n\n{}",
        "\n(for my sister)\n{}",
        "\nafter John Clare\n\n{}",
        "\n\nFor my father\n\n{}",
        "\n\n    The night has a thousand eyes\n      — Francis Bourdillon\n\n{}",
        "\n\n{}\n\nLeeds, 2020",
        "\n\n{}\n\n© 2020 Poet One",
    ],
)
def test_dates_dedications_and_epigraphs_are_left_out_and_reported(around):
    (poem,) = read("The Owl" + around.format(typed(OWL)))
    assert (poem.title, tuple(poem.lines), len(poem.problems)) == ("The Owl", OWL, 1)


@pytest.mark.parametrize(
    "text",
    [
        "The Owl\nBy John Clare\n{}",
        "The Owl\n\nby John Clare\n{}",
        "The Owl\nJohn Clare (1793–1864)\n\n{}",
        "The Owl by John Clare\n\n{}",
        "The Owl\n\n{}\n\n— John Clare",
    ],
)
def test_ways_to_name_the_poet(text):
    assert outline(text.format(typed(OWL))) == [("The Owl", "John Clare", OWL)]


def test_a_first_line_that_starts_with_by_is_verse_and_a_doubt():
    lines = ("By Loch Katrine", "We waited for the boat", "And nobody was there")
    (poem,) = read(f"Waiting\n\n{typed(lines)}")
    assert (poem.poet, tuple(poem.lines), [doubt.line for doubt in poem.doubts]) == ("", lines, [3])


@pytest.mark.parametrize(
    "between",
    [
        "\n\n\nand still nobody came by\n\n\n",
        "\n\nAnd that was all.\n\n",
        "\n\nI could not sleep at all, you know.\n\n",
    ],
)
def test_a_stanza_of_one_line_starts_no_poem(between):
    (poem,) = read(f"Song\n\n{typed(OWL)}{between}{typed(BUS)}")
    assert [len(stanza.lines) for stanza in poem.stanzas] == [2, 1, 2]


def test_a_first_line_that_another_needs_for_its_rhyme_is_verse():
    lines = [
        "Old Mister Baker",
        "Sat by his acre,",
        "Counting the crows in the rye;",
        "And so do I.",
    ]
    assert outline(typed(lines)) == [("", "", tuple(lines))]


def test_a_line_whose_sentence_goes_on_is_verse():
    (poem,) = read(f"Inventory\n\n{typed(OWL)}\n\nNothing Else\n\nwas said of it,\nthen or later.")
    assert (poem.lines[2], bool(poem.doubts)) == ("Nothing Else", True)


def test_signatures_part_untitled_poems():
    poems = [("", "John Clare", OWL), ("", "John Keats", BUS), ("", "Thomas Hood", TEA)]
    assert outline("\n\n".join(f"{typed(lines)}\n— {poet}" for _, poet, lines in poems)) == poems


def test_a_rule_parts_untitled_notes():
    assert outline(f"{typed(OWL)}\n\n-----\n\n{typed(BUS)}") == [("", "", OWL), ("", "", BUS)]


def test_what_comes_along_from_a_web_page_is_left_out():
    foot = "Copyright Credit: John Clare, Poems\nSource: Poems (1820)"
    text = f"The Owl\nBy John Clare\nShare\n{typed(OWL)}\n\n{foot}"
    assert outline(text) == [("The Owl", "John Clare", OWL)]


@pytest.mark.parametrize(
    "numbers", [("1 ", "", "2 ", ""), ("1", "2", "3", "4"), ("1 ", "2 ", "3 ", "4 ")]
)
def test_numbers_that_count_stanzas_or_lines_go(numbers):
    lines = [number + line for number, line in zip(numbers, OWL + BUS, strict=True)]
    assert outline("Night\n\n{}\n{}\n\n{}\n{}".format(*lines)) == [("Night", "", OWL + BUS)]


def test_a_refrain_is_no_title():
    stanzas = (f"{typed(lines)}\n\nNever again\n\n" for lines in (OWL, BUS, TEA))
    (poem,) = read("Song\n\n" + "".join(stanzas))
    assert poem.lines.count("Never again") == 3


def test_numerals_number_parts_under_a_title_and_poems_without_one():
    numbered = f"I\n\n{typed(OWL)}\n\nII\n\n{typed(BUS)}"
    assert outline(numbered) == [("I", "", OWL), ("II", "", BUS)]
    assert outline(f"Night\n\n{numbered}") == [("Night", "", OWL + BUS)]


def test_an_untitled_poem_after_a_wide_gap_is_a_doubt():
    first, second = read(f"Night\n\n{typed(OWL)}\n\n{typed(TEA)}\n\n\n\n\n{typed(BUS)}")
    assert (len(first.lines), first.doubts) == (4, ())
    assert "may go on with the poem above" in second.doubts[-1].message


def test_indents_count_from_the_poems_own_margin():
    (poem,) = read(f"        The Owl\n\n  {OWL[0]}\n  \t{OWL[1]}\n\n  {BUS[0]}\n  {BUS[1]}")
    assert [stanza.indents for stanza in poem.stanzas] == [(0, 2), ()]


def test_a_backslash_makes_a_line_verse():
    assert read(f"\\# One\n{typed(OWL)}\n\n\\[Chorus]")[0].lines == ["# One", *OWL, "[Chorus]"]


def test_a_long_paragraph_is_broken_and_not_refused():
    (poem,) = read("Low Water\n\n" + "The tide goes out and leaves its weed. " * 60)
    assert (len(poem.lines), len(poem.all_problems)) == (60, 1)


def test_a_cell_is_one_poem_and_loses_only_its_repeated_title():
    cell = f"THE OWL\n\n{typed(OWL)}\n\nNot a sound\n\n{typed(BUS)}"
    poem = plain.read_one(cell, packaged_pronouncer(), title="The Owl")
    assert (poem.title, poem.lines, poem.problems) == ("The Owl", [*OWL, "Not a sound", *BUS], ())


PIECES = [*OWL, *BUS, "", "", "The Owl", "II", "by Poet One", "1999", "[Hook]", "* * *", "\f"]


@given(st.lists(st.sampled_from(PIECES), max_size=25))
def test_full_lines_of_verse_are_kept_or_named_whatever_stands_among_them(lines):
    told = str(list(plain.read(lines, packaged_pronouncer())))
    assert all(line.rstrip(".,") in told for line in lines if line in OWL + BUS)


@pytest.mark.parametrize(
    "text",
    [
        "the rain came down\nall day\n\nand then it stopped\n\nwe went out\nto see\n",
        "Only this one line",
        "ALL OF IT SHOUTED\nFROM THE ROOF\n",
        "One line,\nand two.\n\nThe End\n",
        "O\n",
        "we walked as far as the\nbridge\nand stopped.\n\nKey: under the mat\nis where it was.",
        "she turned at the gate and called\n—Goodbye\n\nand I said nothing\nat all.",
        "Little Fly\nThy summer’s play\n",
    ],
)
def test_no_line_of_an_untitled_poem_is_lost(text):
    assert [line for poem in read(text) for line in poem.lines] == list(
        filter(None, text.split("\n"))
    )


def test_a_title_about_rhyme_is_not_a_chicago_header():
    assert verse(read("RHYME OF THE SEA\n\nlow tide,\nhigh tide.\n")) == [
        ("RHYME OF THE SEA", [("low tide,", "high tide.")])
    ]


def test_endless_text_is_cut_into_stanzas_and_poems():
    poems = read("and on it goes,\n" * 51_000)
    assert [(len(poem.stanzas), len(poem.lines)) for poem in poems] == [(50, 50_000), (1, 1000)]


def test_a_long_text_is_never_cut_inside_a_poem():
    stanzas = [OWL, BUS, TEA] * 7
    poem = "\n\n".join(map(typed, stanzas))
    text = "Author: Poet One\n\n" + "".join(f"Night Song {n}\n\n{poem}\n\n" for n in range(100))
    poems = read(text)
    assert verse(poems) == [(f"Night Song {n}", stanzas) for n in range(100)]
    assert {poem.poet for poem in poems} == {"Poet One"}
