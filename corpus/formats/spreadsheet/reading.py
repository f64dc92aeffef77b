"""Judge a sheet by its first rows, and then read it a poem at a time."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain
from unicodedata import normalize

from corpus.formats.poems import Poem, Problem, clean
from corpus.formats.spreadsheet.cells import cell_text, has_lines
from corpus.formats.spreadsheet.columns import Choice, choose_columns
from corpus.formats.spreadsheet.dialect import DECLARATION, find_dialect, first_lines
from corpus.formats.spreadsheet.gathering import Entry, find_habits
from corpus.formats.spreadsheet.heading_row import find_headings
from corpus.formats.spreadsheet.headings import refuse_our_own, spelled
from corpus.formats.spreadsheet.rows import LONGEST_ROW, Row, read_rows, with_plain_ends
from corpus.formats.spreadsheet.verse import make_poems
from phonetics.errors import InputError
from phonetics.pronouncer import Pronouncer

_SAMPLE_ROWS = 500
_MOST_COLUMNS = 16_384  # as in Excel
_SLASH = re.compile(r" (//?) ")


@dataclass(frozen=True)
class _Sheet:
    choice: Choice
    headings: Row | None
    width: int
    has_slashes: bool  # in place of line ends


def read(lines: Iterable[str], pronouncer: Pronouncer) -> Iterator[Poem | Problem]:
    """The lines keep their own line ends, as `newline=""` leaves them."""
    lines = with_plain_ends(lines)
    top, delimiter = first_lines(lines), ""
    if top and (declared := DECLARATION.fullmatch(top[0])):
        top[0], delimiter = "\n", declared[1]
    dialect = find_dialect(top, delimiter)
    rows = read_rows(chain(top, lines), dialect)
    sample = _first_rows(rows)
    filled = [row for row in sample if isinstance(row, Row) and _is_filled(row)]
    if any(len(row.cells) > _MOST_COLUMNS for row in filled):
        raise InputError(f"It has more than {_MOST_COLUMNS:,} columns.")
    headings, is_sure = find_headings(filled) if filled else (None, True)
    if headings:
        refuse_our_own(headings.cells)
        filled = filled[filled.index(headings) + 1 :]
    if not filled:
        yield from (problem for problem in sample if isinstance(problem, Problem))
        return

    sheet = _judge(headings, filled, dialect.width, pronouncer)
    doubts = [Problem(filled[0].line, doubt) for doubt in sheet.choice.doubts]
    if headings and not is_sure:
        said = " | ".join(map(clean, headings.cells))
        doubts.append(Problem(headings.line, f"The row “{said}” was taken for headings."))
    first_entries = [entry for entry in _entries(filled, sheet) if isinstance(entry, Entry)]
    habits = find_habits(first_entries, spelled(sheet.choice.columns["verse"][0].heading))
    for found in make_poems(_entries(chain(sample, rows), sheet), habits, pronouncer):
        if doubts and isinstance(found, Poem):  # they hold for every poem, and are said once
            found, doubts = replace(found, doubts=(*doubts, *found.doubts)), []
        yield found


def _first_rows(rows: Iterator[Row | Problem]) -> list[Row | Problem]:
    sample: list[Row | Problem] = []
    size = 0
    for row in rows:
        if isinstance(row, Row):
            if not size and not _is_filled(row):
                continue
            size += sum(map(len, row.cells)) + len(row.cells)
        sample.append(row)
        if len(sample) >= _SAMPLE_ROWS or size > 2 * LONGEST_ROW:
            break
    return sample


def _is_filled(row: Row) -> bool:
    return any(cell.strip() for cell in row.cells)


def _judge(headings: Row | None, rows: list[Row], width: int, pronouncer: Pronouncer) -> _Sheet:
    names = headings.cells if headings else []
    is_one_short = len(names) == width - 1 and any(row.cell(width - 1) for row in rows)
    if is_one_short and all(row.cell(0).isdecimal() for row in rows):
        names = ["", *names]  # R gives its row names no heading
    if headings:
        width = max(width, len(names))
        rows = [row for row in rows if row.cells != headings.cells] or rows
    choice = choose_columns(names, [Row(row.line, row.cells[:width]) for row in rows], pronouncer)
    verse = choice.columns["verse"][0]
    has_slashes = verse.mostly(_SLASH.search) and not verse.share(has_lines)
    return _Sheet(choice, headings, width, has_slashes)


def _entries(rows: Iterable[Row | Problem], sheet: _Sheet) -> Iterator[Entry | Problem]:
    headings = sheet.headings
    for row in rows:
        if isinstance(row, Problem):
            yield row
        elif headings and row.line < headings.line:
            if _is_filled(row):
                said = clean(" ".join(row.cells))[:80]
                yield Problem(row.line, f"“{said}” is above the headings, and was left out.")
        elif headings and row.cells == headings.cells and (row == headings or sheet.width > 1):
            continue  # they come again where files were joined
        elif any(cell.strip() for cell in row.cells[sheet.width :]):
            yield Problem(
                row.line,
                f"The row on line {row.line} has more cells than the others, so its text may "
                "need quotation marks. It was left out.",
            )
        else:
            yield _entry(row, sheet)


def _entry(row: Row, sheet: _Sheet) -> Entry:
    fields: dict[str, str] = {}
    for role, columns in sheet.choice.columns.items():
        texts = [text for column in columns if (text := cell_text(row.cell(column.place)))]
        if role == "verse":
            fields[role] = ("\n\n" if any(map(has_lines, texts)) else "\n").join(texts)
        elif role in ("title", "poet"):
            fields[role] = clean(" ".join(texts))
        else:  # numbers and labels, each in one spelling
            fields[role] = normalize("NFKC", clean(" ".join(texts))).removesuffix(".0")
    if sheet.has_slashes:
        fields["verse"] = _SLASH.sub(lambda slashes: "\n" * len(slashes[1]), fields["verse"])
    return Entry(row.line, **fields)
