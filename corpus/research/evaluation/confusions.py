"""Pairs of words that people took for one another, in folds for cross-validation."""

import hashlib
from typing import NamedTuple

from corpus.research.datasets import table

FOLDS = 5


class Pair(NamedTuple):
    query: str
    target: str

    @property
    def fold(self) -> int:
        """All the pairs of one query are held out together."""
        return hashlib.sha256(self.query.encode()).digest()[1] % FOLDS


def read_pairs(name: str) -> list[Pair]:
    return [Pair(**row) for row in table(f"{name}.tsv")]


def seen_without(fold: int, pairs: list[Pair]) -> set[Pair]:
    """What may be learnt from when a fold is held out: not its pairs, either way round."""
    held_out = {pair for pair in pairs if pair.fold == fold}
    return {pair for pair in pairs if pair not in held_out and pair[::-1] not in held_out}
