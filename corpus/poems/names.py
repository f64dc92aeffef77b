"""Find the poet or the collection that a filter names."""

from typing import TypeVar

from corpus.models import Collection, Poet
from phonetics.errors import InputError

Named = TypeVar("Named", Poet, Collection)


def named(model: type[Named], name: str) -> Named:
    """By id, by the whole name, or by a part that only one has."""
    rows, kind = model.objects.all(), model._meta.verbose_name
    if name.isdecimal() and len(name) < 19 and (row := rows.filter(pk=int(name)).first()):
        return row
    found = rows.filter(name__iexact=name)[:1] or rows.filter(name__icontains=name)[:4]
    if not found:
        raise InputError(f"No {kind} here is called “{name}”.")
    if len(found) > 1:
        raise InputError(f"More than one {kind} fits “{name}”: {', '.join(map(str, found))}.")
    return found[0]


def poet_id_of(name: str) -> int | None:
    """A blank filter names no one."""
    return named(Poet, name).pk if name else None


def collection_id_of(name: str) -> int | None:
    return named(Collection, name).pk if name else None
