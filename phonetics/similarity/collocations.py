"""Which words follow which, counted in public-domain verse."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from phonetics.similarity.edit_costs import Floats

COUNTS_FILE = Path(__file__).with_name("collocations.npz")

BREAK, UNKNOWN = 0, 1  # the ids of a clause's edge, and of any word too rare to have its own
LEAST_COUNT = 12
_SMOOTHING = 6.0
_UNLISTED_SHARE = 0.25  # of its expected count, for a pair that was seen too seldom to be kept
STEPS = 4  # a pair's count is kept as its logarithm, in this many steps to a doubling


class Collocations:
    def __init__(self, path: Path = COUNTS_FILE) -> None:
        with np.load(path) as saved:
            words = saved["words"].tobytes().decode().split()
            self._counts = saved["counts"].astype(np.float32)
            self._pairs = saved["strides"].cumsum(dtype=np.int64)
            self._seen = 2 ** (saved["steps"].astype(np.float32) / STEPS)
        self._ids = {word: place for place, word in enumerate(words)}
        self._shares = self._counts / self._counts.sum()

    def ids(self, words: Iterable[str]) -> NDArray[np.intp]:
        return np.array([self._ids.get(word, UNKNOWN) for word in words], np.intp)

    def affinity(self, first: NDArray[np.intp], second: NDArray[np.intp]) -> Floats:
        """The log of how much more often than by chance one follows the other: high for "I am",
        low for "the of", and near nothing for words too rare to tell. Arrays broadcast."""
        pairs = first * len(self._ids) + second
        places = np.minimum(self._pairs.searchsorted(pairs), len(self._pairs) - 1)
        expected = self._counts[first] * self._shares[second]
        unlisted = np.minimum(expected, LEAST_COUNT) * _UNLISTED_SHARE
        seen = np.where(self._pairs[places] == pairs, self._seen[places], unlisted)
        return np.asarray(np.log((seen + _SMOOTHING) / (expected + _SMOOTHING)), np.float32)
