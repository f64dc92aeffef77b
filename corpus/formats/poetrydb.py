"""PoetryDB's JSON: objects with a `title`, an `author` and `lines`, where "" parts stanzas."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from corpus.formats import json_records, plain
from corpus.formats.json_records import BadRecord, Record
from corpus.formats.poems import Poem, Problem, clean
from phonetics.pronouncer import Pronouncer


def read(pieces: Iterable[str], pronouncer: Pronouncer) -> Iterator[Poem | Problem]:
    yield from json_records.read(pieces, lambda record, line: _poem(record, line, pronouncer))


def _poem(record: Record, line: int, pronouncer: Pronouncer) -> Poem:
    if record.keys() == {"status", "reason"}:
        answer = clean(f"{record['status']}, {record['reason']}")[:200].rstrip(".")
        raise BadRecord(f"is PoetryDB’s answer to a search that failed ({answer})")
    title, poet = (clean(json_records.text(record, name)) for name in ("title", "author"))
    verse = record.get("lines")
    if not isinstance(verse, str):
        lines = json_records.listed(record, "lines", str)
        verse = "\n".join(text.rstrip("\r\n") for text in lines)
    poem = plain.read_one(verse, pronouncer, title, poet)
    if not poem.lines:
        named = f"(“{title[:80]}”) " if title else ""
        raise BadRecord(f'{named}has no verse under "lines"')
    return _placed(poem, line)


def _placed(poem: Poem, line: int) -> Poem:
    """The poem with its record's line in the file, in place of lines within its own text."""

    def moved(problems: tuple[Problem, ...]) -> tuple[Problem, ...]:
        return tuple(replace(problem, line=line) for problem in problems)

    stanzas = tuple(
        replace(stanza, source_line=line, problems=moved(stanza.problems))
        for stanza in poem.stanzas
    )
    return replace(poem, stanzas=stanzas, problems=moved(poem.problems), doubts=moved(poem.doubts))
