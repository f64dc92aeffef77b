"""Parrish's procedure word by word, as her paper tells it: the oracle for the fast one."""

from collections import Counter
from itertools import pairwise, product

import numpy as np
from sklearn.decomposition import PCA
from sklearn.feature_extraction import DictVectorizer
from sklearn.preprocessing import normalize

from phonetics.phones import FEATURES, unstressed


def properties(phones):
    marked = [{"beg"}, *(FEATURES[phone] for phone in unstressed(phones)), {"end"}]
    return Counter(
        bigram
        for order in (marked, marked[::-1])
        for first, second in pairwise(order)
        for bigram in product(first, second)
    )


def plain_vectors(readings):
    """The vectors of these readings, and how many features were kept."""
    counts = DictVectorizer(dtype=np.float32).fit_transform(map(properties, readings))
    kept = normalize(counts[:, counts.getnnz(axis=0) >= 2])
    pca = PCA(50, whiten=True, svd_solver="covariance_eigh")
    return pca.fit_transform(kept.toarray()), kept.shape[1]
