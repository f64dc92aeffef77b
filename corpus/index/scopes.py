"""The lines that a search or a walk may choose from."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from django.db.models import QuerySet

from corpus.models import Line


@dataclass(frozen=True)
class Scope:
    """By default, all."""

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


EVERYWHERE = Scope()


def select(scope: Scope, *fields: str) -> tuple[str, Sequence[Any]]:
    """SQL for some fields of the lines in a scope, and its parameters."""
    if scope.end_words is None:
        return _select(scope, *fields)
    # A walk has other end words at each step, so they stay out of the cache.
    lines, parameters = _select(replace(scope, end_words=None), *fields)
    return f"{lines} AND end_word = ANY(%s::text[])", [*parameters, sorted(scope.end_words)]


@lru_cache(maxsize=256)  # the ORM takes longer to write such a query than Postgres to answer it
def _select(scope: Scope, *fields: str) -> tuple[str, Sequence[Any]]:
    return scope.lines().order_by().values_list(*fields).query.sql_with_params()
