"""A version's tables: the vectors of words and of lines, a row for each distinct sound, and the
lines' codes, a row for each batch.

A row depends on nothing but its sound and its version, so it is never updated: a line that comes
to sound otherwise points to another row.
"""

from collections.abc import Iterable, Mapping, Sequence
from hashlib import blake2b
from typing import Any

import numpy as np
from django.db import connection, transaction
from django.db.models import BooleanField, QuerySet
from django.db.models.expressions import RawSQL
from pgvector import HalfVector, Vector

from corpus.db.bulk import copy_rows
from corpus.index.codes import Codebook, Codes, Keys
from corpus.models import Line
from corpus.snapshot import Index
from phonetics.phones import Sound
from phonetics.spaces import DIMENSIONS, SpaceName

KEY_RANGE = range(-(2**63), 2**63)
_STORED_KEY = ">i8"  # as int8send writes it


def sound_key(sound: Sound) -> int:
    """Evenly spread, so that a range of keys is a fair sample and a fair share of the work."""
    return int.from_bytes(blake2b(sound, digest_size=8).digest(), signed=True)


def create(index: Index) -> None:
    # Words are never vacuumed: pgvector 0.8.1 can damage a graph that way.
    execute(
        """
        CREATE TABLE words_{id} (
            key bigint, common boolean, sound bytea NOT NULL,
            ear vector({ear}) NOT NULL, paper vector({paper}) NOT NULL,
            PRIMARY KEY (key, common)
        ) WITH (autovacuum_enabled = false);
        CREATE TABLE lines_{id} (
            key bigint PRIMARY KEY, ear halfvec({ear}) NOT NULL, paper halfvec({paper}) NOT NULL
        );
        CREATE TABLE codes_{id} (keys bytea NOT NULL, ear bytea NOT NULL, paper bytea NOT NULL)
        """.format(id=index.id, **DIMENSIONS)
    )


def drop(version_id: int) -> None:
    execute(f"DROP TABLE IF EXISTS words_{version_id}, lines_{version_id}, codes_{version_id}")


def add_words(index: Index, words: Sequence[tuple[Sound, bool]]) -> None:
    """Each word's sound comes with whether it is a common one."""
    sounds = [sound for sound, _ in words]
    ears, papers = index.word_space("ear").embed(sounds), index.word_space("paper").embed(sounds)
    copy_rows(
        f"words_{index.id}",
        {"key": "int8", "common": "bool", "sound": "bytea", "ear": "bytea", "paper": "bytea"},
        (
            (sound_key(sound), common, sound, Vector(ear).to_binary(), Vector(paper).to_binary())
            for (sound, common), ear, paper in zip(words, ears, papers, strict=True)
        ),
    )


def add_lines(index: Index, sounds: Sequence[Sound]) -> None:
    if not sounds:
        return
    keys = list(map(sound_key, sounds))
    ears, papers = index.line_space("ear").embed(sounds), index.line_space("paper").embed(sounds)
    copy_rows(
        f"lines_{index.id}",
        {"key": "int8", "ear": "bytea", "paper": "bytea"},
        (
            (key, HalfVector(ear).to_binary(), HalfVector(paper).to_binary())
            for key, ear, paper in zip(keys, ears, papers, strict=True)
        ),
    )
    codes = codebook(index, "ear").encode(ears), codebook(index, "paper").encode(papers)
    row = np.array(keys, _STORED_KEY).tobytes(), *codes
    copy_rows(f"codes_{index.id}", dict.fromkeys(("keys", "ear", "paper"), "bytea"), [row])


def codebook(index: Index, space: SpaceName) -> Codebook:
    return Codebook(DIMENSIONS[space], index.array(f"codes_{space}"))


def stored_codes(
    index: Index, space: SpaceName, but: Sequence[str] = ()
) -> tuple[list[str], Keys, Codes]:
    """The names of the batches, but for some, and their keys and codes in the order of the keys."""
    rows = execute(
        f"SELECT md5(keys), keys, {space} FROM codes_{index.id} WHERE md5(keys) <> ALL(%s)",
        [list(but)],
    )
    keys = unpack_keys(b"".join(row[1] for row in rows))
    codes = np.frombuffer(b"".join(row[2] for row in rows), np.uint8)
    order = np.argsort(keys)
    codes = codes.reshape(len(keys), codebook(index, space).code_size)
    return [row[0] for row in rows], keys[order], codes.take(order, axis=0)


def unpack_keys(packed: bytes) -> Keys:
    return np.frombuffer(packed, _STORED_KEY).astype(np.int64)


def stored_words(index: Index) -> set[tuple[Sound, bool]]:
    return set(execute(f"SELECT sound, common FROM words_{index.id}"))


def missing_lines(index: Index, lines: QuerySet[Line], limit: int) -> list[Sound]:
    """The distinct sounds of these lines that have no vector."""
    lacking = f"NOT EXISTS (SELECT FROM lines_{index.id} WHERE key = sound_key)"
    keys = lines.filter(RawSQL(lacking, [], BooleanField()), sound_key__isnull=False)
    found = Line.objects.filter(sound_key__in=keys.values("sound_key").distinct()[:limit])
    return list(map(bytes, found.values_list("sound", flat=True).distinct()))


def link_words(index: Index, common: bool) -> None:
    """Build an HNSW graph in `ear`. Rare names crowd the common words, which get their own."""
    # Serially, because of faults in pgvector 0.8.1's parallel builds.
    execute(
        f"""
        SET LOCAL maintenance_work_mem = '512MB';
        SET LOCAL max_parallel_maintenance_workers = 0;
        CREATE INDEX words_{index.id}_{"common" if common else "all"}
        ON words_{index.id} USING hnsw (ear vector_l2_ops)
        WITH (m = 8, ef_construction = {64 if common else 48}) {"WHERE common" * common};
        SET LOCAL maintenance_work_mem TO DEFAULT;
        SET LOCAL max_parallel_maintenance_workers TO DEFAULT
        """
    )


def analyze(*tables: str) -> None:
    """Let the planner know of many new rows now, and not when autovacuum gets to them."""
    execute(f"ANALYZE {', '.join(tables)}")


def id_array(ids: Iterable[int]) -> str:
    """As a parameter, many times quicker to send than a list."""
    return "{" + ",".join(map(str, ids)) + "}"


def execute(statements: str, parameters: Sequence[Any] | None = None) -> list[Any]:
    """Run statements as one transaction, or part of the open one; return the last one's rows."""
    with connection.cursor() as cursor:
        cursor.execute(statements, parameters)
        while cursor.nextset():
            pass
        return list(cursor.fetchall()) if cursor.description else []


def execute_with(
    settings: Mapping[str, object], query: str, parameters: Sequence[Any] | None = None
) -> list[Any]:
    """Run a query that only reads, under settings of Postgres that hold for it alone."""
    statements = (
        "".join(f"SET LOCAL {name} = {value}; " for name, value in settings.items()) + query
    )
    if not connection.in_atomic_block:
        return execute(statements, parameters)
    with transaction.atomic():  # they would last as long as the enclosing transaction
        rows = execute(statements, parameters)
        transaction.set_rollback(True)
    return rows
