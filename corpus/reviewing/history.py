"""What has been done to a stanza, and the guard against acting on a stale view of it."""

from collections.abc import Iterable
from itertools import groupby

from django.db.models import Q, QuerySet

from corpus.models import Poem, Review, Stanza
from corpus.reviewing.passages import current
from phonetics.errors import InputError


class Conflict(InputError):
    """Something was changed after the curator last saw it."""

    def __init__(self, news: list[Review]) -> None:
        names = " and ".join(sorted({str(review.curator) for review in news})) or "Someone"
        super().__init__(f"{names} changed this while you had it open. Yours is not saved yet.")
        self.news = news


def reviews() -> QuerySet[Review]:
    """Newest first."""
    return Review.objects.prefetch_related("curator", "target__curator").order_by("-pk")


def history(stanza: Stanza) -> QuerySet[Review]:
    """The reviews of a stanza, and of the retired ones that shared lines with it."""
    span = stanza.span
    overlaps = Q(retired_span__0__lt=span.stop, retired_span__1__gt=span.start)
    forebears = Stanza.with_retired.filter(overlaps, poem=stanza.poem_id)
    return reviews().filter(stanza__in=[stanza.pk, *forebears.values_list("pk", flat=True)])


def poem_history(poem: Poem) -> QuerySet[Review]:
    """The reviews that bear on the poem-wide scheme."""
    actions = (Review.Action.POEM_SCHEME, Review.Action.SPLIT, Review.Action.JOIN)
    return reviews().filter(
        Q(action__in=actions) | Q(target__action__in=actions), stanza__poem=poem
    )


def opinions(stanza_reviews: Iterable[Review]) -> list[Review]:
    """Each curator's latest scheme that stands, from one stanza's reviews. Newest first."""
    latest: dict[int, Review] = {}
    for review in sorted(stanza_reviews, key=lambda review: -review.pk):
        if review.action in Review.OPINIONS and not review.undone:
            latest.setdefault(review.curator_id, review)
    return list(latest.values())


def opinions_in_dispute(stanzas: Iterable[Stanza]) -> dict[int, list[Review]]:
    """By the id of each stanza that is disputed."""
    disputed = [stanza for stanza in stanzas if stanza.status == Stanza.Status.DISPUTED]
    found = reviews().filter(stanza__in=disputed).order_by("stanza")
    return {pk: opinions(own) for pk, own in groupby(found, lambda review: review.stanza_id)}


def lock_poem(poem_id: int) -> None:
    """Changes to one poem take turns, since a split or a join renumbers its stanzas."""
    Poem.objects.select_for_update(no_key=True).filter(pk=poem_id).exists()


def claim(stanza: Stanza, seen: int) -> None:
    """Lock a stanza's poem and read the stanza afresh. `seen` is the id of the newest review
    that the curator was shown, and any later change but a note is a Conflict."""
    lock_poem(stanza.poem_id)
    stanza.refresh_from_db(from_queryset=Stanza.with_retired.all())
    is_retired = stanza.status == Stanza.Status.RETIRED
    past = history(current(stanza) if is_retired else stanza)
    news = list(past.filter(pk__gt=seen).exclude(action=Review.Action.NOTE))
    if news or is_retired:
        raise Conflict(news)
