"""Curators' opinions of a scheme, and the scheme and status that follow from them."""

from collections.abc import Sequence

from django.contrib.auth.models import User
from django.db import transaction

from corpus.models import Review, Revision, Stanza
from corpus.reviewing.history import claim, lock_poem, opinions
from corpus.reviewing.passages import reconsider
from corpus.rhyme_pairs import rebuild_pairs
from phonetics.errors import InputError
from phonetics.schemes.notation import canonical, parse_scheme


@transaction.atomic
def decide(stanza: Stanza, curator: User, typed: str, seen: int, note: str = "") -> Review:
    """Record a curator's scheme for a stanza, be it the given one, the suggested or another."""
    claim(stanza, seen)
    scheme = parse_scheme(typed, len(stanza.span))
    if scheme == canonical(stanza.scheme):
        action = Review.Action.KEEP
    elif scheme == canonical(stanza.suggested):
        action = Review.Action.ACCEPT
    else:
        action = Review.Action.EDIT
    review = stanza.reviews.create(
        curator=curator, action=action, before=stanza.scheme, after=list(scheme), note=note
    )
    settle(stanza)
    return review


@transaction.atomic
def add_note(stanza: Stanza, curator: User, note: str) -> Review:
    if not note.strip():
        raise InputError("Type the note first.")
    lock_poem(stanza.poem_id)
    return stanza.reviews.create(curator=curator, action=Review.Action.NOTE, note=note)


def settle(stanza: Stanza) -> None:
    """Bring a current stanza's scheme and status into line with the opinions that stand."""
    decisions = list(stanza.reviews.filter(action__in=Review.OPINIONS).order_by("pk"))
    schemes = [review.after for review in opinions(decisions)]
    was = stanza.scheme
    if decisions:
        stanza.scheme = schemes[0] if schemes else decisions[0].before
    if canonical(stanza.scheme) == canonical(stanza.imported_scheme):
        stanza.scheme = stanza.imported_scheme  # in its file's own letters
    stanza.status = _status(schemes)
    stanza.save(update_fields=["scheme", "status", "retired_span"])
    if stanza.scheme != was:
        reconsider(stanza)
        update_pairs([stanza])


def update_pairs(stanzas: Sequence[Stanza]) -> None:
    rebuild_pairs(stanzas)
    # Afterwards, so that no poem stays locked while another transaction has the stamp's row.
    transaction.on_commit(lambda: Revision.touch("rhymes"))


def _status(schemes: Sequence[Sequence[str]]) -> Stanza.Status:
    """The newest opinion, which is first, needs a majority. So any dissent reopens a stanza,
    and neither of two curators can close a dispute by insisting."""
    if not schemes:
        return Stanza.Status.UNREVIEWED
    has_majority = 2 * schemes.count(schemes[0]) > len(schemes)
    return Stanza.Status.APPROVED if has_majority else Stanza.Status.DISPUTED
