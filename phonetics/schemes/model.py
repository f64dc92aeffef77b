"""The detector's fitted weights, and the scores that they give to pairs of lines."""

from dataclasses import dataclass
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import Self

import numpy as np

from phonetics.schemes.context import Context
from phonetics.schemes.layout import Band, Floats, Layout, pairs_in_parts
from phonetics.schemes.wordpairs import NEVER, score_words

SHIPPED_WEIGHTS = Path(__file__).with_name("weights.npz")


@dataclass(frozen=True, eq=False)
class SchemeModel:
    slots: Floats  # the first stage's weights
    layers: tuple[Floats, ...]  # the second stage's network; a layer's last row is its biases

    def score(self, layout: Layout) -> tuple[Band, Band]:
        """The log odds that each pair rhymes: by its words alone, and in its context."""
        words = score_words(layout, self.slots)
        context = Context(layout, words)
        odds = np.full_like(words.odds, NEVER)
        *hidden, output = self.layers
        for first, second in pairs_in_parts(layout.in_stanza):
            signal = context.describe(first, second)
            for layer in hidden:
                signal = np.maximum(signal @ layer[:-1] + layer[-1], 0)
            odds[first, second - first - 1] = signal @ output[:-1, 0] + output[-1]
        return words.odds, odds

    def to_bytes(self) -> bytes:
        file = BytesIO()
        np.savez_compressed(file, self.slots.astype(np.float16), *self.layers)
        return file.getvalue()

    @classmethod
    def from_bytes(cls, saved: bytes) -> Self:
        slots, *layers = np.load(BytesIO(saved)).values()
        return cls(slots.astype(np.float32), tuple(layers))


@cache
def shipped_model() -> SchemeModel:
    return SchemeModel.from_bytes(SHIPPED_WEIGHTS.read_bytes())
