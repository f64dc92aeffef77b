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
    span = stanza.span
    if not 1 <= after < len(span):
        raise InputError("Choose a line of the stanza, and not its last, to split it after.")
    whole, parts = [[span.start, span.stop]], [[span.start, span[after]], [span[after], span.stop]]
    if not claim(stanza, curator, seen, lambda review: review.after == parts):
        action = Review.Action.SPLIT
        settle(stanza.reviews.create(curator=curator, action=action, before=whole, after=parts))
    return [stanza_at(stanza.poem_id, start) for start, _ in parts]


@transaction.atomic
def join(stanza: Stanza, curator: User, seen: int) -> Stanza:
    """Make one stanza of this and the next."""
    start, middle, action = stanza.span.start, stanza.span.stop, Review.Action.JOIN

    def is_this(review: Review) -> bool:
        return review.action == action and review.before[0] == [start, middle]

    if claim(stanza, curator, seen, is_this):
        return stanza_at(stanza.poem_id, start)
    following = Stanza.objects.filter(poem=stanza.poem_id, position=stanza.position + 1).first()
    if following is None:
        raise InputError("No stanza follows this one.")
    stop = following.span.stop
    parts, whole = [[start, middle], [middle, stop]], [[start, stop]]
    review = stanza.reviews.create(curator=curator, action=action, before=parts, after=whole)
    settle(review)
    review.stanza = stanza_at(stanza.poem_id, start)  # the whole, which is there only now
    review.save(update_fields=["stanza"])
    return review.stanza
