"""A version's two tables of vectors, each with one row for each distinct sound.

A row depends on nothing but its sound and its version, so it is never updated: a line that comes
to sound otherwise points to another row.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import blake2b
from typing import Any

from django.db import connection
from pgvector import HalfVector, Vector

from corpus.bulk import copy_rows
from corpus.snapshot import Index
from phonetics.phones import Sound
from phonetics.spaces import DIMENSIONS

KEY_RANGE = range(-(2**63), 2**63)
BUILD_MEMORY = "1800MB"  # at most; a graph that outgrows it is finished on disk, slowly


def sound_key(sound: Sound) -> int:
    """Evenly spread, so that a range of keys is a fair sample and a fair share of the work."""
    return int.from_bytes(blake2b(sound, digest_size=8).digest(), signed=True)


@dataclass(frozen=True)
class Graph:
    """An HNSW index."""

    table: str
    column: str
    operators: str
    links: int
    effort: int
    where: str = "true"


# Slowest first, so that the workers finish together. Lines crowd less than words do, and need more
# links for the same recall. Words are searched in `paper` in memory.
GRAPHS = {
    "lines": Graph("lines", "ear", "halfvec_l2_ops", links=16, effort=48),
    "lines in paper": Graph("lines", "paper", "halfvec_l2_ops", links=12, effort=32),
    "words": Graph("words", "ear", "vector_l2_ops", links=8, effort=24),
    "common words": Graph("words", "ear", "vector_l2_ops", links=8, effort=32, where="common"),
}


def create(index: Index) -> None:
    # Without autovacuum: few rows ever die, and pgvector 0.8.1 can damage a graph that it vacuums.
    execute(
        """
        CREATE TABLE words_{id} (
            key bigint, common boolean, sound bytea NOT NULL,
            ear vector({ear}) NOT NULL, paper vector({paper}) NOT NULL,
            PRIMARY KEY (key, common)
        ) WITH (autovacuum_enabled = false);
        CREATE TABLE lines_{id} (
            key bigint PRIMARY KEY, ear halfvec({ear}) NOT NULL, paper halfvec({paper}) NOT NULL
        ) WITH (autovacuum_enabled = false)
        """.format(id=index.id, **DIMENSIONS)
    )


def drop(version_id: int) -> None:
    execute(f"DROP TABLE IF EXISTS words_{version_id}, lines_{version_id}")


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
    ears, papers = index.line_space("ear").embed(sounds), index.line_space("paper").embed(sounds)
    copy_rows(
        f"lines_{index.id}",
        {"key": "int8", "ear": "bytea", "paper": "bytea"},
        (
            (sound_key(sound), HalfVector(ear).to_binary(), HalfVector(paper).to_binary())
            for sound, ear, paper in zip(sounds, ears, papers, strict=True)
        ),
    )


def stored_words(index: Index) -> set[tuple[Sound, bool]]:
    return set(execute(f"SELECT sound, common FROM words_{index.id}"))


def missing_lines(index: Index, limit: int) -> list[Sound]:
    rows = execute(
        f"""
        SELECT DISTINCT sound FROM corpus_line
        WHERE sound_key = ANY(ARRAY(
            SELECT DISTINCT sound_key FROM corpus_line
            WHERE sound_key IS NOT NULL
              AND NOT EXISTS (SELECT FROM lines_{index.id} WHERE key = sound_key)
            LIMIT {limit}
        ))
        """
    )
    return [sound for (sound,) in rows]


def link(index: Index, graph: Graph) -> None:
    # Serially, because of faults in pgvector 0.8.1's parallel builds.
    execute(
        f"""
        SET LOCAL maintenance_work_mem = '{BUILD_MEMORY}';
        SET LOCAL max_parallel_maintenance_workers = 0;
        CREATE INDEX {graph.table}_{index.id}_{graph.column}_{graph.where}
        ON {graph.table}_{index.id} USING hnsw ({graph.column} {graph.operators})
        WITH (m = {graph.links}, ef_construction = {graph.effort}) WHERE {graph.where}
        """
    )


def analyze(*tables: str) -> None:
    """Let the planner know of many new rows now, and not when autovacuum gets to them."""
    execute(f"ANALYZE {', '.join(tables)}")


def execute(statements: str, parameters: Sequence[Any] | None = None) -> list[Any]:
    """Run statements as one transaction, or part of the open one; return the last one's rows."""
    with connection.cursor() as cursor:
        cursor.execute(statements, parameters)
        while cursor.nextset():
            pass
        return list(cursor.fetchall()) if cursor.description else []
