"""The Gutenberg Poetry Corpus: `{"s": line, "gid": book}` on each line, and no stanzas."""

from collections import Counter
from collections.abc import Iterable, Iterator

from corpus.formats import json_records
from corpus.formats.json_records import BadRecord, Record
from corpus.formats.poems import Poem, Problem, clean

LINES_A_PART = 1_000


def read(pieces: Iterable[str]) -> Iterator[Poem | Problem]:
    return by_book(json_records.read(pieces, _book_and_line))


def by_book(verses: Iterable[tuple[str, str] | Problem]) -> Iterator[Poem | Problem]:
    """Each is a book's number and one of its lines."""
    parts: Counter[str] = Counter()
    current = ""
    lines: list[str] = []
    for found in verses:
        if isinstance(found, Problem):
            yield found
            continue
        book, text = found
        if not text:
            continue
        if lines and (book != current or len(lines) == LINES_A_PART):
            yield _next_part(current, lines, parts)
            lines = []
        current = book
        lines.append(text)
    if lines:
        yield _next_part(current, lines, parts)


def _book_and_line(record: Record, _line: int) -> tuple[str, str]:
    if not isinstance(record.get("s"), str):
        raise BadRecord('has no text under "s"')
    return clean(str(record.get("gid") or "")), clean(record["s"])


def _next_part(book: str, lines: list[str], parts: Counter[str]) -> Poem:
    parts[book] += 1
    title = f"Project Gutenberg book {book}" if book else "Lines"
    if parts[book] > 1:
        title += f", part {parts[book]}"
    return Poem("", title, loose_lines=tuple(lines))
