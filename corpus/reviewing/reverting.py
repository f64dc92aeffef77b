"""Taking back any review, and putting it back again."""

from django.contrib.auth.models import User
from django.db import transaction

from corpus.models import Review, Stanza
from corpus.reviewing.deciding import settle
from corpus.reviewing.history import lock_poem
from corpus.reviewing.poem_schemes import relabel
from corpus.reviewing.regrouping import regroup
from corpus.reviewing.wording import settle_text
from phonetics.errors import InputError

Action = Review.Action


def last_standing(curator: User) -> Review | None:
    """What Undo would revert."""
    own = Review.objects.filter(curator=curator, undone=False, target=None)
    return own.select_related("stanza__poem").last()


@transaction.atomic
def set_undone(review: Review, curator: User, undone: bool) -> Review:
    """Revert a review, or restore it, and record that too."""
    if review.target_id:
        raise InputError("Revert or restore the decision itself, further down the history.")
    poem_id = review.stanza.poem_id
    lock_poem(poem_id)
    if not Review.objects.filter(pk=review.pk, undone=not undone).update(undone=undone):
        raise InputError("That is reverted already." if undone else "That stands already.")
    old, new = (review.after, review.before) if undone else (review.before, review.after)
    if review.action in Review.OPINIONS:
        # A retired stanza is settled if it ever comes back.
        for stanza in Stanza.objects.filter(pk=review.stanza_id):
            settle(stanza)
    elif review.action == Action.TEXT:
        settle_text(poem_id, new["line"])
    elif review.action in (Action.SPLIT, Action.JOIN):
        regroup(poem_id, old, new)
    elif review.action == Action.POEM_SCHEME:
        relabel(poem_id, old, new)
    action = Action.REVERT if undone else Action.RESTORE
    return Review.objects.create(
        stanza_id=review.stanza_id, curator=curator, action=action, target=review
    )
