"""Fit a sound space by principal components, and place sounds in it."""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from phonetics.phones import Sound
from phonetics.spaces import ear, paper

SpaceName = Literal["paper", "ear"]
Vectors = NDArray[np.float32]

DIMENSIONS: dict[SpaceName, int] = {"paper": paper.DIMENSIONS, "ear": ear.DIMENSIONS}
_COUNT = {"paper": paper.count, "ear": ear.count}
_BATCH = 2048
_TINY = 1e-9


@dataclass(frozen=True, eq=False)
class Space:
    """Euclidean distance serves both spaces. In `ear`, whose vectors have unit length, it ranks
    as the cosine does."""

    name: SpaceName
    ruler: Vectors  # a sound's counts are divided by the length of `counts @ ruler`
    projection: Vectors
    centre: Vectors

    def embed(self, sounds: Sequence[Sound]) -> Vectors:
        vectors = np.empty((len(sounds), len(self.centre)), np.float32)
        for start in range(0, len(sounds), _BATCH):
            counts = _COUNT[self.name](sounds[start : start + _BATCH])
            batch = counts @ self.projection / _lengths(counts @ self.ruler) - self.centre
            vectors[start : start + _BATCH] = (
                batch / _lengths(batch) if self.name == "ear" else batch
            )
        return vectors

    def to_bytes(self) -> bytes:
        saved = io.BytesIO()
        np.savez_compressed(saved, **vars(self))
        return saved.getvalue()

    @classmethod
    def from_bytes(cls, saved: bytes) -> "Space":
        with np.load(io.BytesIO(saved)) as arrays:
            return cls(
                arrays["name"].item(), arrays["ruler"], arrays["projection"], arrays["centre"]
            )


def fit(name: SpaceName, sounds: Sequence[Sound]) -> Space:
    """Any number of sounds will do. The dimensions that too few cannot fill stay zero."""
    if name == "paper":
        counts = paper.count(sounds)
        # The third step that the paper leaves out: each row of features has unit length.
        features = ruler = paper.features(counts)
        whitening = paper.WHITENING
    else:
        counts = ear.count(sounds[:: 1 + len(sounds) // ear.SAMPLE])
        # Counts become shares, so that a vector says how a sound differs from the average one.
        features, ruler = ear.features(), np.ones((counts.shape[1], 1), np.float32)
        whitening = ear.WHITENING

    mean, covariance = _moments(counts, ruler)
    axes, variances = _principal_axes(features.T @ covariance @ features, DIMENSIONS[name])
    scales = np.where(variances > _TINY + 1e-5 * variances[0], variances, np.inf) ** -whitening
    projection = (features @ axes * scales).astype(np.float32)
    return Space(name, ruler, projection, mean @ projection)


def _moments(counts: csr_array, ruler: Vectors) -> tuple[Vectors, Vectors]:
    """The mean and covariance of the scaled counts, which are never made dense."""
    rows, width = counts.shape
    lengths = [_lengths(counts[at : at + _BATCH] @ ruler) for at in range(0, rows, _BATCH)]
    if not lengths:
        return np.zeros(width, np.float32), np.zeros((width, width), np.float32)
    scaled = (counts * (1 / np.concatenate(lengths).astype(np.float64))).tocsr()
    mean = scaled.sum(axis=0) / rows
    scatter = (scaled.T @ scaled).toarray() - rows * np.outer(mean, mean)
    return mean.astype(np.float32), (scatter / max(rows - 1, 1)).astype(np.float32)


def _principal_axes(covariance: Vectors, dimensions: int) -> tuple[Vectors, Vectors]:
    axes = np.zeros((len(covariance), dimensions), np.float32)
    variances = np.zeros(dimensions, np.float32)
    if found := min(dimensions, len(covariance)):
        from sklearn.utils.extmath import randomized_svd  # too slow an import for a web process

        axes[:, :found], variances[:found], _ = randomized_svd(
            covariance, found, n_oversamples=50, n_iter=5, random_state=0
        )
    return axes, variances


def _lengths(rows: Vectors) -> Vectors:
    return np.sqrt(np.vecdot(rows, rows) + _TINY**2)[:, None]  # type: ignore[no-any-return]
