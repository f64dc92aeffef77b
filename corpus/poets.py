"""Find the poet that a filter names."""

from corpus.models import Poet
from phonetics.errors import InputError


def poet_named(name: str) -> Poet:
    """By id, by the whole name, or by a part that only one poet has."""
    if name.isdecimal() and len(name) < 19 and (poet := Poet.objects.filter(pk=int(name)).first()):
        return poet
    poets = (
        Poet.objects.filter(name__iexact=name)[:1] or Poet.objects.filter(name__icontains=name)[:4]
    )
    if not poets:
        raise InputError(f"No poet here is called “{name}”.")
    if len(poets) > 1:
        raise InputError(f"More than one poet fits “{name}”: {', '.join(map(str, poets))}.")
    return poets[0]


def poet_id_of(name: str) -> int | None:
    """A blank filter names no one."""
    return poet_named(name).pk if name else None
