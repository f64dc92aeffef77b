"""What each change to a sound costs, and how a listener's attention shifts those costs."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from phonetics.phones import SYMBOLS, stress_of

Floats = NDArray[np.float32]
Lean = Literal["", "start", "vowels", "consonants", "end"]

# The axes of `Costs.gaps`: whose phone is left without a partner, and where it stands.
QUERY, OTHER = 0, 1
BEFORE, WITHIN, AFTER = 0, 1, 2

IS_VOWEL = np.array([bool(stress_of(symbol)) for symbol in SYMBOLS])
_TILT = 4.0  # the end leant on counts this much more than the middle, and the other this much less
_LEANT_ON, _PASSED_OVER = np.float32(3), np.float32(0.3)  # for a lean on vowels or consonants


@dataclass(frozen=True, eq=False)
class Costs:
    swaps: Floats  # [query's phone, other's phone]; nothing for the same phone
    gaps: Floats  # [side, place, phone]
    overhangs: Floats  # [side, place]: paid once if any phone is left before, or after, the rest
    tilt: float = 1.0  # the weight of the query's end; that of its start is the inverse

    def emphasis(self, length: int) -> Floats:
        """The weight of each phone of a query."""
        return (self.tilt ** ((2 * np.arange(length) + 1) / length - 1)).astype(np.float32)

    def leaning(self, lean: Lean) -> "Costs":
        if lean in ("start", "end"):
            tilt = _TILT if lean == "end" else 1 / _TILT
            by_place = np.array([1 / tilt, 1, tilt], np.float32)
            gaps = self.gaps.copy()
            gaps[OTHER] *= by_place[:, None]
            return Costs(self.swaps, gaps, self.overhangs * by_place, tilt)
        if lean:
            weights = np.where((lean == "vowels") == IS_VOWEL, _LEANT_ON, _PASSED_OVER)
            swaps = self.swaps * np.maximum.outer(weights, weights)
            return Costs(swaps, self.gaps * weights, self.overhangs * weights.min())
        return self

    def with_loose(self, side: int, place: int, share: float) -> "Costs":
        """The same, but gaps in one place cost only a share of what they did."""
        gaps = self.gaps.copy()
        gaps[side, place] *= share
        return replace(self, gaps=gaps)

    @cached_property
    def worth(self) -> Floats:
        """What is lost with each phone: the mean cost of swapping it for another of its sort, or
        of dropping it from inside a word if that is more."""
        stress = np.array([stress_of(symbol) or "consonant" * bool(symbol) for symbol in SYMBOLS])
        alike = np.equal.outer(stress, stress) & ~np.eye(len(SYMBOLS), dtype=bool)
        swapping = (self.swaps * alike).sum(1) / np.maximum(alike.sum(1), 1)
        worth: Floats = np.maximum(swapping, self.gaps[:, WITHIN].mean(0)).astype(np.float32)
        return worth

    @cached_property
    def even(self) -> "Costs":
        """Costs that are the same in both directions and in every place.

        A swap loses at most what its two phones are worth on average, so that a distance can be
        read as a share of the sound. A vowel never stands in for an unlike consonant.
        """
        pair_worth = np.add.outer(self.worth, self.worth) / 2
        same_sort = np.equal.outer(IS_VOWEL, IS_VOWEL)
        swaps = np.where(same_sort, np.minimum(self.swaps, pair_worth), self.swaps)
        gaps = np.broadcast_to(self.worth, self.gaps.shape)
        return Costs(swaps, gaps, np.zeros_like(self.overhangs))
