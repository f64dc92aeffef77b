"""Lines' vectors in two bits a dimension, which one core scans by the million in milliseconds.

A scan gives a shortlist, and pgvector's exact distances rank it. An HNSW graph of lines is slower
to build and to search, and misses more: their neighbours are far, and all about equally far.
"""

from dataclasses import dataclass
from typing import Any

import faiss
import numpy as np
from numpy.typing import NDArray

from phonetics.spaces import Vectors

Keys = NDArray[np.int64]
Codes = NDArray[np.uint8]

_BITS = 4  # for each pair of dimensions
_SAMPLE = 4096


@dataclass(frozen=True)
class Codebook:
    """A product quantizer: sixteen points for each pair of dimensions, as float32."""

    points: bytes

    @classmethod
    def fit(cls, vectors: Vectors) -> "Codebook":
        quantizer = _quantizer(vectors.shape[1])
        quantizer.train(np.resize(vectors, (_SAMPLE, vectors.shape[1])))  # repeats a few vectors
        return cls(faiss.vector_to_array(quantizer.pq.centroids).tobytes())

    def encode(self, vectors: Vectors) -> bytes:
        return bytes(self._trained().sa_encode(vectors))

    def scanner(self, keys: Keys, codes: Codes) -> "Scanner":
        quantizer = self._trained()
        quantizer.add_sa_codes(codes)
        return Scanner(keys, faiss.IndexPQFastScan(quantizer))  # which packs a copy of the codes

    def _trained(self) -> Any:
        points = np.frombuffer(self.points, np.float32)
        quantizer = _quantizer(len(points) >> _BITS)
        faiss.copy_array_to_vector(points, quantizer.pq.centroids)
        quantizer.is_trained = True
        return quantizer


@dataclass(frozen=True, eq=False)
class Scanner:
    keys: Keys
    index: Any

    def shortlist(self, vector: Vectors, count: int) -> Keys:
        if count >= len(self.keys):
            return self.keys
        rows: NDArray[np.int64] = self.index.search(vector[None], count)[1][0]
        return self.keys[rows[rows >= 0]]


def code_size(dimensions: int) -> int:
    return int(_quantizer(dimensions).code_size)


def _quantizer(dimensions: int) -> Any:
    return faiss.IndexPQ(dimensions, dimensions // 2, _BITS)
