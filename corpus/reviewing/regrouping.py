"""Splitting and joining stanzas."""

from django.contrib.auth.models import User
from django.db import transaction

from corpus.models import Review, Stanza
from corpus.reviewing.history import claim, stanza_at
from corpus.reviewing.settling import settle
from phonetics.errors import InputError


@transaction.atomic
def split(stanza: Stanza, curator: User, after: int, seen: int) -> list[Stanza]:
    """Make two stanzas of one, with `after` lines in the first."""
    claim(stanza, seen)
    span = stanza.span
    if not 1 <= after < len(span):
        raise InputError("Choose a line of the stanza, and not its last, to split it after.")
    whole, parts = [[span.start, span.stop]], [[span.start, span[after]], [span[after], span.stop]]
    action = Review.Action.SPLIT
    settle(stanza.reviews.create(curator=curator, action=action, before=whole, after=parts))
    return [stanza_at(stanza.poem_id, start) for start, _ in parts]


@transaction.atomic
def join(stanza: Stanza, curator: User, seen: int) -> Stanza:
    """Make one stanza of this and the next."""
    claim(stanza, seen)
    following = Stanza.objects.filter(poem=stanza.poem_id, position=stanza.position + 1).first()
    if following is None:
        raise InputError("No stanza follows this one.")
    start, middle, stop = stanza.span.start, stanza.span.stop, following.span.stop
    parts, whole = [[start, middle], [middle, stop]], [[start, stop]]
    action = Review.Action.JOIN
    review = stanza.reviews.create(curator=curator, action=action, before=parts, after=whole)
    settle(review)
    review.stanza = stanza_at(stanza.poem_id, start)  # the whole, which is there only now
    review.save(update_fields=["stanza"])
    return review.stanza
