"""Project Gutenberg's plain-text books: the header and the licence around the text."""

import re
from collections.abc import Iterable, Iterator

from corpus.formats import plain
from corpus.formats.poems import Poem, Problem, clean
from phonetics.pronouncer import Pronouncer

START = re.compile(
    r"^[* ]*(?:START OF TH\w+ (?:COPYRIGHTED )?PROJECT GUTENBERG|END\W+THE SMALL PRINT)",
    re.I | re.M,
)


def read(lines: Iterable[str], pronouncer: Pronouncer) -> Iterator[Poem | Problem]:
    numbered = enumerate(lines, 1)
    header = {"Title": "", "Author": ""}
    for _, line in numbered:
        if START.match(line):
            break
        name, _, value = line.partition(":")
        if name in header:
            header[name] = clean(value)
    return plain.read_book(numbered, pronouncer, header["Title"], header["Author"])
