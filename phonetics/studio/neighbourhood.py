"""Lay out a word's neighbours on a page: the nearer the closer in, and the alike side by side."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from phonetics.spaces import Vectors

_GRID = 6  # the spacing of the places where a label may stand
_LETTER_WIDTH = 0.56  # in ems, generous for lower-case letters


@dataclass(frozen=True, slots=True)
class Label:
    word: str
    x: int  # of its middle
    y: int
    size: int
    parent: int  # the label, nearer the centre, that it is most like


def lay_out(words: Sequence[str], vectors: Vectors, width: int, height: int) -> list[Label]:
    """The first word is the centre, and the rest come nearest first.

    No two labels overlap. The list ends at the first word for which no room is left.
    """
    middle = np.array([width, height]) / 2
    xs, ys = np.arange(0, width, _GRID), np.arange(0, height, _GRID)
    labels: list[Label] = []
    parents = [0] + [
        int(np.linalg.norm(vectors[:rank] - vectors[rank], axis=1).argmin())
        for rank in range(1, len(words))
    ]
    for rank, (word, angle) in enumerate(zip(words, _angles(vectors, parents), strict=True)):
        remoteness = (rank / len(words)) ** 0.5
        size = min(round(24 - 9 * remoteness) if rank else 34, int(width / len(word) * 1.5))
        half = _half_width(word, size)
        free = np.outer(
            abs(xs - middle[0]) < middle[0] - half, abs(ys - middle[1]) < middle[1] - size
        )
        for other in labels:
            across = half + _half_width(other.word, other.size) + 10
            free[_near(other.x, across), _near(other.y, 0.5 * (size + other.size) + 12)] = False
        if not free.any():
            break
        x, y = middle * (1 + 0.92 * remoteness * np.array([np.cos(angle), np.sin(angle)]))
        distances = np.where(free, np.add.outer((xs - x) ** 2, (ys - y) ** 2), np.inf)
        column, row = np.unravel_index(distances.argmin(), free.shape)
        labels.append(Label(word, int(xs[column]), int(ys[row]), size, parents[rank]))
    return labels


def _near(place: int, reach: float) -> slice:
    """The lines of the grid within reach of one of them."""
    steps = int(reach // _GRID)
    return slice(max(place // _GRID - steps, 0), place // _GRID + steps + 1)


def _half_width(word: str, size: int) -> float:
    return len(word) * size * _LETTER_WIDTH / 2


def _angles(vectors: Vectors, parents: list[int]) -> list[float]:
    """Each branch of the tree of parents takes a slice of the circle, so that few threads cross.

    Branches go round in the order of the plane in which the neighbours differ most.
    """
    if len(vectors) < 3:
        return [0.0] * len(vectors)
    plane = np.linalg.svd(vectors - vectors.mean(axis=0), full_matrices=False).U
    around = np.arctan2(plane[:, 1], plane[:, 0]).argsort().tolist()

    def branch(root: int) -> list[int]:
        twigs = [branch(child) for child in around if child and parents[child] == root]
        half = len(twigs) // 2
        return [*chain(*twigs[:half]), *([root] if root else []), *chain(*twigs[half:])]

    order = branch(0)
    return [0.0, *(2 * np.pi * np.argsort(order) / len(order))]
