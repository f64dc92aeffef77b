"""The Gutenberg Poetry Corpus: `{"s": line, "gid": book}` on each line, and no stanzas."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby, islice
from operator import itemgetter
from typing import Any

from corpus.formats.poems import Poem, clean
from phonetics.errors import InputError

LINES_A_PART = 1_000


def read(lines: Iterable[str]) -> Iterator[Poem]:
    parts: Counter[str] = Counter()
    for book, run in groupby(_verses(lines), itemgetter(0)):
        texts = map(itemgetter(1), run)
        while part := tuple(islice(texts, LINES_A_PART)):
            parts[book] += 1
            title = f"Project Gutenberg book {book}" if book else "Lines"
            if parts[book] > 1:
                title += f", part {parts[book]}"
            yield Poem("", title, loose_lines=part)


def records(lines: Iterable[str]) -> Iterator[tuple[int, dict[str, Any]]]:
    """The JSON object on each line that isn't blank, with that line's number."""
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            record = json.loads(line)
        except (ValueError, RecursionError):
            record = None
        if not isinstance(record, dict):
            raise InputError(f"Line {number} is damaged: each line must be one JSON object.")
        yield number, record


def _verses(lines: Iterable[str]) -> Iterator[tuple[str, str]]:
    for number, record in records(lines):
        if not isinstance(record.get("s"), str):
            raise InputError(f'Line {number} has no text under "s".')
        if text := clean(record["s"]):
            yield clean(str(record.get("gid") or "")), text
