"""A curator's opinion of a stanza is their latest decision on it that stands."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from django.db.models import Exists, F, OuterRef, QuerySet

from corpus.models import Review, Stanza


def standing_opinions() -> QuerySet[Review]:
    """Of the stanzas as they are now grouped."""
    decisions = Review.objects.filter(action__in=Review.OPINIONS, undone=False)
    later = decisions.filter(
        stanza=OuterRef("stanza"), curator=OuterRef("curator"), pk__gt=OuterRef("pk")
    )
    return decisions.filter(
        ~Exists(later), stanza__retired_span=None, pk__gt=F("stanza__opinions_since")
    )


def opinions_in_dispute(stanzas: Iterable[Stanza]) -> dict[int, list[Review]]:
    """By the id of each stanza that is disputed, the oldest first."""
    disputed = [stanza for stanza in stanzas if stanza.status == Stanza.Status.DISPUTED]
    found = standing_opinions().filter(stanza__in=disputed).select_related("curator")
    opinions = defaultdict(list)
    for review in found.order_by("pk"):
        opinions[review.stanza_id].append(review)
    return opinions


def status_after(decisions: Sequence[Review]) -> Stanza.Status:
    """The newest opinion needs a majority. So any dissent reopens a stanza, and neither of two
    curators can close a dispute by insisting."""
    if not decisions:
        return Stanza.Status.UNREVIEWED
    schemes = list({review.curator_id: review.after for review in decisions}.values())
    has_majority = 2 * schemes.count(decisions[-1].after) > len(schemes)
    return Stanza.Status.APPROVED if has_majority else Stanza.Status.DISPUTED
