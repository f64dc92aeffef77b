"""What has been done to a stanza, and the guard against acting on a stale view of it."""

from collections.abc import Callable

from django.contrib.auth.models import User
from django.db.models import Q, QuerySet

from corpus.models import Line, Poem, Review, Stanza
from phonetics.errors import InputError


class Conflict(InputError):
    """Something was changed after the curator last saw it."""

    def __init__(self, news: list[Review]) -> None:
        names = " and ".join(sorted({str(review.curator) for review in news})) or "Someone"
        super().__init__(f"{names} changed this while you had it open. Yours is not saved yet.")
        self.news = news


def stanza_at(poem_id: int, position: int) -> Stanza:
    """The stanza that has this line now."""
    stanzas = Stanza.objects.select_related("poem__poet")
    return stanzas.get(lines__poem=poem_id, lines__position=position)


def current(stanza: Stanza) -> Stanza:
    """A stanza as it is now, or the one that has its first line since a split or a join."""
    return stanza_at(stanza.poem_id, stanza.span.start)


def stanzas_over(poem_id: int, span: range) -> QuerySet[Stanza]:
    """Those that have, or once had, any of these lines."""
    holders = Line.objects.within(poem_id, span).values("stanza")
    retired = Q(retired_span__0__lt=span.stop, retired_span__1__gt=span.start)
    return Stanza.with_retired.filter(Q(pk__in=holders) | retired, poem=poem_id)


def reviews() -> QuerySet[Review]:
    """Newest first."""
    return Review.objects.prefetch_related("curator", "target__curator").order_by("-pk")


def history(stanza: Stanza) -> QuerySet[Review]:
    """The reviews of a stanza, and of the retired ones that shared lines with it."""
    return reviews().filter(stanza__in=stanzas_over(stanza.poem_id, stanza.span))


def reviews_over(poem_id: int, span: range) -> QuerySet[Review]:
    """All that may bear on these lines. A poem-wide edit is filed under its first stanza alone."""
    poem_wide = Q(action=Review.Action.POEM_SCHEME) | Q(target__action=Review.Action.POEM_SCHEME)
    return reviews().filter(
        Q(stanza__in=stanzas_over(poem_id, span)) | poem_wide, stanza__poem=poem_id
    )


def poem_history(poem: Poem) -> QuerySet[Review]:
    """The reviews that bear on the poem-wide scheme."""
    actions = (Review.Action.POEM_SCHEME, *Review.REGROUPINGS)
    return reviews().filter(
        Q(action__in=actions) | Q(target__action__in=actions), stanza__poem=poem
    )


def claim(
    stanza: Stanza, curator: User, seen: int, is_this: Callable[[Review], bool]
) -> Review | None:
    """Lock a stanza's poem and read the stanza afresh. `seen` is the id of the newest review
    that the curator was shown, and any later change but a note is a Conflict. But if the only one
    `is_this` very change, sent twice as by a double click, it is returned."""
    Poem.lock(stanza.poem_id)
    stanza.refresh_from_db(from_queryset=Stanza.with_retired.all())
    news = list(history(stanza).filter(pk__gt=seen).exclude(action=Review.Action.NOTE))
    if len(news) == 1 and news[0].curator == curator and is_this(news[0]):
        return news[0]
    if news or stanza.status == Stanza.Status.RETIRED:
        raise Conflict(news)
    return None
