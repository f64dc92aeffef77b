"""The space for search: phones by identity and features, in near pairs and by position."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from phonetics.phones import FEATURES, PHONE_CODES, Sound
from phonetics.spaces.tallies import EDGE, KINDS, run_together, tally

DIMENSIONS = 128
WHITENING = 0.25
SAMPLE = 20_000  # more sounds than this slow the fit, and hardly move it

IDENTITY = 0.5  # the share of a phone's description that no other phone has
SKIP_WEIGHT = 0.5  # of a pair one phone apart, which survives an added or a lost phone
POSITION_WEIGHT = 1.0
BINS = 5

_PAIRS = KINDS**2
_WIDTH = _PAIRS + BINS * KINDS


def count(sounds: Sequence[Sound]) -> csr_array:
    """Each sound's near pairs of phones, and its single phones shared between two bins."""
    codes, edges = run_together(sounds)
    kinds = PHONE_CODES[codes]
    here, following = kinds[:-1], kinds[1:]
    after_that = np.concatenate([kinds[2:], kinds[:1]])

    spans = edges[1:] - edges[:-1]
    place = np.arange(len(here)) - edges[:-1].repeat(spans)
    position = place / spans.repeat(spans) * (BINS - 1)
    lower = position.astype(np.int32)
    is_phone = here != EDGE

    columns = np.empty((len(here), 4), np.int32)
    weights = np.empty((len(here), 4), np.float32)
    columns[:, 0] = here * KINDS + following
    weights[:, 0] = 1
    columns[:, 1] = here * KINDS + after_that
    weights[:, 1] = SKIP_WEIGHT * (following != EDGE)
    columns[:, 2] = _PAIRS + lower * KINDS + here
    weights[:, 2] = POSITION_WEIGHT * is_phone * (1 + lower - position)
    columns[:, 3] = columns[:, 2] + KINDS
    weights[:, 3] = POSITION_WEIGHT * is_phone * (position - lower)
    return tally(columns, weights, edges, _WIDTH)


def features() -> NDArray[np.float32]:
    """What each column of the counts adds to each feature."""
    phones = _descriptions()
    matrix = np.zeros((_WIDTH, _WIDTH), np.float32)
    matrix[:_PAIRS, :_PAIRS] = np.kron(phones, phones)
    matrix[_PAIRS:, _PAIRS:] = np.kron(np.eye(BINS), phones)
    return matrix


def _descriptions() -> NDArray[np.float64]:
    """A unit vector for the edge and each phone, whose products say how alike they are."""
    sets = [frozenset({"edge"}), *FEATURES.values()]
    overlap = np.array([[len(a & b) / (len(a) * len(b)) ** 0.5 for a in sets] for b in sets])
    likeness = IDENTITY * np.eye(KINDS) + (1 - IDENTITY) * overlap
    return np.linalg.cholesky(likeness).astype(np.float64)
