"""The first stage: how well two line ends rhyme, whatever stands around them.

A pair is described by crossing the traits of its two words, as in "the vowels are AH and UW, and
the codas are equal". Each cross is hashed to a slot, and a logistic regression weighs the slots.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from phonetics.schemes.bands import Band, Floats, Layout, Rows, pairs_in_parts
from phonetics.schemes.traits import traits
from phonetics.verse.line import LineEnd

SLOTS = 1 << 18
NEVER = -20.0  # the log odds of a pair that is not compared

_READINGS = 3
_MIX = np.uint64(0x9E3779B97F4A7C15)

_TRAITS = tuple(traits("a", ("AH0",)))
# A bare name stands for the two words' values of a trait, and `=name` for whether they are equal.
_CROSSES = [
    cross.split()
    for cross in (
        "word",
        "rhyme",
        "syllable",
        "syllable weak",
        "spelt",
        "letters3",
        "letters2 =coda",
        "vowel =coda",
        "vowel =devoiced =stem",
        "accented =coda",
        "accented =coda =onset",
        "vowel glide =coda",
        "stressed =tail",
        "stressed =consonants =weak",
        "coda",
        "coda =vowel",
        "coda =spelt_vowel",
        "final =vowel",
        "glide =vowel =final",
        "tail =stressed",
        "consonants =stressed =syllable",
        "onset weak =syllable",
        "spelt_vowel =coda",
        "spelt_vowel =spelt_coda",
        "spelt_vowel vowel =devoiced",
        "spelt_coda =spelt_vowel",
        "spelt_coda =vowel",
        "weak =rhyme =syllable =stressed =onset",
        "weak =stressed =tail =consonants =coda",
        "weak =letters2 =letters3 =letters4 =spelt",
        "=word =sound =rhyme",
        "=vowel =coda =devoiced =stem =glide =final",
        "=vowel =coda =spelt_vowel =spelt_coda",
        "=rhyme =syllable =spelt =letters3 =final",
    )
]
# Of two words' readings, those that agree best are compared.
_AGREEMENT = {"rhyme": 8, "syllable": 4, "coda": 2, "vowel": 1}
_PASSED_ON = (
    "word",
    "sound",
    "rhyme",
    "syllable",
    "stressed",
    "vowel",
    "coda",
    "final",
    "spelt",
    "weak",
)


@dataclass(frozen=True, eq=False)
class WordScores:
    odds: Band  # for every pair within a poem
    shared: NDArray[np.bool_]  # a band with a third axis: which traits the pair has in common


def score_words(layout: Layout, weights: Floats) -> WordScores:
    odds = np.full(layout.in_poem.shape, NEVER, np.float32)
    shared = np.zeros((*odds.shape, len(_PASSED_ON)), np.bool_)
    table = EndTable(layout.ends)
    for first, second in pairs_in_parts(layout.in_poem):
        slots, equal = table.compare(layout.end[first], layout.end[second])
        at = first, second - first - 1
        odds[at] = weights[slots].sum(axis=1)
        shared[at] = np.column_stack([equal[name] for name in _PASSED_ON])
    return WordScores(odds, shared)


class EndTable:
    """The traits of some line ends, as numbers, so that pairs can be compared in bulk."""

    def __init__(self, ends: Sequence[LineEnd]) -> None:
        codes: list[list[int]] = []
        rows = []
        for end in ends:
            readings = end.readings[:_READINGS]
            rows.append([len(codes) + min(n, len(readings) - 1) for n in range(_READINGS)])
            codes += (
                [crc32(value.encode()) for value in traits(end.key, reading).values()]
                for reading in readings
            )
        self._rows = np.array(rows, np.intp).reshape(-1, _READINGS)
        self._codes = dict(
            zip(_TRAITS, np.array(codes, np.uint64).reshape(-1, len(_TRAITS)).T.copy(), strict=True)
        )

    def compare(
        self, first: Rows, second: Rows
    ) -> tuple[NDArray[np.int32], dict[str, NDArray[np.bool_]]]:
        """Each pair's slots, one a cross, and for each trait which pairs share it."""
        both = np.stack(self._closest_readings(first, second))
        values = {name: codes[both] for name, codes in self._codes.items()}
        shared = {name: ours == theirs for name, (ours, theirs) in values.items()}
        slots = np.empty((len(_CROSSES), len(first)), np.int32)
        for number, cross in enumerate(_CROSSES):
            hashes = np.full(both.shape, number + 1, np.uint64)
            for name in cross:
                hashes = _mixed(hashes, shared[name[1:]] if name[0] == "=" else values[name])
            # A sum, so that order does not matter.
            slots[number] = (hashes[0] + hashes[1]) % np.uint64(SLOTS)
        return slots.T, shared

    def _closest_readings(self, first: Rows, second: Rows) -> tuple[Rows, Rows]:
        a = np.repeat(self._rows[first], _READINGS, axis=1)
        b = np.tile(self._rows[second], _READINGS)
        agreement = np.zeros(a.shape, np.int8)
        for name, weight in _AGREEMENT.items():
            agreement += (self._codes[name][a] == self._codes[name][b]) * np.int8(weight)
        best = np.arange(len(a)), agreement.argmax(axis=1)
        return a[best], b[best]


def _mixed(state: NDArray[np.uint64], value: NDArray[np.uint64 | np.bool_]) -> NDArray[np.uint64]:
    state = (state * np.uint64(31) + value) * _MIX
    return state ^ (state >> np.uint64(32))
