"""The detector's fitted weights, and the scores that they give to pairs of lines."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from phonetics.schemes.context import Context
from phonetics.schemes.layout import Band, Layout, Rows, pairs_in
from phonetics.schemes.wordpairs import EndTable

SHIPPED_WEIGHTS = Path(__file__).with_name("weights.npz")

Floats = NDArray[np.float32]
# Each layer's matrix, with its biases as the last row.
Network = tuple[Floats, ...]

_SHARED = ("word", "sound", "rhyme", "syllable", "stressed", "vowel", "coda", "final", "spelt")
_NEVER = -20.0
_PAIRS_AT_ONCE = 8192


@dataclass(frozen=True, eq=False)
class SchemeModel:
    slots: Floats  # the first stage's weights
    networks: tuple[Network, ...]  # each scores the pairs again, seeing the scores before it

    def score(self, layout: Layout) -> tuple[Band, Band]:
        """The log odds that each pair rhymes: by its words alone, and in its context."""
        words = WordScores(layout, self.slots)
        odds = words.odds
        for network in self.networks:
            odds = words.rescored(odds, network)
        return words.odds, odds

    def to_bytes(self) -> bytes:
        arrays = {
            f"layer_{number}_{depth}": layer
            for number, network in enumerate(self.networks)
            for depth, layer in enumerate(network)
        }
        file = BytesIO()
        np.savez_compressed(file, allow_pickle=False, slots=self.slots.astype(np.float16), **arrays)
        return file.getvalue()

    @classmethod
    def from_bytes(cls, saved: bytes) -> Self:
        arrays = np.load(BytesIO(saved))
        networks: dict[str, list[Floats]] = {}
        for name in sorted(arrays.keys() - {"slots"}):
            networks.setdefault(name.split("_")[1], []).append(arrays[name])
        return cls(arrays["slots"].astype(np.float32), tuple(map(tuple, networks.values())))


@cache
def shipped_model() -> SchemeModel:
    return SchemeModel.from_bytes(SHIPPED_WEIGHTS.read_bytes())


class WordScores:
    """The first stage's verdict on each pair of a layout, which every later stage builds on."""

    def __init__(self, layout: Layout, slots: Floats) -> None:
        self.layout = layout
        self.odds = np.full(layout.in_poem.shape, _NEVER, np.float32)
        self._shared = np.zeros((*self.odds.shape, len(_SHARED)), np.bool_)
        self._guessed = np.array([end.guessed for end in layout.ends], np.bool_)
        table = EndTable(layout.ends)
        for first, second in _in_parts(layout.in_poem):
            used, shared = table.compare(layout.end[first], layout.end[second])
            at = first, second - first - 1
            self.odds[at] = slots[used].sum(axis=1)
            self._shared[at] = np.column_stack([shared[name] for name in _SHARED])

    def describe(self, context: Context, first: Rows, second: Rows) -> Floats:
        at, end = (first, second - first - 1), self.layout.end
        return np.column_stack(
            [
                self.odds[at].clip(-12, 8) / 4,
                chance(self.odds[at]),
                self._shared[at],
                self._guessed[end[first]] | self._guessed[end[second]],
                context.describe(first, second),
            ]
        )

    def context(self, odds: Band) -> Context:
        # Only the first stage scores the pairs that straddle two stanzas.
        return Context(self.layout, chance(np.where(self.layout.in_stanza, odds, self.odds)))

    def rescored(self, odds: Band, network: Network) -> Band:
        context = self.context(odds)
        rescored = np.full_like(odds, _NEVER)
        for first, second in _in_parts(self.layout.in_stanza):
            signal = self.describe(context, first, second)
            for layer in network[:-1]:
                signal = np.maximum(signal @ layer[:-1] + layer[-1], 0)
            rescored[first, second - first - 1] = signal @ network[-1][:-1, 0] + network[-1][-1]
        return rescored


def chance(odds: Floats) -> Floats:
    """The probability that log odds stand for."""
    return (1 + np.tanh(odds / 2)) / 2


def _in_parts(mask: NDArray[np.bool_]) -> Iterator[tuple[Rows, Rows]]:
    first, second = pairs_in(mask)
    for start in range(0, len(first), _PAIRS_AT_ONCE):
        yield first[start : start + _PAIRS_AT_ONCE], second[start : start + _PAIRS_AT_ONCE]
