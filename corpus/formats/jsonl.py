"""Our JSON Lines: a poem on each line, with its stanzas' schemes and review histories."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from typing import Any, TypeVar

from corpus.formats.ndjson import records
from corpus.formats.poems import Poem, Stanza, annotated, clean
from phonetics.errors import InputError

T = TypeVar("T", str, list[Any])


def read(lines: Iterable[str]) -> Iterator[Poem]:
    for number, record in records(lines):
        try:
            poem = _poem(record, number)
        except TypeError as error:
            raise InputError(f"Line {number} is not a poem: {error}.") from error
        yield poem


def write(poems: Iterable[Poem]) -> Iterator[str]:
    for poem in poems:
        record = {
            "poet": poem.poet,
            "title": poem.title,
            "stanzas": [
                {"lines": stanza.lines, "scheme": stanza.scheme, "poem_scheme": stanza.poem_scheme}
                | (asdict(stanza.history) if stanza.history else {})
                for stanza in poem.stanzas
            ],
            "loose_lines": poem.loose_lines,
        }
        yield json.dumps(record, ensure_ascii=False) + "\n"


def _poem(record: dict[str, Any], number: int) -> Poem:
    stanzas = (_stanza(stanza, number) for stanza in _field(record, "stanzas", list))
    poem = Poem(
        clean(_field(record, "poet", str)),
        clean(_field(record, "title", str)),
        tuple(stanza for stanza in stanzas if stanza.lines),
        _texts(record, "loose_lines"),
    )
    if not poem.lines:
        raise TypeError('it has no lines under "stanzas" or "loose_lines"')
    return poem


def _stanza(record: object, number: int) -> Stanza:
    if not isinstance(record, dict):
        raise TypeError('each of "stanzas" must be an object')
    scheme, shared = _texts(record, "scheme"), _texts(record, "poem_scheme")
    if not all(label.isalnum() for label in scheme + shared):
        raise TypeError("a scheme's labels must be letters or numbers")
    return annotated(_texts(record, "lines"), scheme, number, shared)


def _texts(record: dict[str, Any], name: str) -> tuple[str, ...]:
    texts = _field(record, name, list)
    if not all(isinstance(text, str) for text in texts):
        raise TypeError(f'"{name}" must be a list of strings')
    return tuple(filter(None, map(clean, texts)))


def _field(record: dict[str, Any], name: str, kind: type[T]) -> T:
    value = record.get(name) or kind()
    if not isinstance(value, kind):
        raise TypeError(f'"{name}" must be a {"string" if kind is str else "list"}')
    return value
