"""Count which words follow which, in gzipped files of the Gutenberg Poetry Corpus's format."""

import gzip
import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise
from pathlib import Path

import numpy as np

from phonetics.similarity.collocations import COUNTS_FILE, LEAST_COUNT, STEPS

_VOCABULARY = 12_000


def main(first: Path, *others: Path) -> None:
    count(_lines([first, *others]))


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
        if seen >= LEAST_COUNT and first in ids and second in ids
    )
    places, times = np.array(kept).T
    np.savez_compressed(
        path,
        words=np.frombuffer(" ".join(words).encode(), np.uint8),
        counts=np.array([counts[word] for word in words], np.uint32),
        strides=np.diff(places, prepend=0).astype(np.uint32),
        steps=np.round(np.log2(times) * STEPS).astype(np.uint8),
    )


def _lines(paths: Iterable[Path]) -> Iterator[str]:
    for path in paths:
        with gzip.open(path, "rt", encoding="utf-8") as records:
            yield from (json.loads(record)["s"] for record in records)
