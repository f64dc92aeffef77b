"""Whether a program put a file's quotation marks round its cells, or the poet put them in."""

import re
from collections import Counter

from corpus.formats.spreadsheet.rows import PUNCTUATION, Dialect, Row, read_rows

_QUOTED = re.compile(r'"(?:[^"]|"")*+"')
_MOST_WORDS_IN_A_TITLE = 3


def stray_backslashes(sample: list[str], dialect: Dialect) -> int:
    """How many rows are damaged, or are left with a backslash before a quotation mark."""
    count = 0
    for row in read_rows(sample, dialect):
        count += not isinstance(row, Row) or any('\\"' in cell for cell in row.cells)
    return count


def is_quoted(sample: list[str], dialect: Dialect) -> bool:
    """Between commas, cells have to be quoted. Between tabs or in one column, they need not be."""
    rows = [row for row in read_rows(sample, dialect) if isinstance(row, Row)]
    broken = sum(any("\n" in cell for cell in row.cells) for row in rows)
    if broken and dialect.width > 1:
        return True
    quoted: list[tuple[int, str]] = []
    bare: list[tuple[int, str]] = []
    doubled = 0
    for row in rows:
        if any("\n" in cell for cell in row.cells):
            doubled += any('"' in cell for cell in row.cells)
        else:
            for place, cell in enumerate(dialect.split(sample[row.line - 1])):
                if cell.strip():
                    (quoted if _QUOTED.fullmatch(cell) else bare).append((place, cell))

    # A program doubles the marks in a cell that it quotes, and quotes any cell that has one.
    doubled += sum('""' in cell[1:-1] for _, cell in quoted)
    loose = sum('"' in cell for _, cell in bare)
    if broken and not doubled:  # poems, each in a cell, or speeches among single lines
        return broken >= sum(len(cell.split()) > _MOST_WORDS_IN_A_TITLE for _, cell in bare)
    if doubled or loose:
        return doubled >= loose
    # Or it quotes all of a column, or just the cells that have a comma, as Excel does.
    bare_counts = Counter(place for place, _ in bare)
    quoted_counts = Counter(place for place, _ in quoted)
    if all(bare_counts[place] < min(count, 2) for place, count in quoted_counts.items()):
        return True
    return any(
        all(mark in cell for _, cell in quoted) and not any(mark in cell for _, cell in bare)
        for mark in PUNCTUATION
    )
