"""The fitted weights, as `./manage.py train similarity` writes them."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from phonetics.phones import SYMBOLS
from phonetics.similarity.edit_costs import Costs, Floats

WEIGHTS_FILE = Path(__file__).with_name("weights.npz")

# A flat vector of weights has the swaps, then the gaps, overhangs, traits and aspects.
GAPS_AT = len(SYMBOLS) ** 2
OVERHANGS_AT = GAPS_AT + 6 * len(SYMBOLS)
TRAITS_AT = OVERHANGS_AT + 6
ASPECTS = 5


@dataclass(frozen=True, eq=False)
class Weights:
    costs: Costs
    traits: Floats  # the cost of each trait in `words.TRAITS`
    aspects: Floats  # the share of each of `comparison.aspects` in a similarity

    @classmethod
    def from_flat(cls, flat: Floats) -> "Weights":
        swaps, gaps, overhangs, traits, aspects = np.split(
            flat.astype(np.float32), [GAPS_AT, OVERHANGS_AT, TRAITS_AT, -ASPECTS]
        )
        costs = Costs(
            swaps.reshape(len(SYMBOLS), -1), gaps.reshape(2, 3, -1), overhangs.reshape(2, 3)
        )
        return cls(costs, traits, aspects)


@cache
def fitted(without_fold: int | None = None) -> Weights:
    """The weights fitted to all pairs, or, to measure with, those that never saw one fold."""
    with np.load(WEIGHTS_FILE) as saved:
        flat = saved["all"] if without_fold is None else saved["folds"][without_fold]
    return Weights.from_flat(flat)
