"""Do rhymed walks through one poet keep their scheme, as Compare would judge their lines?"""

import random
from collections.abc import Iterator, Sequence
from itertools import combinations, cycle
from statistics import fmean

from corpus.measurements.report import Figure, Report
from corpus.models import Line
from corpus.research.datasets import MissingData
from corpus.setup import lacks_chicago
from corpus.snapshot import Snapshot, take_snapshot
from corpus.studio.footprints import prolific_poets
from corpus.studio.walking import Plan, read_scheme, take_walk
from phonetics.rhyme.kinds import rhyme_between
from phonetics.schemes.notation import repeated
from phonetics.studio.walk import Route
from phonetics.verse.line import SpokenLine

POETS = 10
SCHEMES = {"abab": 12, "aabb": 12, "abba": 12, "ababcc": 12, "abab cdcd efef gg": 14}  # and steps
SEEDS = range(1000, 1100)
CHANCES = (0, 0.5)
STEERING_WORDS = 4  # of a line, which are too few to be that very line


def evaluate() -> Report:
    snapshot = take_snapshot()
    if lacks_chicago():
        raise MissingData("chicago")
    by_poet, steered = [], []
    for poet in prolific_poets(POETS):
        by_poet.append(share_kept(snapshot, plans(poet.pk, is_steered=False)))
        steered.append(share_kept(snapshot, plans(poet.pk, is_steered=True)))
    words = (Plan(route, through="words") for route in routes())
    return Report(
        f"Rhymed walks that keep their scheme, of {len(SEEDS)} of each sort a poet",
        [
            Figure(f"Through one of the {POETS} largest poets", fmean(by_poet), target="98%"),
            Figure("Through the worst of them", min(by_poet), target="98%"),
            Figure("With a start and a goal", fmean(steered), target="98%"),
            Figure("With a start and a goal, through the worst", min(steered), target="98%"),
            Figure("Through words", share_kept(snapshot, words), target="98%"),
        ],
    )


def routes() -> Iterator[Route]:
    for seed, (scheme, steps), chance in zip(SEEDS, cycle(SCHEMES.items()), cycle(CHANCES)):
        yield Route(steps, seed, chance, read_scheme(scheme))


def plans(poet_id: int, is_steered: bool) -> Iterator[Plan]:
    """A steered walk runs between the last words of two lines by other poets."""
    if not is_steered:
        yield from (Plan(route, poet_id=poet_id) for route in routes())
        return
    others = Line.objects.exclude(poem__poet=poet_id).filter(words__len__gt=STEERING_WORDS)
    lines = list(others.order_by("pk").values_list("words", flat=True))
    for route in routes():
        start, goal = random.Random(route.seed).sample(lines, 2)
        texts = " ".join(start[-STEERING_WORDS:]), " ".join(goal[-STEERING_WORDS:])
        yield Plan(route, *texts, poet_id=poet_id)


def share_kept(snapshot: Snapshot, planned: Iterator[Plan]) -> float:
    kept = []
    for plan in planned:
        lines = snapshot.pronouncer.read_all(visit.text for visit in take_walk(snapshot, plan))
        kept.append(keeps_scheme(lines, plan.route))
    return fmean(kept)


def keeps_scheme(lines: Sequence[SpokenLine], route: Route) -> bool:
    """Like letters rhyme perfectly, unlike ones in a stanza do not, and no end word comes twice."""
    if len({line.words[-1].key for line in lines}) < route.steps:
        return False
    labels, size = repeated(route.scheme, route.steps), len(route.scheme)
    for a, b in combinations(range(route.steps), 2):
        kind = rhyme_between(lines[a].end, lines[b].end)
        if labels[a] == labels[b]:
            if kind != "perfect":
                return False
        elif a // size == b // size and kind in ("identical", "perfect"):
            return False
    return True
