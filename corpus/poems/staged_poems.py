"""A poem as a row of StagedPoem, and back."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import replace
from operator import itemgetter
from typing import Any

from django.db.models import QuerySet

from corpus.db.bulk import copy_rows
from corpus.formats.poems import Poem, Problem, Stanza, clean, from_margin
from corpus.models import StagedPoem
from corpus.poems.duplicates import digest_of
from corpus.poems.importing import sentences
from corpus.pronouncing.line_sounds import BATCH_SIZE
from phonetics.batching import batches

_DOUBTS_LISTED = 5  # the poem's own page has them all
_COLUMNS = {
    "upload_id": "int8",
    "file_number": "int4",
    "position": "int4",
    "is_doubtful": "bool",
    "content": "text",
    "poet": "text",
    "title": "text",
    "first_line": "text",
    "line_count": "int4",
    "stanza_count": "int4",
    "problem_count": "int4",
    "doubts": "text[]",
    "digest": "text",
}


def fields_of(poem: Poem) -> dict[str, Any]:
    lines = poem.lines
    content = {
        "stanzas": [_stanza_record(stanza) for stanza in poem.stanzas],
        "loose_lines": poem.loose_lines,
        "problems": _pairs(poem.problems),
        "doubts": _pairs(poem.doubts),
    }
    return {
        "content": json.dumps(content),
        "poet": poem.poet,
        "title": poem.title,
        "first_line": lines[0] if lines else "",
        "line_count": len(lines),
        "stanza_count": len(poem.stanzas),
        "problem_count": len(poem.all_problems),
        "doubts": [clean(doubt) for doubt in sentences(poem.doubts[:_DOUBTS_LISTED])],
        "digest": digest_of(poem),
    }


def poem_of(row: StagedPoem) -> Poem:
    content = json.loads(row.content)
    return Poem(
        row.poet,
        row.title,
        tuple(_stanza(*record) for record in content["stanzas"]),
        tuple(content["loose_lines"]),
        _problems(content["problems"]),
        _problems(content["doubts"]),
    )


def as_it_will_be_stored(row: StagedPoem) -> Poem:
    """A piece of a split keeps its old margin until now, in case it is merged again."""
    poem = poem_of(row)
    return replace(poem, stanzas=from_margin(poem.stanzas)) if row.is_amended else poem


def add(upload_id: int, file_number: int, poems: Iterable[tuple[int, Poem]]) -> None:
    """Each comes with its position in the file."""
    rows = []
    for position, poem in poems:
        fields = fields_of(poem) | {
            "upload_id": upload_id,
            "file_number": file_number,
            "position": position,
            "is_doubtful": bool(poem.doubts),
        }
        rows.append([fields[name] for name in _COLUMNS])
    copy_rows(StagedPoem._meta.db_table, _COLUMNS, rows)


def in_file_order(rows: QuerySet[StagedPoem]) -> Iterator[StagedPoem]:
    """With about a batch of lines in memory, however long the poems are."""
    sizes = rows.order_by(*StagedPoem.FILE_ORDER).values_list("pk", "line_count")
    for batch in batches(sizes.iterator(), BATCH_SIZE, itemgetter(1)):
        ids = [pk for pk, _ in batch]
        yield from StagedPoem.objects.filter(pk__in=ids).order_by(*StagedPoem.FILE_ORDER)


def _stanza_record(stanza: Stanza) -> list[Any]:
    problems = _pairs(stanza.problems)
    schemes = [stanza.scheme, stanza.poem_scheme]
    return [stanza.lines, stanza.indents, schemes, problems, stanza.source_line]


def _stanza(
    lines: list[str],
    indents: list[int],
    schemes: list[list[str]],
    problems: list[tuple[int, str]],
    source_line: int,
) -> Stanza:
    scheme, poem_scheme = map(tuple, schemes)
    return Stanza(
        tuple(lines), scheme, poem_scheme, _problems(problems), source_line, indents=tuple(indents)
    )


def _pairs(problems: Iterable[Problem]) -> list[tuple[int, str]]:
    return [(problem.line, problem.message) for problem in problems]


def _problems(pairs: list[tuple[int, str]]) -> tuple[Problem, ...]:
    return tuple(Problem(*pair) for pair in pairs)
