"""The lines of a text, each with the space around it and the part that it plays."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, auto

from corpus.formats.poems import clean

PAGE_BREAK = 4  # blank lines: what a printed book has between its poems
LONGEST_BLOCK = 1_000  # lines. An unbroken run goes on in another stanza.
_TAB_SIZE = 4
_QUOTED = 60  # characters of a line, in a message
_LINE_NUMBER = re.compile(r"(?<=\S)(?:\s{2,}+|\t)\d{1,5}$|^\s*+\d{1,5}\.?(?=\s\s|\t)")


class Role(Enum):
    UNKNOWN = auto()  # verse, unless some step finds otherwise
    VERSE = auto()
    TITLE = auto()
    SUBHEADING = auto()  # of a part of a poem, or a speaker's name
    NUMBER = auto()  # `IV` or `Part Two`: of a poem, or of a part of one
    BYLINE = auto()  # the poet of one poem
    AUTHOR = auto()  # the poet from here on
    LABEL = auto()  # `[Chorus]`
    NOTE = auto()  # a date, a dedication, an epigraph
    PROSE = auto()
    CONTENTS = auto()
    FOOTNOTE = auto()


HEADINGS = (Role.TITLE, Role.NUMBER)


@dataclass(slots=True, eq=False)
class Line:
    number: int
    text: str
    gap: int  # blank lines above it
    indent: int = 0
    width: int = 0  # as it was printed, with its indent
    role: Role = Role.UNKNOWN
    doubt: str = ""

    @property
    def is_verse(self) -> bool:
        return self.role in (Role.UNKNOWN, Role.VERSE)

    @property
    def quoted(self) -> str:
        return f"“{self.text[:_QUOTED]}{'…' if len(self.text) > _QUOTED else ''}”"


def filled_lines(numbered: Iterable[tuple[int, str]]) -> list[Line]:
    lines, gap = [], 0
    for number, raw in numbered:
        if "\f" in raw:
            gap = max(gap, PAGE_BREAK)
        printed = without_line_number(raw.rstrip()).expandtabs(_TAB_SIZE)
        if text := clean(printed):
            indent = len(printed) - len(printed.lstrip())
            lines.append(Line(number, text, gap, indent, len(printed)))
            gap = 0
        elif "\f" not in raw:
            gap += 1
    return lines


def without_line_number(line: str) -> str:
    """Spaces take the place of a number at the left, so that the indent stays true."""
    if not line[-1:].isdigit() and not line.lstrip()[:1].isdigit():
        return line
    return _LINE_NUMBER.sub(lambda number: " " * len(number[0]), line).rstrip()


def without_emptied(lines: Iterable[Line]) -> list[Line]:
    """Drop the lines that have lost their text. The widest space around them still counts."""
    kept, gap = [], 0
    for line in lines:
        gap = max(gap, line.gap)
        if line.text:
            line.gap, gap = gap, 0
            kept.append(line)
    return kept


def blocks(lines: Iterable[Line]) -> Iterator[list[Line]]:
    """The runs of lines between blank ones."""
    block: list[Line] = []
    for line in lines:
        if block and (line.gap or len(block) == LONGEST_BLOCK):
            yield block
            block = []
        block.append(line)
    if block:
        yield block


def assign(lines: Iterable[Line], role: Role) -> None:
    for line in lines:
        line.role = role
