"""The nearest words and lines to a vector, by Euclidean distance."""

import random
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal, NamedTuple

import numpy as np
from django.db.models import QuerySet
from django.db.models.expressions import RawSQL

from corpus.index import tables
from corpus.index.codes import Codes, Keys, Scanner
from corpus.index.tables import KEY_RANGE, execute
from corpus.models import Line
from corpus.snapshot import Index, Snapshot, keep
from phonetics.phones import Sound
from phonetics.spaces import DIMENSIONS, SpaceName, Vectors

GRAPH_EFFORT = 150  # how many candidates a graph of words keeps in hand, at least
SPARE_LINES = 150  # on a shortlist, beyond twice the number that is asked for
# And one more for so many lines in scope. The shorter codes of `paper` tell fewer lines apart.
LINES_FOR_A_SPARE = {"ear": 30_000, "paper": 5_000}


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
        f"""SET LOCAL hnsw.ef_search = {min(max(count, GRAPH_EFFORT), 1000)};
        SET LOCAL hnsw.iterative_scan = relaxed_order;
        SET LOCAL enable_sort = off;
        SELECT sound FROM words_{now.index.id} {"WHERE common" * common}
        ORDER BY ear <-> %s LIMIT {count:d}""",
        [_literal(vector)],
    )
    return [sound for (sound,) in rows]


def word_vectors(now: Snapshot, space: SpaceName) -> tuple[Sequence[Sound], Vectors]:
    """Every stored sound of a word, and their vectors."""
    table = f"words_{now.index.id}"
    rows = execute(f"SELECT DISTINCT ON (key) vector_send({space}), sound FROM {table}")
    layout = np.dtype([("header", ">u4"), ("numbers", ">f4", DIMENSIONS[space])])
    vectors = np.frombuffer(b"".join(vector for vector, _ in rows), layout)["numbers"]
    return [sound for _, sound in rows], vectors.astype(np.float32)


def nearest_lines(
    now: Snapshot,
    space: SpaceName,
    vector: Vectors,
    count: int,
    scope: Scope = EVERYWHERE,
    excluded_keys: Collection[int] = (),
) -> list[Neighbour]:
    """Nearest first, and one line for each distinct sound."""
    if scope.end_words == frozenset():
        return []
    scanners = _scanner_of_all if scope == EVERYWHERE else _scanner_of_some
    scanner = scanners(now.index, now.revision("lines"), space, scope)
    spare = SPARE_LINES + len(scanner.keys) // LINES_FOR_A_SPARE[space]
    found = scanner.shortlist(vector, 2 * count + spare + len(excluded_keys))
    shortlist = set(found.tolist()).difference(excluded_keys)
    line_of_sound, parameters = _line_of_sound(scope)
    rows = execute(
        f"""SELECT line.* FROM (
            SELECT key, {space} <-> %s AS distance FROM lines_{now.index.id}
            WHERE key = ANY(%s) ORDER BY distance, key LIMIT {count:d}
        ) AS near, LATERAL ({line_of_sound}) AS line ORDER BY distance, key""",
        [_literal(vector), "{" + ",".join(map(str, shortlist)) + "}", *parameters],
    )
    return [Neighbour(*row) for row in rows]


def exactly_nearest(
    now: Snapshot, table: Literal["words", "lines"], space: SpaceName, vector: Vectors, count: int
) -> list[int]:
    """Sounds' keys, by a scan of the whole table: the measure of the others' recall."""
    rows = execute(
        # No graph can serve a sum.
        f"SELECT key FROM {table}_{now.index.id} ORDER BY ({space} <-> %s) + 0 LIMIT {count:d}",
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
    return ("[" + "%.6g," * len(vector))[:-1] % tuple(vector.tolist()) + "]"


@lru_cache(maxsize=64)
def _line_of_sound(scope: Scope) -> tuple[str, Sequence[Any]]:
    lines = scope.lines().filter(sound_key=RawSQL("key", [])).order_by("id")
    return lines.values_list(*Neighbour._fields)[:1].query.sql_with_params()


def _scanner(index: Index, revision: int, space: SpaceName, scope: Scope) -> Scanner:
    """Over the sounds of just these lines, so that no scope can starve a search."""
    keys, codes = _stored_codes(index, revision, space)
    lines, parameters = scope.lines().values("sound_key").query.sql_with_params()
    [(packed,)] = execute(
        f"SELECT string_agg(int8send(sound_key), '') FROM ({lines}) AS line", parameters
    )
    wanted = np.sort(np.frombuffer(packed or b"", tables.STORED_KEY).astype(np.int64))
    starts, ends = np.searchsorted(keys, wanted), np.searchsorted(keys, wanted, "right")
    rows = starts[(starts < ends) & (np.diff(ends, prepend=0) > 0)]  # those with a code, once each
    return tables.codebook(index, space).scanner(keys[rows], codes[rows])


@keep(len(DIMENSIONS))
def _stored_codes(index: Index, revision: int, space: SpaceName) -> tuple[Keys, Codes]:
    return tables.stored_codes(index, space)


# Kept apart, so that a walk's many small scopes never push out the one that is slow to make.
_scanner_of_all = keep(len(DIMENSIONS))(_scanner)
_scanner_of_some = keep(16)(_scanner)
