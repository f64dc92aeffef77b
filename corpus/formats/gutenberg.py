"""Project Gutenberg's plain-text books: the header and the licence around the text."""

import re
from collections.abc import Iterable, Iterator

from corpus.formats import plain
from corpus.formats.poems import Poem, Problem, clean
from phonetics.pronouncer import Pronouncer

_START = re.compile(
    r"[* ]*(?:START OF TH\w+ (?:COPYRIGHTED )?PROJECT GUTENBERG|END\W+THE SMALL PRINT)", re.I
)


def is_in(text: str) -> bool:
    return any(_START.match(clean(line)) for line in text.splitlines())


def read(lines: Iterable[str], pronouncer: Pronouncer) -> Iterator[Poem | Problem]:
    numbered = enumerate(lines, 1)
    header = {"Title": "", "Author": ""}
    for _, line in numbered:
        if is_in(line):
            break
        name, _, value = clean(line).partition(": ")
        if name in header:
            header[name] = value
    author = "" if header["Author"] == "Various" else header["Author"]
    return plain.read_book(numbered, pronouncer, header["Title"], author)
