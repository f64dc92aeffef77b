"""The detector's fitted weights, and the scores that they give to pairs of lines."""

from dataclasses import dataclass
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import Self

import numpy as np

from phonetics.schemes.bands import Band, Floats, Layout, pairs_in_parts
from phonetics.schemes.context import Context
from phonetics.schemes.wordpairs import NEVER, score_words

SHIPPED_WEIGHTS = Path(__file__).with_name("weights.npz")
# Raise it with any change to the features or to `to_bytes`, and fit the shipped weights again.
# Sites then fit their own again too.
DETECTOR_FORMAT = 1

# A matrix for each layer, with the biases as its last row.
Network = tuple[Floats, ...]


@dataclass(frozen=True, eq=False)
class SchemeModel:
    slots: Floats  # the first stage's weights
    # The second stage has two opinions. One knows unrhymed and irregular verse, and is wary. The
    # other knows only the annotated poems, and hears the poor rhyme that a form calls for.
    wary: Network
    willing: Network

    def score(self, layout: Layout) -> tuple[Band, Band]:
        """The log odds that each pair rhymes: by its words alone, and in its context."""
        words = score_words(layout, self.slots)
        context = Context(layout, words)
        # The more plainly the rest of a poem rhymes, the more say the willing network has.
        say = np.interp(context.rhymed_share, (0.4, 0.7), (0, 0.7))
        odds = np.full_like(words.odds, NEVER)
        for first, second in pairs_in_parts(layout.in_stanza):
            features = context.describe(first, second)
            wary, willing = _run(self.wary, features), _run(self.willing, features)
            odds[first, second - first - 1] = wary + say[first] * (willing - wary)
        return words.odds, odds

    def to_bytes(self) -> bytes:
        file = BytesIO()
        np.savez_compressed(file, self.slots.astype(np.float16), *self.wary, *self.willing)
        return file.getvalue()

    @classmethod
    def from_bytes(cls, saved: bytes) -> Self:
        slots, *layers = np.load(BytesIO(saved)).values()
        depth = len(layers) // 2
        return cls(slots.astype(np.float32), tuple(layers[:depth]), tuple(layers[depth:]))


@cache
def shipped_model() -> SchemeModel:
    return SchemeModel.from_bytes(SHIPPED_WEIGHTS.read_bytes())


def _run(network: Network, signal: Floats) -> Floats:
    *hidden, output = network
    for layer in hidden:
        signal = np.maximum(signal @ layer[:-1] + layer[-1], 0)
    odds: Floats = signal @ output[:-1, 0] + output[-1]
    return odds
