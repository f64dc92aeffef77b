"""CSV that is safe to open in a spreadsheet."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

_FORMULA = ("=", "+", "-", "@", "\t", "\r")


def write(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> Iterator[str]:
    for row in chain([headings], rows):
        csv.writer(line := io.StringIO()).writerow(map(_guarded, row))
        yield line.getvalue()


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _is_formula(cell[1:]) else cell


def _guarded(cell: object) -> object:
    """An apostrophe goes before any text that a spreadsheet would take for a formula."""
    return f"'{cell}" if isinstance(cell, str) and _is_formula(cell) else cell


def _is_formula(text: str) -> bool:
    return text.lstrip(" ").startswith(_FORMULA)
