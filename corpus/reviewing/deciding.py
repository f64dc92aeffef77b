"""A curator's scheme for a stanza, and notes on it."""

from django.contrib.auth.models import User
from django.db import transaction

from corpus.models import Poem, Review, Stanza
from corpus.reviewing.history import Conflict, claim
from corpus.reviewing.settling import settle
from phonetics.errors import InputError
from phonetics.schemes.notation import Scheme, canonical, parse_scheme

Action = Review.Action


@transaction.atomic
def decide(stanza: Stanza, curator: User, typed: str, seen: int, note: str = "") -> Review:
    """Record a curator's scheme for a stanza, be it the given one, the suggested or another."""
    try:
        claim(stanza, seen)
    except Conflict as conflict:
        if _is_sent_twice(conflict, stanza, curator, typed, note):
            return conflict.news[0]
        raise
    scheme = typed_scheme(stanza, typed)
    action = Action.KEEP if scheme == canonical(stanza.scheme) else Action.EDIT
    review = stanza.reviews.create(
        curator=curator, action=action, before=stanza.scheme, after=list(scheme), note=note
    )
    settle(review)
    stanza.refresh_from_db()
    # Asked only now, as the stored suggestion may have dated from before a word was corrected.
    if action == Action.EDIT and review.after == stanza.suggested:
        review.action = Action.ACCEPT
        review.save(update_fields=["action"])
    return review


def typed_scheme(stanza: Stanza, typed: str) -> Scheme:
    """The desk's fields start from the stanza's scheme or its suggestion, whose `x` is a rhyme."""
    return parse_scheme(typed, len(stanza.span), {*canonical(stanza.scheme), *stanza.suggested})


@transaction.atomic
def add_note(stanza: Stanza, curator: User, note: str) -> Review:
    if not note.strip():
        raise InputError("Type the note first.")
    Poem.lock(stanza.poem_id)
    last = stanza.reviews.order_by("pk").last()
    if last and (last.action, last.curator, last.note) == (Action.NOTE, curator, note):
        return last  # sent twice
    return stanza.reviews.create(curator=curator, action=Action.NOTE, note=note)


def _is_sent_twice(
    conflict: Conflict, stanza: Stanza, curator: User, typed: str, note: str
) -> bool:
    """Whether all that happened meanwhile is this very decision, as after a double click."""
    if len(conflict.news) != 1 or (first := conflict.news[0]).action not in Review.OPINIONS:
        return False
    is_alike = (first.stanza_id, first.curator, first.note) == (stanza.pk, curator, note)
    return is_alike and tuple(first.after) == typed_scheme(stanza, typed)
