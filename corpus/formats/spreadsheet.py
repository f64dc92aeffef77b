"""CSV as spreadsheets save it, with a column of whole poems or of single lines."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, groupby, islice

from corpus.formats import layout
from corpus.formats.poems import Poem, Problem, Stanza, annotated, clean
from phonetics.errors import InputError
from phonetics.pronouncer import Pronouncer
from phonetics.schemes.notation import parse_scheme

# The headings that each column may have, best first.
_HEADINGS = {
    "text": (
        *("text", "line text", "poem text", "content", "body", "lyrics", "lyric"),
        *("lines", "line", "verse", "poems", "poem"),
    ),
    "title": ("title", "poem title", "poem name", "song", "poem"),
    "poet": ("poet", "author", "poet name", "author name", "artist"),
    "stanza": ("stanza", "stanza number", "stanza no", "verse"),
    "scheme": ("scheme", "rhyme scheme", "rhyme"),
}
_DELIMITERS = ",;\t|"
_ROWS_ABOVE_HEADINGS = 20
_FORMULA = ("=", "+", "-", "@", "\t", "\r")

csv.field_size_limit(5_000_000)  # a cell may hold an epic


@dataclass(frozen=True)
class _Columns:
    delimiter: str
    places: dict[str, int]
    width: int
    first_row: int


@dataclass(frozen=True)
class _Row:
    number: int
    text: str = ""
    title: str = ""
    poet: str = ""
    stanza: str = ""
    scheme: str = ""


def has_headings(first_line: str) -> bool:
    columns = _find_headings([first_line])
    return columns is not None and len(columns.places) > 1


def read(lines: Iterable[str], pronouncer: Pronouncer) -> Iterator[Poem | Problem]:
    """The lines keep their own line ends, as `newline=""` leaves them."""
    lines = (line.rstrip("\r\n") + "\n" for line in lines)
    top = list(islice(lines, _ROWS_ABOVE_HEADINGS))
    columns = _find_headings(top) or _only_column(top)
    rows = _rows(chain(top[columns.first_row :], lines), columns)
    for (poet, title), run in groupby(rows, lambda row: (row.poet, row.title)):
        while part := list(islice(run, layout.LONGEST_POEM)):
            yield from _poems(poet, title, part, "stanza" in columns.places)


def write(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> Iterator[str]:
    """An apostrophe goes before any text that a spreadsheet would take for a formula."""
    for row in chain([headings], rows):
        csv.writer(line := io.StringIO()).writerow(
            f"'{cell}" if isinstance(cell, str) and cell.lstrip(" ").startswith(_FORMULA) else cell
            for cell in row
        )
        yield line.getvalue()


def _find_headings(top: list[str]) -> _Columns | None:
    found = []
    for number, line in enumerate(top, 1):
        for delimiter in _DELIMITERS:
            cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
            names = [re.sub(r"[\W_]+", " ", cell).strip().lower() for cell in cells]
            places: dict[str, int] = {}
            for role, headings in _HEADINGS.items():
                candidates = (names.index(name) for name in headings if name in names)
                place = next((at for at in candidates if at not in places.values()), None)
                places |= {} if place is None else {role: place}
            if "text" in places:
                found.append(_Columns(delimiter, places, len(cells), number))
    return max(found, key=lambda columns: len(columns.places), default=None)


def _only_column(top: list[str]) -> _Columns:
    """Without headings there must be no choice to make."""
    for delimiter in _DELIMITERS:
        widths = {len(row) for row in csv.reader(top, delimiter=delimiter) if row}
        if min(widths, default=0) > 1:
            raise InputError(
                "No column is headed “text”, “poem” or “line”. "
                "Give one of those headings to the column that holds the verse."
            )
    return _Columns(",", {"text": 0}, 1, 0)


def _rows(lines: Iterable[str], columns: _Columns) -> Iterator[_Row]:
    reader = csv.reader(lines, delimiter=columns.delimiter, skipinitialspace=True, strict=True)
    above = _Row(0)
    number = columns.first_row + 1
    try:
        for cells in reader:
            if columns.width == 1:  # so no comma in it can have been meant to part columns
                cells = [", ".join(filter(None, cells))]
            elif any(cell.strip() for cell in cells[columns.width :]):
                raise csv.Error("it has more cells than headings, so its text may need quotes")
            cells += [""] * columns.width
            fields = {role: _unguarded(cells[at]) for role, at in columns.places.items()}
            text = fields.pop("text")
            row = _Row(number, text, **{role: clean(cell) for role, cell in fields.items()})
            if "\n" not in text and not row.title:  # named once, at the top of its lines
                row = replace(row, title=above.title, poet=row.poet or above.poet)
            yield (above := row)
            number = columns.first_row + reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"The row on line {number} is damaged: {error}.") from error


def _unguarded(cell: str) -> str:
    return (cell[1:] if cell[:1] == "'" and cell[1:2] in _FORMULA else cell).strip()


def _poems(poet: str, title: str, rows: list[_Row], numbers_stanzas: bool) -> Iterator[Poem]:
    if numbers_stanzas:
        runs = _runs([row for row in rows if row.text], numbered=True)
    elif any("\n" in row.text for row in rows):
        yield from (poem for row in rows for poem in _poem(poet, title, [[row]]))
        return
    else:
        runs = _runs(rows, numbered=False)
    if not title and len(runs) == 1 and len(runs[0]) > 200 and not numbers_stanzas:
        yield Poem(poet, title, loose_lines=tuple(filter(None, (clean(r.text) for r in runs[0]))))
    else:
        yield from _poem(poet, title, runs)


def _runs(rows: list[_Row], numbered: bool) -> list[list[_Row]]:
    """The rows of each stanza, which ends at a new number or else at an empty row."""
    runs: list[list[_Row]] = [[]]
    for row in rows:
        is_new = numbered and runs[-1] and row.stanza not in ("", runs[-1][0].stanza)
        if is_new or not row.text:
            runs.append([])
        if row.text:
            runs[-1].append(row)
    return list(filter(None, runs))


def _poem(poet: str, title: str, runs: list[list[_Row]]) -> Iterator[Poem]:
    stanzas = tuple(
        _stanza([clean(line) for line in block.lines], run)
        for run in runs
        for block in layout.blocks(enumerate("\n".join(row.text for row in run).split("\n")))
    )
    if stanzas:
        yield Poem(poet, title, stanzas)


def _stanza(lines: list[str], rows: list[_Row]) -> Stanza:
    """Its scheme is a label on each row, or the whole scheme on any of them."""
    marks, start = [row.scheme for row in rows], rows[0].number
    if not any(marks):
        return Stanza(tuple(lines), source_line=start)
    longest = max(marks, key=len)
    is_whole = len(rows) == 1 or len(longest.rstrip("0123456789")) > 1
    typed = longest if is_whole else " ".join(mark or "-" for mark in marks)
    try:
        return annotated(lines, parse_scheme(typed, len(lines)), start)
    except InputError as error:
        kept = tuple(re.findall(r"[A-Za-z]\d*|\d+", typed))
        return Stanza(tuple(lines), kept, (), (Problem(start, str(error)),), start)
