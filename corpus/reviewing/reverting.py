"""Taking back any review, and putting it back again.

One rule keeps the history sound: beneath every review that stands, the earlier ones that it
depends on are as they were when it was made.
"""

from collections.abc import Collection

from django.contrib.auth.models import User
from django.db import transaction

from corpus.models import Poem, Review
from corpus.reviewing.history import reviews_over
from corpus.reviewing.replay import covering, overlap
from corpus.reviewing.settling import settle
from phonetics.errors import InputError

Action = Review.Action


class Blocked(InputError):
    """Other reviews have to be reverted or restored first."""

    def __init__(self, undone: bool) -> None:
        super().__init__(
            "Nothing was changed, since later work rests on that."
            if undone
            else "Nothing was changed: the lines are no longer as they were when that was done."
        )


def last_standing(curator: User) -> Review | None:
    """What Undo would revert."""
    own = Review.objects.filter(curator=curator, undone=False, target=None)
    return own.select_related("stanza__poem").last()


@transaction.atomic
def set_undone(review: Review, curator: User, undone: bool, along: Collection[int] = ()) -> Review:
    """Revert a review, or restore it, and record that too. `along` has the ids of the later
    reviews that the curator has agreed to revert with it."""
    Poem.lock(review.stanza.poem_id)
    review.refresh_from_db()
    if review.undone == undone:
        raise InputError("That is reverted already." if undone else "That stands already.")
    others = obstacles(review)
    if others and not (undone and all(other.pk in along for other in others)):
        raise Blocked(undone)
    action = Action.REVERT if undone else Action.RESTORE
    for each in (*others, review):
        each.undone = undone
        each.save(update_fields=["undone"])
        record = each.stanza.reviews.create(curator=curator, action=action, target=each)
    settle(review, *others)
    return record


def obstacles(review: Review) -> list[Review]:
    """The reviews that keep this one from being reverted, or if it is, restored. Newest first."""
    found = _in_the_way_of_restoring(review) if review.undone else _resting_on(review)
    return sorted(found, key=lambda other: -other.pk)


def later_decisions(review: Review) -> list[Review]:
    """The decisions on a decision's lines that stand on their own, and go before it."""
    if review.action not in Review.OPINIONS:
        return []
    later = [other for other in _around(review) if other.pk > review.pk and not other.undone]
    return [other for other in later if other.action in Review.OPINIONS]


def _resting_on(review: Review) -> set[Review]:
    resting: set[Review] = set()
    waiting = [review]
    while waiting:
        earlier = waiting.pop()
        around = _around(earlier)
        for later in set(around) - resting:
            if not later.undone and _depends(later, earlier) and _stood(earlier, later, around):
                resting.add(later)
                waiting.append(later)
    return resting


def _in_the_way_of_restoring(review: Review) -> set[Review]:
    around, found = _around(review), set()
    for other in around:
        is_on_top = _depends(other, review) or _regroups(other, review)
        if is_on_top and not other.undone and not _stood(review, other, around):
            found.add(other)  # made while this one was reverted
        # An earlier decision is only replaced by a later one, which does not need it.
        is_needed = _depends(review, other) and other.action not in Review.OPINIONS
        if is_needed and _stood(other, review, around) == other.undone:
            found.add(other)  # reverted or restored since this one was made
    return found


def _depends(later: Review, earlier: Review) -> bool:
    """Whether one review was made on another's result, or takes its place."""
    if later.pk <= earlier.pk:
        return False
    if earlier.action in Review.REGROUPINGS:
        is_related = later.action in (*Review.REGROUPINGS, *Review.OPINIONS, Action.POEM_SCHEME)
    elif earlier.action in Review.OPINIONS:
        is_related = later.action in Review.OPINIONS and later.curator_id == earlier.curator_id
    else:
        is_related = later.action == earlier.action and later.action != Action.NOTE
    return is_related and any(overlap(a, b) for a in later.spans for b in earlier.spans)


def _regroups(later: Review, decision: Review) -> bool:
    """Such a split or join took another scheme with it, which a restore would change unseen."""
    is_pair = later.action in Review.REGROUPINGS and decision.action in Review.OPINIONS
    return is_pair and later.pk > decision.pk and bool(overlap(*later.spans, *decision.spans))


def _stood(review: Review, when: Review, around: list[Review]) -> bool:
    """Whether a review stood at the time of a later one."""
    records = [other for other in around if other.target_id == review.pk and other.pk < when.pk]
    return not records or records[0].action == Action.RESTORE


def _around(review: Review) -> list[Review]:
    """All that may bear on a review, newest first."""
    span = covering([review.stanza.span, *review.spans])
    return list(reviews_over(review.stanza.poem_id, span).prefetch_related("stanza"))
