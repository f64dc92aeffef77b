"""How alike two sounds are, and why."""

from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean

import numpy as np

from phonetics.phones import SYMBOLS, Sound, pad, stress_of
from phonetics.similarity.alignment import partners
from phonetics.similarity.edit_costs import Costs
from phonetics.similarity.weights import Weights


@dataclass(frozen=True, slots=True)
class Column:
    """Two phones set against each other, or one against a gap, which is written ""."""

    first: str
    second: str
    worth: float  # half of what each phone is worth
    likeness: float  # from 0 to 1


def align(first: Sound, second: Sound, costs: Costs) -> list[Column]:
    if second < first:  # so that equally cheap alignments are settled the same way both ways round
        return [Column(c.second, c.first, c.worth, c.likeness) for c in align(second, first, costs)]
    pairs: list[tuple[int, int]] = []
    done = 0
    for code, at in zip(first, partners(first, pad([second]), costs.even)[:, 0], strict=True):
        if at < 0:
            pairs.append((code, 0))
        else:
            pairs += [(0, skipped) for skipped in second[done:at]] + [(code, second[at])]
            done = at + 1
    pairs += [(0, skipped) for skipped in second[done:]]
    return [_column(a, b, costs) for a, b in pairs]


def similarity(columns: list[Column], weights: Weights) -> float:
    """From 0 to 1, by sound alone, and the same both ways round."""
    return float(np.average(aspects(columns), weights=weights.aspects))


def aspects(columns: list[Column]) -> list[float]:
    """Five ways to be alike, each from 0 to 1: in all the sound, in unbroken runs of it, in the
    stressed vowels, in the number of syllables, and in the first phone."""
    edged = [1, *(column.likeness for column in columns), 1]
    runs = fmean(a * b for a, b in pairwise(edged))
    stressed = [c for c in columns if {stress_of(c.first), stress_of(c.second)} & {"1", "2"}]
    ours, theirs = sum(len(c.first) == 3 for c in columns), sum(len(c.second) == 3 for c in columns)
    syllables = min(ours, theirs) / max(ours, theirs) if ours or theirs else 1
    return [_share(columns), runs, _share(stressed or columns), syllables, columns[0].likeness]


def _share(columns: list[Column]) -> float:
    return fmean([column.likeness for column in columns], [column.worth for column in columns])


def _column(a: int, b: int, costs: Costs) -> Column:
    worth = float(costs.worth[a] + costs.worth[b]) / 2
    likeness = max(1 - float(costs.even.swaps[a, b]) / worth, 0.0) if a and b else 0.0
    return Column(SYMBOLS[a], SYMBOLS[b], worth, likeness)
