"""The nearest words and lines to a vector, by Euclidean distance."""

import random
from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple

import numpy as np

from corpus.index.scopes import EVERYWHERE, Scope, select
from corpus.index.shortlists import shortlists
from corpus.index.tables import KEY_RANGE, execute, execute_with, id_array
from corpus.snapshot import Snapshot
from phonetics.phones import Sound
from phonetics.spaces import DIMENSIONS, SpaceName, Vectors

GRAPH_EFFORT = 150  # how many candidates a graph of words keeps in hand, at least


class Neighbour(NamedTuple):
    """The first line, within a scope, of those that share a sound."""

    id: int
    sound_key: int
    sound: Sound
    text: str


def nearest_words(
    snapshot: Snapshot, vector: Vectors, count: int, common: bool = False
) -> list[Sound]:
    """In `ear`. A sound that a correction has taken from the lexicon may still be among them."""
    rows = execute_with(
        {
            "hnsw.ef_search": min(max(count, GRAPH_EFFORT), 1000),
            "hnsw.iterative_scan": "relaxed_order",
            "enable_sort": "off",
        },
        f"""SELECT sound FROM words_{snapshot.index.id} {"WHERE common" * common}
        ORDER BY ear <-> %s LIMIT {count:d}""",
        [_literal(vector)],
    )
    return [sound for (sound,) in rows]


def word_vectors(snapshot: Snapshot, space: SpaceName) -> tuple[Sequence[Sound], Vectors]:
    """Every stored sound of a word, and their vectors."""
    table = f"words_{snapshot.index.id}"
    rows = execute(f"SELECT DISTINCT ON (key) vector_send({space}), sound FROM {table}")
    layout = np.dtype([("header", ">u4"), ("numbers", ">f4", DIMENSIONS[space])])
    vectors = np.frombuffer(b"".join(vector for vector, _ in rows), layout)["numbers"]
    return [sound for _, sound in rows], vectors.astype(np.float32)


def nearest_lines(
    snapshot: Snapshot,
    space: SpaceName,
    vector: Vectors,
    count: int,
    scope: Scope = EVERYWHERE,
    excluded_keys: Collection[int] = (),
) -> list[Neighbour]:
    """Nearest first, and one line for each distinct sound."""
    if scope.end_words == frozenset():
        return []
    lines, parameters = select(scope, *Neighbour._fields)
    for keys in shortlists(snapshot, space, vector, count, scope, excluded_keys):
        # The inner sort lets Postgres stop looking for lines when it has enough.
        rows = execute(
            f"""SELECT line.* FROM (
                SELECT key, {space} <-> %s AS distance FROM lines_{snapshot.index.id}
                WHERE key = ANY(%s) ORDER BY distance, key
            ) AS near, LATERAL (
                SELECT * FROM ({lines}) AS line WHERE sound_key = key ORDER BY id LIMIT 1
            ) AS line ORDER BY distance, key LIMIT {count:d}""",
            [_literal(vector), id_array(keys), *parameters],
        )
        if len(rows) == count:
            break
    return [Neighbour(*row) for row in rows]


def exactly_nearest(
    snapshot: Snapshot,
    table: Literal["words", "lines"],
    space: SpaceName,
    vector: Vectors,
    count: int,
) -> list[int]:
    """Sounds' keys, by a scan of the whole table: the measure of the others' recall."""
    rows = execute(
        # No graph can serve a sum.
        f"""SELECT key FROM {table}_{snapshot.index.id}
        ORDER BY ({space} <-> %s) + 0 LIMIT {count:d}""",
        [_literal(vector)],
    )
    return [key for (key,) in rows]


def random_line(chance: random.Random, scope: Scope = EVERYWHERE) -> Neighbour | None:
    """The same for the same seed, for as long as the lines stay the same."""
    lines = scope.lines().order_by("sound_key", "id").values_list(*Neighbour._fields)
    key = chance.randrange(KEY_RANGE.start, KEY_RANGE.stop)
    row = lines.filter(sound_key__gte=key).first() or lines.first()
    return Neighbour(*row) if row else None


def _literal(vector: Vectors) -> str:
    """As pgvector reads it, to six digits, which is several times quicker than its own writer."""
    return ("[" + "%.6g," * len(vector))[:-1] % tuple(vector.tolist()) + "]"
