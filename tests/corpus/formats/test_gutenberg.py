import re
from functools import cache

import pytest

from tests.corpus.formats.reading import read, verse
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
    (path,) = public_data("books").glob(f"{name}_*")
    return read(path.read_bytes())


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
        ("dickinson", "Emily Dickinson", 448),
        ("dunbar", "Paul Laurence Dunbar", 421),
        ("frost", "Robert Frost", 32),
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
