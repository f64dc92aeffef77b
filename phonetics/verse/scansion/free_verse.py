"""Tell verse that has a metre from verse that only comes near one, as any prose does."""

import re
from collections.abc import Sequence

import numpy as np

from phonetics.verse.scansion.hearing import Hearing
from phonetics.verse.scansion.model import Floats, ScansionModel

_SMOOTH = re.compile(r"-?\+(-\+)*-?|-{0,2}\+(--\+)*-{0,2}")
_LILTING = re.compile(r"-{0,2}\+(--?\+)*-{0,2}")
_MARGIN, _MOST_STRAIN = 2.0, 6.0  # log odds
_LONG_LINE = 12  # syllables: a shorter line falls into a pattern by chance more easily
_NEAR_LINES = 4
_DOUBTFUL_LINES = 2  # added to every poem, so that a short one shows less


def has_metre(hearings: Sequence[Hearing], model: ScansionModel) -> bool:
    return bool(signs_of_metre(hearings) @ model.metrical[:-1] + model.metrical[-1] > 0)


def signs_of_metre(hearings: Sequence[Hearing]) -> Floats:
    rows = []
    for at, hearing in enumerate(hearings):
        beats = hearing.best.beats
        strain = 0.0  # how far the beats go against the words
        for slot, beat in zip(hearing.best.said, beats, strict=True):
            odds = hearing.beat_odds[slot]
            strain += max(-odds if beat == "+" else odds, 0)
        near = [len(other.best.beats) for other in hearings[max(at - _NEAR_LINES, 0) : at]]
        rows.append(
            (
                hearing.evenness,
                hearing.has_due_feet,
                hearing.is_regular(_MARGIN),
                bool(_SMOOTH.fullmatch(beats)),
                bool(_LILTING.fullmatch(beats)),
                len(beats) in near,
                min(strain, _MOST_STRAIN) / _MOST_STRAIN,
                1,  # comes to how long the poem is
                min(len(beats) / _LONG_LINE, 1),
            )
        )
    signs: Floats = np.array(rows, np.float32).sum(axis=0) / (len(rows) + _DOUBTFUL_LINES)
    return signs
