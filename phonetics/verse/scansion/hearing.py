"""Hear each line in the style and length that suit its poem best, be it metrical or not."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

import numpy as np

from phonetics.verse.scansion.lattice import Lattice, Parse
from phonetics.verse.scansion.metres import Metre, choose_shapes, choose_styles, evenness
from phonetics.verse.scansion.model import ScansionModel
from phonetics.verse.scansion.patterns import STYLES, foot_of
from phonetics.verse.scansion.slots import PlacedSlot

# The log odds for a line to have its due feet, where all those around it do. They fall steeply
# with the share that do not.
_DUE_FEET, _STEEPNESS = 4.0, 4


@dataclass(frozen=True)
class Hearing:
    slots: Sequence[PlacedSlot]
    beat_odds: list[float]  # of each slot, by its words alone
    style: str
    feet: int  # that are due
    evenness: float  # the share of the lines around it that easily have theirs
    best: Parse
    regular: Parse | None  # the best with just the syllables that are due

    def is_regular(self, margin: float) -> bool:
        """Whether a regular parse is within so many log odds of the best."""
        return self.regular is not None and self.regular.score >= self.best.score - margin

    @property
    def has_due_feet(self) -> bool:
        return self.best.beats.count("+") == self.feet


def hear(
    stanzas: Sequence[Sequence[Sequence[PlacedSlot]]], model: ScansionModel
) -> tuple[list[Metre], list[Hearing]]:
    """The likeliest metre of each stanza, and each line in it. No stanza or line may be empty."""
    slots = [line for stanza in stanzas for line in stanza]
    lattice = Lattice(slots, model)
    fits = lattice.fits()
    parts = [slice(*bounds) for bounds in pairwise(accumulate(map(len, stanzas), initial=0))]
    styles = choose_styles([fits[part] for part in parts])
    shapes = choose_shapes([fits[part, style] for part, style in zip(parts, styles, strict=True)])

    metres = []
    line_styles, line_feet = np.zeros((2, len(slots)), np.intp)
    for part, style, shape in zip(parts, styles, shapes, strict=True):
        metres.append(Metre(foot_of(STYLES[style]), shape))
        line_styles[part] = style
        line_feet[part] = np.resize(shape, part.stop - part.start)
    even = evenness(fits[np.arange(len(slots)), line_styles], line_feet)
    best, regular = lattice.parses(line_styles, line_feet, _DUE_FEET * even**_STEEPNESS)

    hearings = []
    for at, line in enumerate(slots):
        due = STYLES[line_styles[at]], int(line_feet[at]), float(even[at])
        parse = best[at] or lattice.unmetred[at]
        hearings.append(Hearing(line, lattice.beat_odds[at], *due, parse, regular[at]))
    return metres, hearings
