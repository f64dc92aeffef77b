"""A file's lines as rows of cells. A damaged row is reported, and reading goes on after it."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Self

from corpus.formats.poems import Problem

NO_DELIMITER = "\x1f"  # for a file of one column
PUNCTUATION = ",;"  # the delimiters that verse has too
LONGEST_ROW = 5_000_000  # characters: a cell may hold an epic
_MOST_READINGS = 3  # of the average line, so that a file full of damage takes linear time

csv.field_size_limit(LONGEST_ROW)


@dataclass(frozen=True)
class Dialect:
    delimiter: str
    width: int = 1
    is_spaced: bool = False  # a space follows each delimiter
    is_quoted: bool = True  # or else quotation marks are all part of the text
    has_backslashes: bool = False  # \" stands for a quotation mark in a quoted cell

    def split(self, line: str) -> list[str]:
        return line.removesuffix("\n").split(self.delimiter)


@dataclass(frozen=True, slots=True)
class Row:
    line: int
    cells: list[str]

    def cell(self, place: int) -> str:
        return self.cells[place] if place < len(self.cells) else ""


def with_plain_ends(lines: Iterable[str]) -> Iterator[str]:
    r"""`\r\r\n` is one line end: Windows made it of a `\r\n` that was written as text."""
    previous = ""
    for line in lines:
        if not (line == "\r\n" and previous.endswith("\r")):
            yield line.rstrip("\r\n") + "\n"
        previous = line


def read_rows(lines: Iterable[str], dialect: Dialect) -> Iterator[Row | Problem]:
    if dialect.has_backslashes:
        lines = (line.replace('\\"', '""') for line in lines)
    feed = _Feed(lines)
    reader = csv.reader(
        feed,
        delimiter=dialect.delimiter,
        quoting=csv.QUOTE_MINIMAL if dialect.is_quoted else csv.QUOTE_NONE,
        skipinitialspace=dialect.is_spaced,
        strict=True,
    )
    damaged = 0  # the line that starts a damaged row, until a sound row is found
    while True:
        start = feed.start_row()
        try:
            cells: list[str] | None = next(reader)
        except StopIteration:
            break
        except csv.Error:
            cells = None
        if cells is None or _has_swallowed_rows(cells, feed.taken, dialect):
            is_literal = _quotes_are_text(feed.taken, dialect)
            if not (feed.keep_first_line() and is_literal):
                damaged = damaged or start
                continue
            cells = dialect.split(feed.taken[0])
        if damaged and not _is_sound(cells, feed.taken, dialect):
            feed.keep_first_line()
            continue
        if damaged:
            yield _damage(damaged, start - 1)
            damaged = 0
        yield Row(start, _rejoined(cells, dialect))
    if damaged:
        yield _damage(damaged, start - 1)


class _Feed:
    """Lines for `csv.reader`. Those that a damaged row took can be read again."""

    def __init__(self, lines: Iterable[str]) -> None:
        self.taken: list[str] = []  # by the present row
        self._lines = iter(lines)
        self._returned: deque[str] = deque()
        self._passed = self._size = self._readings_left = 0

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> str:
        if self._size > LONGEST_ROW:
            raise csv.Error
        if self._returned:
            line = self._returned.popleft()
        else:
            line = next(self._lines)
            self._readings_left += _MOST_READINGS - 1
        self.taken.append(line)
        self._size += len(line)
        return line

    def start_row(self) -> int:
        """The number of its first line."""
        self._passed += len(self.taken)
        self.taken, self._size = [], 0
        return self._passed + 1

    def keep_first_line(self) -> bool:
        """Give the row's other lines back, unless too many have been."""
        others = self.taken[1:]
        if len(others) > self._readings_left:
            return False
        self._readings_left -= len(others)
        self._returned.extendleft(reversed(others))
        del self.taken[1:]
        return True


def _has_swallowed_rows(cells: list[str], lines: list[str], dialect: Dialect) -> bool:
    """Whether a quotation mark that was left open was closed by one in a later row."""
    if len(lines) == 1 or dialect.width == 1:
        return False
    if len(cells) < dialect.width and cells[-1].endswith(dialect.delimiter):
        return True  # by the one that opens a cell
    if dialect.delimiter not in PUNCTUATION:
        return _are_rows(lines, dialect)
    # Not those that are punctuation: before a space, a closing mark, or three digits.
    parting = re.compile(rf'{dialect.delimiter}(?![\s”’]|"["\s]|\d{{3}}\b)')
    return all(len(parting.findall(line)) == dialect.width - 1 for line in lines if line.strip())


def _are_rows(lines: list[str], dialect: Dialect) -> bool:
    return all(len(dialect.split(line)) == dialect.width for line in lines if line.strip())


def _quotes_are_text(lines: list[str], dialect: Dialect) -> bool:
    """Whether lines that make no sense as quoted cells make sense as they stand."""
    if dialect.delimiter not in PUNCTUATION:
        return _are_rows(lines, dialect)
    cells = dialect.split(lines[0])
    for cell in cells:
        if cell.count('"') % 2 or cell.strip()[:1] == cell.strip()[-1:] == '"':
            return False
    return len(cells) == dialect.width


def _is_sound(cells: list[str], lines: list[str], dialect: Dialect) -> bool:
    """Whether this is a row of its own, and no piece of the damaged one above."""
    if len(cells) != dialect.width or sum(line.count('"') for line in lines) % 2:
        return False
    if len(lines) > 1 or dialect.delimiter not in PUNCTUATION or '"' in lines[0]:
        return '"' not in cells[0] or lines[0].startswith('"')
    return any(cells[1:]) and not any(cell.startswith(" ") for cell in cells[1:])


def _rejoined(cells: list[str], dialect: Dialect) -> list[str]:
    """A row typed without quotes has too many cells. A comma before a space is then just text."""
    if len(cells) <= dialect.width or dialect.delimiter not in PUNCTUATION:
        return cells
    pieces = [[cells[0]]]
    for cell in cells[1:]:
        if cell.startswith(" "):
            pieces[-1].append(cell)
        else:
            pieces.append([cell])
    if len(pieces) == dialect.width + 1 and pieces[-1] == [""] and any(pieces[-2]):
        pieces[-2:] = [[*pieces[-2], ""]]  # and so is one that ends the line
    if len(pieces) != dialect.width:
        return cells
    return [dialect.delimiter.join(piece) for piece in pieces]


def _damage(first: int, last: int) -> Problem:
    lost = "It was" if first == last else f"Lines {first} to {last} were"
    return Problem(
        first,
        f"The row on line {first} is damaged: a quotation mark is not closed, or is not doubled "
        f"inside a quoted cell, or the row has over {LONGEST_ROW:,} characters. {lost} left out.",
    )
