"""A curator's scheme for a stanza, and notes on it."""

from django.contrib.auth.models import User
from django.db import transaction

from corpus.models import Poem, Review, Stanza
from corpus.reviewing.history import claim
from corpus.reviewing.settling import settle
from phonetics.errors import InputError
from phonetics.schemes.notation import Scheme, canonical, parse_scheme

Action = Review.Action


@transaction.atomic
def decide(stanza: Stanza, curator: User, typed: str, seen: int, note: str = "") -> Review:
    """Record a curator's scheme for a stanza, be it the given one, the suggested or another."""

    def is_this(review: Review) -> bool:
        is_alike = (review.stanza, review.note) == (stanza, note)
        is_decision = review.action in Review.OPINIONS
        return is_decision and is_alike and tuple(review.after) == typed_scheme(stanza, typed)

    if repeated := claim(stanza, curator, seen, is_this):
        return repeated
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
