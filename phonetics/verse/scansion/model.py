"""The scanner's fitted weights: two small networks over syllables, and a taste in patterns."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from phonetics.verse.scansion.patterns import patterns_of

SHIPPED_WEIGHTS = Path(__file__).with_name("weights.npz")
REACH = 2  # how many syllables a network sees on each side

Floats = NDArray[np.float32]
Features = Sequence[tuple[str, ...]]  # of each syllable of a line


def encode(lines: Sequence[Features], rows: dict[str, int]) -> tuple[NDArray[np.intp], ...]:
    """Each syllable's features as rows of a table, and the syllables that it sees.

    Row 0 is an unknown feature, and syllable -1 is the silence around a line.
    """
    syllables = [features for line in lines for features in line]
    known = [rows.get(feature, 0) for features in syllables for feature in features]
    line_of = np.repeat(np.arange(len(lines)), [len(line) for line in lines])
    seen = np.arange(len(syllables))[:, None] + np.arange(-REACH, REACH + 1)
    padded = np.concatenate([line_of, np.full(REACH, -1)])
    seen[padded[seen] != line_of[:, None]] = -1
    return np.array(known, np.intp).reshape(len(syllables), -1), seen


@dataclass(frozen=True, eq=False)
class Network:
    rows: dict[str, int]
    embeddings: Floats  # a row for each feature; its last columns go straight to the outputs
    hidden: Floats  # this and the next have their biases as the last row
    output: Floats

    def run(self, lines: Sequence[Features]) -> Floats:
        """A row for each syllable, line after line."""
        outputs = self.output.shape[1]
        if not any(lines):
            return np.zeros((0, outputs), np.float32)
        known, seen = encode(lines, self.rows)
        summed = np.zeros((len(known) + 1, self.embeddings.shape[1]), np.float32)
        for column in known.T:
            summed[:-1] += self.embeddings[column]
        windows = summed[seen, :-outputs].reshape(len(known), -1)
        signal = np.maximum(windows @ self.hidden[:-1] + self.hidden[-1], 0)
        odds: Floats = signal @ self.output[:-1] + self.output[-1] + summed[:-1, -outputs:]
        return odds


@dataclass(frozen=True, eq=False)
class ScansionModel:
    beats: Network  # the log odds that a slot takes a beat, and that it goes unsaid
    styles: Floats  # by style and trait of a pattern
    speech: Network  # the log odds that a syllable is stressed, once the beats are known
    metrical: Floats  # for each sign that a poem has a metre, and then a bias
    _tastes: dict[int, Floats] = field(default_factory=dict)

    def taste(self, syllables: int) -> Floats:
        """How well each style likes each pattern of that length."""
        if syllables not in self._tastes:
            self._tastes[syllables] = self.styles @ patterns_of(syllables).traits
        return self._tastes[syllables]

    def save(self, path: Path) -> None:
        arrays = [self.styles, self.metrical]
        for network in (self.beats, self.speech):
            layers = (network.embeddings, network.hidden, network.output)
            arrays += [np.array(list(network.rows)), *(a.astype(np.float16) for a in layers)]
        np.savez_compressed(path, *arrays)


@cache
def shipped_model() -> ScansionModel:
    styles, metrical, *arrays = np.load(SHIPPED_WEIGHTS).values()
    networks = []
    for features, *layers in (arrays[:4], arrays[4:]):
        rows = {feature: row for row, feature in enumerate(features.tolist(), 1)}
        networks.append(Network(rows, *(layer.astype(np.float32) for layer in layers)))
    return ScansionModel(networks[0], styles, networks[1], metrical)
