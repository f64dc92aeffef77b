"""How a file parts and quotes its cells, judged by its first lines.

`csv.Sniffer` would take the verse's own commas and quotation marks for the file's.
"""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from operator import attrgetter
from typing import NamedTuple

from corpus.formats.spreadsheet.heading_row import ROWS_ABOVE_HEADINGS
from corpus.formats.spreadsheet.headings import are_headings, roles_of
from corpus.formats.spreadsheet.quoting import is_quoted, stray_backslashes
from corpus.formats.spreadsheet.rows import (
    LONGEST_ROW,
    NO_DELIMITER,
    PUNCTUATION,
    Dialect,
)

DECLARATION = re.compile(r'"?sep=([^\w\s"]|\t)"?[,;\t]*\s*', re.I)  # Excel's, on the first line
_DELIMITERS = "\t;,|"  # of two that fit alike, the first is taken
_SAMPLE_LINES = 2_000
_LEAST_SHARE = 0.5
_LEAST_REGULAR = 3  # rows, and cells in each, that verse would not have alike by chance


class _Fit(NamedTuple):
    share: float  # of rows that the delimiter parts alike, or more than 1 if it parts headings
    dialect: Dialect


_share = attrgetter("share")


def has_headings(first_line: str) -> bool:
    """Whether text that starts so is a spreadsheet, whatever its name."""
    for delimiter in _DELIMITERS:
        for cells in _table([first_line], delimiter):
            if _are_parted_headings(cells) and any("verse" in roles_of(cell) for cell in cells):
                return True
    return bool(DECLARATION.fullmatch(first_line))


def first_lines(lines: Iterator[str]) -> list[str]:
    """Enough to judge by, and if possible not ending inside a quoted cell."""
    sample, size, quotes = [], 0, 0
    for line in lines:
        sample.append(line)
        size += len(line)
        quotes += line.count('"')
        if size > LONGEST_ROW or (len(sample) >= _SAMPLE_LINES and quotes % 2 == 0):
            break
    return sample


def find_dialect(sample: list[str], declared: str = "") -> Dialect:
    dialect = _best_fit(sample, declared)
    if any('\\"' in line for line in sample):
        doubled = [line.replace('\\"', '""') for line in sample]
        escaped = replace(_best_fit(doubled, declared), has_backslashes=True)
        if stray_backslashes(sample, escaped) < stray_backslashes(sample, dialect):
            return escaped
    if dialect.delimiter in PUNCTUATION:
        return dialect
    return replace(dialect, is_quoted=is_quoted(sample, dialect))


def _best_fit(sample: list[str], declared: str) -> Dialect:
    fit = max((_fit(sample, delimiter) for delimiter in declared or _DELIMITERS), key=_share)
    return fit.dialect if fit.share > _LEAST_SHARE else Dialect(NO_DELIMITER)


def _table(sample: list[str], delimiter: str, is_spaced: bool = False) -> list[list[str]]:
    """The rows that have anything in them, read leniently."""
    table = []
    try:
        for cells in csv.reader(sample, delimiter=delimiter, skipinitialspace=is_spaced):
            if any(cell.strip() for cell in cells):
                table.append(cells)
    except csv.Error:  # a cell is too long, which `read_rows` reports
        pass
    return table


def _fit(sample: list[str], delimiter: str) -> _Fit:
    table = _table(sample, delimiter)
    for at, cells in enumerate(table[:ROWS_ABOVE_HEADINGS]):
        if _are_parted_headings(cells):
            is_spaced = all(cell.startswith(" ") for cell in cells[1:])
            # Rows may all have a cell more than the headings: R's row names, or an empty one.
            below = (_unspaced_width(row) for row in table[at + 1 :])
            width = max(len(cells), min(below, default=0))
            return _Fit(1 + 1 / (at + 1), Dialect(delimiter, width, is_spaced))
    fit = _regularity(table, delimiter)
    if delimiter not in PUNCTUATION:  # verse's quotation marks may have run the rows together
        unquoted = [line.rstrip("\n").split(delimiter) for line in sample if line.strip()]
        return max(fit, _regularity(unquoted, delimiter), key=_share)
    spaced = _table(sample, delimiter, is_spaced=True)
    widths = {len(cells) for cells in spaced}
    is_regular = len(widths) == 1 and min(len(spaced), *widths) >= _LEAST_REGULAR
    if fit.share <= _LEAST_SHARE and is_regular:
        return _Fit(1, Dialect(delimiter, widths.pop(), is_spaced=True))
    return fit


def _are_parted_headings(cells: list[str]) -> bool:
    """`Song, verse, and all the rest` is a line of verse."""
    if len(cells) == 1 or not are_headings(cells):
        return False
    return _unspaced_width(cells) > 1 or all(roles_of(c) or len(c.split()) <= 1 for c in cells)


def _unspaced_width(cells: list[str]) -> int:
    return 1 + sum(not cell.startswith(" ") for cell in cells[1:])


def _regularity(table: list[list[str]], delimiter: str) -> _Fit:
    widths = Counter(len(cells) for cells in table if _is_parted(cells, delimiter))
    if widths:
        # Rows may leave off their empty cells, so those of other widths count for half.
        count, width = max((count, width) for width, count in widths.items())
        return _Fit((count + widths.total()) / (2 * len(table)), Dialect(delimiter, width))
    ends = {tuple(cells[1:]) for cells in table}
    if len(table) > 1 and len(ends) == 1 and set(ends.pop()) == {""}:  # empty columns, saved too
        return _Fit(1, Dialect(delimiter, len(table[0])))
    return _Fit(0, Dialect(delimiter))


def _is_parted(cells: list[str], delimiter: str) -> bool:
    """By a delimiter, and not just by verse's own punctuation or indent."""
    if delimiter in PUNCTUATION:
        return any(cell and cell[0] not in " ”’" and cell.strip("\"'-—") for cell in cells[1:])
    return len(cells) > 2 or (len(cells) == 2 and bool(cells[0]))
