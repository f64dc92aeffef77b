import gzip

import pytest

from tests.corpus.formats.reading import FERRY, FIRST, SECOND, read, verse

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


def test_titles_and_bylines():
    poems = read(
        "DAWN\nby Emily Dickinson\n\nOne line here,\nand two.\n\n"
        "Song of the Road\n\nBy Night we go,\nby day we rest.\n\n\n"
        "a small thing\n\nlast,\nlines.\n"
    )
    assert [(poem.poet, poem.title, len(poem.lines)) for poem in poems] == [
        ("Emily Dickinson", title, 2) for title in ("DAWN", "Song of the Road", "a small thing")
    ]


@pytest.mark.parametrize(
    "text",
    [
        "the rain came down\nall day\n\nand then it stopped\n\nwe went out\nto see\n",
        "Only this one line",
        "ALL OF IT SHOUTED\nFROM THE ROOF\n",
        "One line,\nand two.\n\nThe End\n",
        "O\n",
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


def test_a_songs_labels_are_left_out_and_reported():
    (poem,) = read("[Verse 1]\nlow tide,\nhigh tide.\n\n[Chorus]\nhaul,\nhaul.\n")
    assert poem.lines == ["low tide,", "high tide.", "haul,", "haul."]
    assert [problem.line for problem in poem.problems] == [1, 5]


def test_endless_text_is_cut_into_stanzas_and_poems():
    poems = read("and on it goes,\n" * 21_000)
    assert [(len(poem.stanzas), len(poem.lines)) for poem in poems] == [(20, 20_000), (1, 1000)]
