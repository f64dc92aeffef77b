"""How alike two sounds are, and why."""

from dataclasses import dataclass

import numpy as np

from phonetics.likeness.alignment import partners
from phonetics.likeness.costs import Costs
from phonetics.phones import SYMBOLS, Sound, pad


@dataclass(frozen=True, slots=True)
class Column:
    """Two phones set against each other, or one against a gap, which is written ""."""

    first: str
    second: str
    worth: float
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


def similarity(columns: list[Column]) -> float:
    """The share of the sound that the two have in common, from 0 to 1."""
    return float(np.average([c.likeness for c in columns], weights=[c.worth for c in columns]))


def _column(a: int, b: int, costs: Costs) -> Column:
    worth = float(costs.worth[a or b] + costs.worth[b or a]) / 2
    lost = float(costs.even.swaps[a, b]) if a and b else worth
    return Column(SYMBOLS[a], SYMBOLS[b], worth, max(1 - lost / worth, 0))
