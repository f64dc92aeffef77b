"""Whether a poem's sound is focused or diffuse, and its footprint beside those of poets."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from phonetics.phones import SYMBOLS, Sound, without_stress
from phonetics.spaces import Space, Vectors

FEWEST_LINES = 4
PASSAGE_LINES = 16  # long poems are cut up, so that all focuses are measured over a like span
_EARSHOT = 3  # how many lines back a line's sound is still heard

FAMILIES = {
    "Stops": "P T K B D G CH JH",
    "Hisses and breaths": "F V TH DH S Z SH ZH HH",
    "Nasals": "M N NG",
    "Liquids and glides": "L R W Y ER",
    "Bright vowels": "IY IH EY EH AE AY",
    "Dark vowels": "UW UH OW AO AA AW OY",
}
_IN_FAMILY = np.array(
    [[without_stress(s) in each.split() for s in SYMBOLS] for each in FAMILIES.values()]
)


@dataclass(frozen=True, eq=False)
class Footprint:
    line_count: int
    centre: Vectors  # the mean of the lines' vectors
    shares: NDArray[np.float64]  # of all its phones, in each of the FAMILIES
    focuses: list[float]  # of each passage that is long enough to have one


def footprint(space: Space, poems: Sequence[Sequence[Sound]]) -> Footprint:
    """Of some poems' lines, at least one and none silent, in the `ear` space."""
    sounds = [sound for poem in poems for sound in poem]
    vectors = space.embed(sounds)
    counts = np.bincount(np.frombuffer(b"".join(sounds), np.uint8), minlength=len(SYMBOLS))
    passages = [
        passage
        for poem in np.split(vectors, np.cumsum([len(poem) for poem in poems]))
        if len(poem) >= FEWEST_LINES
        for passage in np.array_split(poem, -(-len(poem) // PASSAGE_LINES))
    ]
    return Footprint(
        len(sounds),
        vectors.mean(axis=0),
        _IN_FAMILY @ counts / counts.sum(),
        [_focus(passage) for passage in passages],
    )


def _focus(vectors: Vectors) -> float:
    """The mean cosine of lines within earshot. Lines drawn at random come to zero."""
    cosines = [np.vecdot(vectors[:-gap], vectors[gap:]) for gap in range(1, _EARSHOT + 1)]
    return float(np.concatenate(cosines).mean())


def focus_rank(subject: Footprint, others: Sequence[Footprint]) -> float | None:
    """The share of the others' passages that are more diffuse; None with too little to go by."""
    known = np.array([focus for other in others for focus in other.focuses])
    if not subject.focuses or not known.size:
        return None
    return float((known < np.median(subject.focuses)).mean())


def likenesses(subject: Footprint, others: Sequence[Footprint]) -> list[float]:
    """From −1 to 1: whether it departs from the others' average in the way that each does."""
    if not others:
        return []
    centres = np.array([subject.centre, *(other.centre for other in others)])
    centres -= centres[1:].mean(axis=0)
    centres /= np.linalg.norm(centres, axis=1, keepdims=True) + 1e-9
    return [float(cosine) for cosine in centres[1:] @ centres[0]]
