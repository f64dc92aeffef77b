"""Which row has the headings, if any has."""

import math
from collections.abc import Sequence
from itertools import pairwise

from corpus.formats.spreadsheet.cells import cell_text, has_lines, is_whole, words_of
from corpus.formats.spreadsheet.headings import (
    LONGEST_HEADING,
    are_headings,
    is_familiar,
    roles_of,
)
from corpus.formats.spreadsheet.rows import Row

ROWS_ABOVE_HEADINGS = 20
_MOST_CAPTIONS = 4
_MOST_WORDS = 3  # in a heading that only its shortness tells from verse
_NEVER, _ENOUGH, _SURE = -math.inf, 1, 2  # votes that a row has headings


def find_headings(rows: Sequence[Row]) -> tuple[Row | None, bool]:
    """Among rows that are not empty; and whether that is sure, or a guess."""
    width = max(len(_filled(row)) for row in rows)
    for at, row in enumerate(rows[: ROWS_ABOVE_HEADINGS if width > 1 else 1]):
        is_in_table = any(len(_filled(above)) >= len(_filled(row)) for above in rows[:at])
        may_head = not is_in_table or all(map(is_familiar, _filled(row)))
        if may_head and are_headings(row.cells) and _is_brief(row):
            return row, True

    if width == 1 and (lone := _under_captions(rows)):
        return lone, False

    # Only a caption can be above unfamiliar headings.
    at = next(at for at, row in enumerate(rows) if len(_filled(row)) >= min(width, 2))
    first, below = rows[at], rows[at + 1 :]
    if at >= ROWS_ABOVE_HEADINGS or not _is_brief(first):
        return None, True
    if all(map(is_familiar, _filled(first))) or (below and _counts_columns(first)):
        return first, True
    votes = []
    for place, heading in enumerate(first.cells):
        cells = [text for row in below if (text := cell_text(row.cell(place)).strip())]
        if heading.strip() and cells:
            votes.append(_vote(heading.strip(), cells))
    if sum(votes) < _ENOUGH:
        return None, True
    return first, sum(votes) >= _SURE


def _under_captions(rows: Sequence[Row]) -> Row | None:
    """The heading of a lone column, below rows that are too short for verse."""
    for row, below in pairwise(rows[: _MOST_CAPTIONS + 2]):
        text = " ".join(row.cells)
        if len(text.split()) > _MOST_WORDS:
            break
        if row != rows[0] and is_familiar(text) and "verse" in roles_of(text):
            return row if len(" ".join(below.cells).split()) > _MOST_WORDS else None
    return None


def _filled(row: Row) -> list[str]:
    return [cell for cell in row.cells if cell.strip()]


def _is_brief(row: Row) -> bool:
    """A heading may be wrapped in its cell, but has not the words of a poem."""
    for cell in map(cell_text, row.cells):
        if len(cell) > LONGEST_HEADING:
            return False
        if has_lines(cell) and len(cell.split()) > _MOST_WORDS and not cell.endswith(")"):
            return False
    return True


def _counts_columns(row: Row) -> bool:
    """pandas heads columns that have no names 0, 1, 2."""
    return _filled(row)[:2] == ["0", "1"] and not any(words_of(c) for c in _filled(row)[2:3])


def _vote(top: str, cells: list[str]) -> float:
    """How unlike the cells below it the top one is."""
    if top in cells and not is_familiar(top):
        return _NEVER
    if not any(map(words_of, cells)):
        return _SURE if words_of(top) or "_" in top else _NEVER
    is_short = len(top.split()) <= _MOST_WORDS and top[-1] not in ",;.!—"
    has_full_lines = 2 * sum(len(cell.split()) > _MOST_WORDS for cell in cells) > len(cells)
    if 2 * sum(map(is_whole, cells)) > len(cells) and (is_short or "verse" in roles_of(top)):
        return _SURE if "verse" in roles_of(top) else _ENOUGH
    if not is_short:
        is_question = top[-1] in "?:)" and bool(roles_of(top))
        return -_SURE if has_full_lines and not is_question else 0
    is_small = top.islower() and not any(cell[0].islower() for cell in cells)
    is_like_a_heading = "_" in top or is_small or is_familiar(top)
    if has_full_lines and is_like_a_heading:
        return _SURE
    # A short first line of verse would have the title and poet of the next.
    repeats = len(cells) > 1 and cells[0] == cells[1]
    return _ENOUGH / 2 if has_full_lines or repeats or is_like_a_heading else 0
