"""The nearest words and lines to a vector, by Euclidean distance."""

import random
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from django.db.models import QuerySet
from django.db.models.expressions import RawSQL

from corpus.index.tables import KEY_RANGE, execute
from corpus.models import Line
from corpus.snapshot import Index, Snapshot
from phonetics.phones import Sound
from phonetics.spaces import DIMENSIONS, SpaceName, Vectors

# A graph is slow to find the lines of a narrow scope, and may miss them: those are scanned whole.
NARROW = 12_000
# How many candidates a graph keeps in hand, at least. More is surer and slower.
WORD_EFFORT = 150
LINE_EFFORT = 400


@dataclass(frozen=True)
class Scope:
    """The lines to choose from. By default, all."""

    poet_id: int | None = None
    collection_id: int | None = None
    syllables: int | None = None
    end_words: frozenset[str] | None = None

    def lines(self) -> QuerySet[Line]:
        conditions = {
            "poem__poet": self.poet_id,
            "poem__collection": self.collection_id,
            "syllables": self.syllables,
            "end_word__in": self.end_words,
        }
        given = {field: value for field, value in conditions.items() if value is not None}
        return Line.objects.filter(sound_key__isnull=False, **given)


class Neighbour(NamedTuple):
    """The first line, within a scope, of those that share a sound."""

    id: int
    sound_key: int
    sound: Sound
    text: str
    end_word: str


EVERYWHERE = Scope()


def nearest_words(now: Snapshot, vector: Vectors, count: int, common: bool = False) -> list[Sound]:
    """In `ear`. A sound that a correction has taken from the lexicon may still be among them."""
    rows = execute(
        f"""{_by_graph(max(count, WORD_EFFORT))}
        SELECT sound FROM words_{now.index.id} {"WHERE common" * common}
        ORDER BY ear <-> %s LIMIT {count:d}""",
        [_literal(vector)],
    )
    return [sound for (sound,) in rows]


def word_vectors(now: Snapshot, space: SpaceName) -> tuple[Sequence[Sound], Vectors]:
    """Every stored sound of a word, and their vectors."""
    table = f"words_{now.index.id}"
    rows = execute(f"SELECT DISTINCT ON (key) vector_send({space}), sound FROM {table}")
    return [sound for _, sound in rows], _matrix(rows, space, ">f4")


def nearest_lines(
    now: Snapshot,
    space: SpaceName,
    vector: Vectors,
    count: int,
    scope: Scope = EVERYWHERE,
    excluded_keys: Collection[int] = (),
    effort: int = LINE_EFFORT,
) -> list[Neighbour]:
    """Nearest first, and one line for each distinct sound."""
    if scope.end_words == frozenset():
        return []
    narrow = scope != EVERYWHERE and _narrow(now.index, now.revision("lines"), space, scope)
    if narrow:
        lines, vectors = narrow
        order = np.argsort(np.vecdot(vectors, vectors) - 2 * vectors @ vector, kind="stable")
        nearest = (lines[row] for row in order[: count + len(excluded_keys)])
        return [line for line in nearest if line.sound_key not in excluded_keys][:count]
    line_of_sound, parameters = _line_of_sound(scope)
    point, excluded = _literal(vector), "{" + ",".join(map(str, excluded_keys)) + "}"
    rows = execute(
        f"""{_by_graph(max(count, effort))} SELECT {space} <-> %s AS distance, line.*
        FROM lines_{now.index.id}, LATERAL ({line_of_sound}) AS line
        WHERE key <> ALL(%s) ORDER BY distance LIMIT {count:d}""",
        [point, *parameters, excluded],
    )
    if len(rows) < count:  # the graph gave up, or there are no more
        every_line, parameters = _every_line(now.index, scope, f"{space} <-> %s")
        rows = execute(
            f"SELECT * FROM ({every_line}) AS line WHERE sound_key <> ALL(%s) ORDER BY 1 LIMIT %s",
            [point, *parameters, excluded, count],
        )
    return [Neighbour(*line) for _, *line in sorted(rows)]


def random_line(chance: random.Random, scope: Scope = EVERYWHERE) -> Neighbour | None:
    """The same for the same seed, for as long as the lines stay the same."""
    lines = scope.lines().order_by("sound_key", "id").values_list(*Neighbour._fields)
    key = chance.randrange(KEY_RANGE.start, KEY_RANGE.stop)
    row = lines.filter(sound_key__gte=key).first() or lines.first()
    return Neighbour(*row) if row else None


def _by_graph(effort: int) -> str:
    # Left alone, a graph stops after `ef_search` rows, even if a filter has refused them all.
    return f"""
        SET LOCAL hnsw.ef_search = {min(effort, 1000)};
        SET LOCAL hnsw.iterative_scan = relaxed_order;
        SET LOCAL hnsw.scan_mem_multiplier = 8;
        SET LOCAL enable_sort = off;"""


def _literal(vector: Vectors) -> str:
    return ("[" + "%.6g," * len(vector))[:-1] % tuple(vector.tolist()) + "]"


@lru_cache(maxsize=64)
def _line_of_sound(scope: Scope) -> tuple[str, Sequence[Any]]:
    lines = scope.lines().filter(sound_key=RawSQL("key", [])).order_by("id")
    return lines.values_list(*Neighbour._fields)[:1].query.sql_with_params()


@lru_cache(maxsize=8)
def _narrow(
    index: Index, revision: int, space: SpaceName, scope: Scope
) -> tuple[list[Neighbour], Vectors] | None:
    if scope.lines().values("id")[NARROW:].exists():
        return None
    rows = execute(*_every_line(index, scope, f"halfvec_send({space})"))
    return [Neighbour(*row[1:]) for row in rows], _matrix(rows, space, ">f2")


def _every_line(index: Index, scope: Scope, first_column: str) -> tuple[str, Sequence[Any]]:
    lines, parameters = scope.lines().values_list(*Neighbour._fields).query.sql_with_params()
    query = f"""SELECT DISTINCT ON (key) {first_column}, line.*
        FROM ({lines}) AS line JOIN lines_{index.id} ON key = sound_key ORDER BY key, id"""
    return query, parameters


def _matrix(rows: list[Any], space: SpaceName, number: str) -> Vectors:
    """From the first column, in pgvector's binary form: four bytes of header, then the numbers."""
    layout = np.dtype([("header", ">u4"), ("numbers", number, DIMENSIONS[space])])
    return np.frombuffer(b"".join(row[0] for row in rows), layout)["numbers"].astype(np.float32)
