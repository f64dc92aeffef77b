"""Lines' vectors in two bits a dimension, which one core scans by the million in milliseconds.

A scan gives a shortlist, and pgvector's exact distances rank it. An HNSW graph of lines is slower
to build and to search, and misses more: their neighbours are far, and all about equally far.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import ceil
from typing import Any

import faiss
import numpy as np
from numpy.typing import NDArray

from phonetics.spaces import Vectors

Keys = NDArray[np.int64]
Codes = NDArray[np.uint8]

_BITS = 4  # for each pair of dimensions
_SAMPLE = 4096
# A large corpus is divided into cells, of which a scan reads the nearest: enough for so many
# codes, and at least a quarter. Fewer would miss many neighbours.
_CELLS = 1024
_CODES_A_SCAN = 500_000
_LEAST_SHARE = 0.25


@dataclass(frozen=True)
class Codebook:
    """As float32: sixteen points for each pair of dimensions, then the cells' centres, if any."""

    dimensions: int
    points: bytes

    @classmethod
    def fit(cls, sample: Vectors, lines: int) -> "Codebook":
        """To some of the vectors of so many lines."""
        dimensions = sample.shape[1]
        quantizer = faiss.ProductQuantizer(dimensions, dimensions // 2, _BITS)
        quantizer.train(np.resize(sample, (_SAMPLE, dimensions)))  # repeats a few vectors
        points = faiss.vector_to_array(quantizer.centroids).tobytes()
        if lines > _CODES_A_SCAN and len(sample) >= _CELLS:
            cells = faiss.Kmeans(dimensions, _CELLS, niter=10, min_points_per_centroid=1)
            cells.train(sample)
            points += np.asarray(cells.centroids).tobytes()
        return cls(dimensions, points)

    @property
    def code_size(self) -> int:
        return int(self._quantizer().sa_code_size())

    def encode(self, vectors: Vectors) -> bytes:
        return bytes(self._quantizer().sa_encode(vectors))

    def scanner(self, keys: Keys, codes: Codes) -> "Scanner":
        quantizer = self._quantizer()
        quantizer.add_sa_codes(codes, np.arange(len(keys)))
        index = faiss.IndexIVFPQFastScan(quantizer)  # which packs a copy of the codes
        share = min(max(_CODES_A_SCAN / (len(keys) + 1), _LEAST_SHARE), 1)
        index.nprobe = ceil(share * index.nlist)
        return Scanner(keys, index)

    @cached_property
    def _cells(self) -> Any:
        centres = np.frombuffer(self.points, np.float32).reshape(-1, self.dimensions)[2**_BITS :]
        cells = faiss.IndexFlatL2(self.dimensions)
        cells.add(centres if len(centres) else np.zeros((1, self.dimensions), np.float32))
        return cells

    def _quantizer(self) -> Any:
        size = self.dimensions
        quantizer = faiss.IndexIVFPQ(self._cells, size, self._cells.ntotal, size // 2, _BITS)
        points = np.frombuffer(self.points, np.float32, size * 2**_BITS)
        faiss.copy_array_to_vector(points, quantizer.pq.centroids)
        quantizer.by_residual, quantizer.is_trained = False, True
        return quantizer


@dataclass(frozen=True, eq=False)
class Scanner:
    keys: Keys
    index: Any

    def scan(self, vector: Vectors, count: int) -> tuple[Vectors, Keys]:
        distances, rows = self.index.search(vector[None], min(count, len(self.keys) + 1))
        return distances[rows >= 0], self.keys[rows[rows >= 0]]


def shortlist(scanners: Sequence[Scanner], vector: Vectors, count: int) -> Keys:
    """The nearest keys of all that the scanners hold, the nearest first."""
    scans = (scanner.scan(vector, count) for scanner in scanners)
    distances, keys = map(np.concatenate, zip(*scans, strict=True))
    nearest: Keys = keys[distances.argsort(kind="stable")[:count]]
    return nearest
