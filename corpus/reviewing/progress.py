"""How far the review has come, and how well the curators agree."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import combinations
from math import comb

from django.db.models import Count, F, Max, Min, Q
from django.db.models.functions import TruncDate
from django.utils import timezone

from corpus.models import Stanza
from corpus.reviewing.opinions import standing_opinions
from phonetics.schemes.notation import Scheme, pair_count

MOST_COMPARED = 500  # stanzas, the latest first
DAYS = 30


@dataclass
class Agreement:
    """Between two opinions of a stanza, summed over stanzas."""

    stanzas: int = 0
    same: int = 0
    # Pairs of lines: all, and those that rhyme for the one curator, for the other, and for both.
    pairs: int = 0
    first: int = 0
    second: int = 0
    both: int = 0

    def add(self, first: Sequence[str], second: Sequence[str], times: int = 1) -> None:
        self.stanzas += times
        self.same += times * (first == second)
        self.pairs += times * comb(len(first), 2)
        self.first += times * pair_count(first)
        self.second += times * pair_count(second)
        self.both += times * pair_count(zip(first, second, strict=True))

    @property
    def kappa(self) -> float | None:
        """Cohen's, on whether each pair of lines rhymes. None where chance would agree always."""
        by_chance = self.first * (self.pairs - self.second) + self.second * (
            self.pairs - self.first
        )
        disagreements = self.first + self.second - 2 * self.both
        return 1 - disagreements * self.pairs / by_chance if by_chance else None


def progress_by_poet() -> dict[int, Counter[str]]:
    """By a poet's id, how many stanzas are kept, corrected, disputed and unreviewed."""
    rows = Stanza.objects.values_list("poem__poet", "status").annotate(
        all=Count("*"),
        corrected=Count("pk", filter=Q(status="approved") & ~Q(scheme=F("imported_scheme"))),
    )
    counts: dict[int, Counter[str]] = defaultdict(Counter)
    for poet, status, stanzas, corrected in rows:
        counts[poet]["kept" if status == Stanza.Status.APPROVED else status] = stanzas - corrected
        counts[poet]["corrected"] += corrected
    return counts


def decisions_by_curator() -> dict[str, Counter[str]]:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for name, action, count in (
        standing_opinions().values_list("curator__username", "action").annotate(Count("pk"))
    ):
        counts[name][action] = count
    return counts


def decisions_by_day() -> dict[date, int]:
    today = timezone.localdate()
    days = [today - timedelta(ago) for ago in reversed(range(DAYS))]
    recent = standing_opinions().filter(created__gt=timezone.now() - timedelta(DAYS))
    counts = dict(recent.values_list(TruncDate("created")).annotate(Count("pk")))
    return {day: counts.get(day, 0) for day in days}


def agreement() -> tuple[Agreement, dict[tuple[str, str], Agreement]]:
    """Among all curators, and between each two who have reviewed the same stanzas."""
    shared = (
        standing_opinions()
        .values("stanza")
        .alias(lowest=Min("curator"), highest=Max("curator"))
        .filter(lowest__lt=F("highest"))
        .annotate(latest=Max("pk"))
        .order_by("-latest")[:MOST_COMPARED]
    )
    rows = standing_opinions().filter(stanza__in=[row["stanza"] for row in shared]).order_by("pk")
    schemes: dict[int, dict[str, Scheme]] = defaultdict(dict)
    for stanza, name, scheme in rows.values_list("stanza", "curator__username", "after"):
        schemes[stanza][name] = tuple(scheme or ())
    overall = Agreement()
    between: dict[tuple[str, str], Agreement] = defaultdict(Agreement)
    meetings = Counter(
        two for own in schemes.values() for two in combinations(sorted(own.items()), 2)
    )
    for ((one, first), (other, second)), times in meetings.items():
        overall.add(first, second, times)
        between[one, other].add(first, second, times)
    return overall, dict(sorted(between.items()))
