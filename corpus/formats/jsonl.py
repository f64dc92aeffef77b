"""Our JSON Lines: a poem on each line, with its stanzas' schemes and review histories."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import asdict, replace

from corpus.formats import json_records
from corpus.formats.json_records import BadRecord, Record, listed
from corpus.formats.poems import Poem, Problem, Stanza, annotated, clean, from_margin


def read(pieces: Iterable[str]) -> Iterator[Poem | Problem]:
    return json_records.read(pieces, _poem)


def write(poems: Iterable[Poem]) -> Iterator[str]:
    for poem in poems:
        record = {
            "poet": poem.poet,
            "title": poem.title,
            "stanzas": [
                {"lines": stanza.lines, "scheme": stanza.scheme, "poem_scheme": stanza.poem_scheme}
                | ({"indents": stanza.indents} if stanza.indents else {})
                | (asdict(stanza.history) if stanza.history else {})
                for stanza in poem.stanzas
            ],
            "loose_lines": poem.loose_lines,
        }
        yield json.dumps(record, ensure_ascii=False) + "\n"


def _poem(record: Record, line: int) -> Poem:
    stanzas = (_stanza(stanza, line) for stanza in listed(record, "stanzas", dict))
    poem = Poem(
        clean(json_records.text(record, "poet")),
        clean(json_records.text(record, "title")),
        from_margin(stanza for stanza in stanzas if stanza.lines),
        _texts(record, "loose_lines"),
    )
    if not poem.lines:
        raise BadRecord('has no lines under "stanzas" or "loose_lines"')
    return poem


def _stanza(record: Record, line: int) -> Stanza:
    scheme, shared = _texts(record, "scheme"), _texts(record, "poem_scheme")
    if not all(label.isalnum() for label in scheme + shared):
        raise BadRecord("has a scheme whose labels are not letters or numbers")
    stanza = annotated(_texts(record, "lines"), scheme, line, shared)
    indents = record.get("indents") or []
    fits = isinstance(indents, list) and len(indents) in (0, len(stanza.lines))
    if fits and all(isinstance(indent, int) for indent in indents):
        return replace(stanza, indents=tuple(indents))
    misfit = Problem(line, "The indents are not a whole number for each line, and were left out.")
    return replace(stanza, problems=(*stanza.problems, misfit))


def _texts(record: Record, name: str) -> tuple[str, ...]:
    return tuple(filter(None, map(clean, listed(record, name, str))))
