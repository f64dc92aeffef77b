"""What a request or a job works from. It asks the database once what is current, and the heavy
things behind the answer stay in the process's memory until they change."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, TypeVar

from django.db import connection

from corpus.models import IndexVersion
from corpus.process_cache import keep, keep_latest
from corpus.pronouncing.stored_dictionary import stored_corrections, stored_dictionary
from phonetics.dictionary import Dictionary
from phonetics.lexicon import Lexicon
from phonetics.pronouncer import Pronouncer
from phonetics.spaces import Space, SpaceName

T = TypeVar("T")


class NotReady(Exception):
    """No index has been built yet."""


@dataclass(frozen=True)
class Index:
    id: int
    created: Hashable  # tells it from a version of the same number in an earlier database

    def word_space(self, name: SpaceName) -> Space:
        return _space(self, f"words_{name}")

    def line_space(self, name: SpaceName) -> Space:
        return _space(self, f"lines_{name}")

    def array(self, field: str) -> bytes:
        return bytes(IndexVersion.objects.values_list(field, flat=True).get(pk=self.id))

    @classmethod
    def of(cls, version: IndexVersion) -> "Index":
        return cls(version.pk, version.created)


def once_a_snapshot(find: Callable[["Snapshot"], T]) -> Callable[["Snapshot"], T]:
    """A snapshot holds on to what was found for it, whatever the process's caches do meanwhile."""

    @wraps(find)
    def held(snapshot: "Snapshot") -> T:
        if find not in snapshot.found:
            snapshot.found[find] = find(snapshot)
        result: T = snapshot.found[find]
        return result

    return held


@dataclass(frozen=True)
class Snapshot:
    active: Index | None
    revisions: dict[str, int]
    found: dict[Hashable, Any] = field(default_factory=dict, init=False, repr=False, compare=False)

    def revision(self, name: str) -> int:
        """Changes with each `Revision.touch(name)`. We touch "dictionary", "corrections", "lines"
        (added, removed, or sounding otherwise) and "rhymes" (the rhyme pairs)."""
        return self.revisions.get(name, 0)

    @property
    def index(self) -> Index:
        if self.active is None:
            raise NotReady
        return self.active

    @property
    @once_a_snapshot
    def pronouncer(self) -> Pronouncer:
        if not self.revision("dictionary"):
            raise NotReady
        return _pronouncer(self.revision("dictionary"), self.revision("corrections"))

    @property
    @once_a_snapshot
    def lexicon(self) -> Lexicon:
        return _lexicon(self.pronouncer)


def take_snapshot() -> Snapshot:
    with connection.cursor() as cursor:
        cursor.execute(
            """
            SELECT id, created, (SELECT json_object_agg(name, stamp) FROM corpus_revision)
            FROM (SELECT) AS always LEFT JOIN corpus_indexversion ON status = 'active'
            """
        )
        version_id, created, revisions = cursor.fetchone()
    return Snapshot(Index(version_id, created) if version_id else None, revisions or {})


@keep_latest
def _dictionary(revision: int) -> Dictionary:
    return stored_dictionary()


@keep_latest
def _pronouncer(dictionary_revision: int, corrections_revision: int) -> Pronouncer:
    return Pronouncer(_dictionary(dictionary_revision), stored_corrections())


@keep_latest
def _lexicon(pronouncer: Pronouncer) -> Lexicon:
    return Lexicon({**pronouncer.dictionary, **pronouncer.corrections})


@keep(8)  # a worker uses two versions at a time
def _space(index: Index, field: str) -> Space:
    return Space.from_bytes(index.array(field))
