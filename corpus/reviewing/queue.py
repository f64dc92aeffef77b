"""The stanzas that need a curator, the most suspect first."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Literal, NamedTuple

from django.db.models import QuerySet
from django.db.models.lookups import Exact, LessThan

from corpus.models import Line, Stanza
from corpus.models.stanzas import PRIORITY

Status = Literal["open", "unreviewed", "disputed", "approved", "any"]
Reason = Literal["wrong_length", "no_scheme", "false_rhyme", "missed_rhyme", "disagreement"]

STATUSES: dict[Status, str] = {
    "open": "To review",
    "unreviewed": "Unreviewed",
    "disputed": "Disputed",
    "approved": "Approved",
    "any": "Any",
}
REASONS: dict[Reason, str] = {
    "wrong_length": "Wrong length",
    "no_scheme": "No scheme",
    "false_rhyme": "A marked pair does not rhyme",
    "missed_rhyme": "An unmarked pair rhymes",
    "disagreement": "Curators disagree",
}


class Place(NamedTuple):
    """Where a stanza stood in the queue. A decision moves the stanza, and the curator goes on
    from here."""

    priority: float
    stanza_id: int

    @classmethod
    def of(cls, stanza: Stanza) -> "Place":
        return cls(stanza.priority, stanza.pk)

    def __str__(self) -> str:
        return f"{self.priority!r}_{self.stanza_id}"


@dataclass(frozen=True)
class Queue:
    poet: int | None = None
    collection: int | None = None
    status: Status = "open"
    reason: Reason | None = None

    def stanzas(self) -> QuerySet[Stanza]:
        found = Stanza.objects.order_by(PRIORITY.desc(), "pk")
        if self.poet is not None:
            found = found.filter(poem__poet=self.poet)
        if self.collection is not None:
            found = found.filter(poem__collection=self.collection)
        if self.status == "open":
            found = found.exclude(status=Stanza.Status.APPROVED)
        elif self.status != "any":
            found = found.filter(status=self.status)
        if self.reason == "disagreement":
            return found.filter(status=Stanza.Status.DISPUTED)
        return found.filter(reasons__has_key=self.reason) if self.reason else found

    def following(self, stanza: Stanza, place: Place | None) -> Stanza | None:
        """The next stanza after a place, or the first if this one was not reached by the queue."""
        others = self.stanzas().exclude(pk=stanza.pk)
        if place is None:
            return others.first()
        # Two queries, because the index serves each of them and would not serve their union.
        tied = others.filter(Exact(PRIORITY, place.priority), pk__gt=place.stanza_id)
        return tied.first() or others.filter(LessThan(PRIORITY, place.priority)).first()


def with_lines(stanzas: QuerySet[Stanza], field: str = "text") -> list[tuple[Stanza, list[str]]]:
    """A slice of stanzas, each with its poem and poet at hand, and one field of its lines."""
    ids = list(stanzas.values_list("pk", flat=True))  # sorting and skipping whole rows is slow
    found = Stanza.objects.select_related("poem__poet").in_bulk(ids)
    lines = defaultdict(list)
    rows = Line.objects.filter(stanza__in=ids).order_by("position")
    for stanza_id, value in rows.values_list("stanza", field):
        lines[stanza_id].append(value)
    return [(found[pk], lines[pk]) for pk in ids if pk in found]


def why(stanza: Stanza) -> list[str]:
    """Why a stanza is where it is in the queue."""
    sentences = [sentence for group in stanza.reasons.values() for sentence in group]
    if stanza.status == Stanza.Status.DISPUTED:
        return ["Curators disagree.", *sentences]
    if sentences or stanza.status == Stanza.Status.APPROVED:
        return sentences
    return ["Nobody has reviewed it yet. The detector has no objection."]
