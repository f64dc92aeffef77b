"""The patterns of beats that a line may have: `+` for a strong position, `-` for a weak one."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import pairwise, product

import numpy as np
from numpy.typing import NDArray

MOST_SYLLABLES = 24
MOST_FEET = 8

# Strict iambics count their syllables. Loose ones, as in ballads, mix in anapests freely.
STYLES = ("iambic", "loose iambic", "trochaic", "anapestic", "dactylic")
# The lines that have just the syllables which a style asks for.
_REGULAR = {
    "iambic": re.compile(r"(-\+|\+-|--\+\+)*(-\+|--\+\+)-{0,2}"),
    "trochaic": re.compile(r"-?(\+-|-\+)*\+-?"),
    "anapestic": re.compile(r"-{1,2}\+(--\+)*-{0,2}"),
    "dactylic": re.compile(r"(\+--)*\+-{0,2}"),
}
_GAPS = range(4)  # how many weak positions may stand together
_PLACES = ("opening", "middle", "late", "close")
TRAITS = (
    *(f"{place} {a} {b}" for place, a, b in product(_PLACES, _GAPS, _GAPS)),
    *(f"{place} {gap}" for place, gap in product(("start", "gap", "end"), _GAPS)),
    *_REGULAR,
)
_COLUMNS = {trait: column for column, trait in enumerate(TRAITS)}


@dataclass(frozen=True, eq=False)
class Patterns:
    """All those of one number of syllables, by rising number of beats."""

    marks: list[str]
    is_beat: NDArray[np.float32]  # by syllable and pattern
    traits: NDArray[np.uint8]  # counts, by trait and pattern
    feet: NDArray[np.intp]
    are_regular: NDArray[np.bool_]  # by style and pattern


def foot_of(style: str) -> str:
    return style.removeprefix("loose ")


@cache
def patterns_of(syllables: int) -> Patterns:
    # A clash of beats or a run of three weak positions is odd. Long lines have too many patterns
    # for every oddity to be tried.
    oddities = 2 if syllables <= 12 else 1 if syllables <= 18 else 0
    found: list[tuple[int, ...]] = []
    for start in range(min(3, syllables)):
        found += _gaps((start,), syllables - start - 1, oddities)
    found.sort(key=len)
    marks = ["+".join("-" * gap for gap in gaps) for gaps in found]
    traits = np.zeros((len(TRAITS), len(found)), np.uint8)
    for number, gaps in enumerate(found):
        columns = [_COLUMNS[trait] for trait in _traits(gaps, marks[number])]
        traits[:, number] = np.bincount(columns, minlength=len(TRAITS))
    is_beat = np.frombuffer("".join(marks).encode(), np.uint8).reshape(-1, syllables) == ord("+")
    are_regular = traits[[_COLUMNS[foot_of(style)] for style in STYLES]] > 0
    return Patterns(marks, is_beat.T.astype(np.float32), traits, is_beat.sum(axis=1), are_regular)


def _gaps(so_far: tuple[int, ...], left: int, oddities: int) -> Iterator[tuple[int, ...]]:
    """The runs of weak positions before, between and after the beats."""
    if left <= 2:
        yield (*so_far, left)
    if len(so_far) < MOST_FEET:
        for gap in _GAPS[:left]:
            is_odd = gap not in (1, 2)
            if oddities >= is_odd:
                yield from _gaps((*so_far, gap), left - gap - 1, oddities - is_odd)


def _traits(gaps: tuple[int, ...], marks: str) -> list[str]:
    traits = [f"start {gaps[0]}", f"end {gaps[-1]}", *(f"gap {gap}" for gap in gaps[1:-1])]
    for number, (a, b) in enumerate(pairwise(gaps)):
        from_end = len(gaps) - 2 - number
        place = _PLACES[max(3 - from_end, 1) if number else 0]
        traits.append(f"{place} {a} {b}")
    return traits + [style for style, regular in _REGULAR.items() if regular.fullmatch(marks)]
