"""Count phones and their pairs for many sounds at once."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from phonetics.phones import PHONES, Sound

# Phones are numbered as in PHONE_CODES, and 0 is the edge of a sound.
EDGE = 0
KINDS = 1 + len(PHONES)


def run_together(sounds: Sequence[Sound]) -> tuple[NDArray[np.uint8], NDArray[np.intp]]:
    """The sounds' codes in one run, with an edge before each and after the last.

    Also where those edges are, so that sound i owns the places from edges[i] up to edges[i + 1].
    """
    codes = np.frombuffer(b"\0".join([b"", *sounds, b""]), np.uint8)
    return codes, np.flatnonzero(codes == EDGE)


def tally(
    columns: NDArray[np.int32], weights: NDArray[np.float32], edges: NDArray[np.intp], width: int
) -> csr_array:
    """One row a sound, from the same number of weighted columns at each place of the run."""
    starts = (edges * columns.shape[1]).astype(np.int32)
    return csr_array((weights.ravel(), columns.ravel(), starts), shape=(len(edges) - 1, width))
