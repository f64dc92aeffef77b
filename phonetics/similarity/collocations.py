"""Which words follow which, counted in public-domain verse.

`python -m phonetics.similarity.collocations FILE...` recounts them from gzipped JSON Lines in the
format of the Gutenberg Poetry Corpus.
"""

import gzip
import json
import re
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from phonetics.similarity.edit_costs import Floats

COUNTS_FILE = Path(__file__).with_name("collocations.npz")

BREAK, UNKNOWN = 0, 1  # the ids of a clause's edge, and of any word too rare to have its own
_VOCABULARY = 12_000
_LEAST_COUNT = 12
_SMOOTHING = 6.0
_STEPS = 4  # a pair's count is kept as its logarithm, in this many steps to a doubling


class Collocations:
    def __init__(self, path: Path = COUNTS_FILE) -> None:
        with np.load(path) as saved:
            words = saved["words"].tobytes().decode().split()
            self._counts = saved["counts"].astype(np.float32)
            self._pairs = saved["strides"].cumsum(dtype=np.int64)
            self._seen = 2 ** (saved["steps"].astype(np.float32) / _STEPS)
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
        unlisted = np.minimum(expected, _LEAST_COUNT) / 4
        seen = np.where(self._pairs[places] == pairs, self._seen[places], unlisted)
        return np.asarray(np.log((seen + _SMOOTHING) / (expected + _SMOOTHING)), np.float32)


def count(lines: Iterable[str], path: Path = COUNTS_FILE) -> None:
    pairs: Counter[tuple[str, str]] = Counter()
    for line in lines:
        tokens = re.findall(r"[a-z]+(?:'[a-z]+)?|[,.;:!?]", line.lower())
        pairs.update(pairwise([".", *(token if token[0] >= "a" else "." for token in tokens), "."]))
    del pairs[".", "."]
    counts: Counter[str] = Counter()
    for (first, _), seen in pairs.items():
        counts[first] += seen
    words = [".", "?", *(word for word, _ in counts.most_common(_VOCABULARY) if word != ".")]
    ids = {word: place for place, word in enumerate(words)}
    kept = sorted(
        (ids[first] * len(words) + ids[second], seen)
        for (first, second), seen in pairs.items()
        if seen >= _LEAST_COUNT and first in ids and second in ids
    )
    places, times = np.array(kept).T
    np.savez_compressed(
        path,
        words=np.frombuffer(" ".join(words).encode(), np.uint8),
        counts=np.array([counts[word] for word in words], np.uint32),
        strides=np.diff(places, prepend=0).astype(np.uint32),
        steps=np.round(np.log2(times) * _STEPS).astype(np.uint8),
    )


def _lines(paths: Iterable[str]) -> Iterator[str]:
    for path in paths:
        with gzip.open(path, "rt", encoding="utf-8") as records:
            yield from (json.loads(record)["s"] for record in records)


if __name__ == "__main__":
    count(_lines(sys.argv[1:]))
