"""Parrish's (2017) interleaved bigrams of phonetic features.

A sound's feature bigrams follow from its pairs of phones, so only those pairs are counted, and
one matrix turns them into features.
"""

from collections.abc import Sequence
from itertools import pairwise, product

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from phonetics.phones import FEATURES, PHONE_CODES, Phones, Sound, unstressed
from phonetics.spaces.tallies import KINDS, run_together, tally

DIMENSIONS = 50
# The paper does not say so, but its results depend on whitening the components,
WHITENING = 0.5
# and on dropping the features that fewer entries than this have.
FEWEST_ENTRIES = 2

# What Kirshenbaum's abbreviations stand for.
GLOSSARY = {
    "beg": "beginning", "end": "end", "vwl": "vowel", "vcd": "voiced", "vls": "voiceless",
    "blb": "bilabial", "lbd": "labiodental", "dnt": "dental", "alv": "alveolar",
    "pla": "palato-alveolar", "pal": "palatal", "vel": "velar", "lbv": "labiovelar",
    "glt": "glottal", "stp": "stop", "frc": "fricative", "nas": "nasal", "apr": "approximant",
    "lat": "lateral", "hgh": "high", "smh": "semi-high", "umd": "upper-mid", "mid": "mid",
    "lmd": "lower-mid", "low": "low", "fnt": "front", "cnt": "centre", "bck": "back",
    "rnd": "rounded", "unr": "unrounded", "rzd": "r-coloured",
}  # fmt: skip

_MARKED = {"BEG": frozenset({"beg"}), **FEATURES, "END": frozenset({"end"})}
_NAMES = sorted(frozenset().union(*_MARKED.values()))
_FIRSTS, _SECONDS = np.triu_indices(len(_NAMES))


def feature_bigrams(phones: Phones) -> list[tuple[str, str, list[tuple[str, str]]]]:
    """Each pair of phones with its bigrams, as in the paper's figure 1.

    >>> feature_bigrams(("R", "IH1", "NG"))[0]
    ('BEG', 'R', [('beg', 'alv'), ('beg', 'apr')])
    """
    return [
        (first, second, list(product(sorted(_MARKED[first]), sorted(_MARKED[second]))))
        for first, second in pairwise(["BEG", *unstressed(phones), "END"])
    ]


def count(sounds: Sequence[Sound]) -> csr_array:
    """How often each sound has each pair of adjacent phones."""
    codes, edges = run_together(sounds)
    kinds = PHONE_CODES[codes]
    pairs = (kinds[:-1] * KINDS + kinds[1:])[:, None]
    return tally(pairs, np.ones(pairs.shape, np.float32), edges, KINDS**2)


def features(counts: csr_array) -> NDArray[np.float32]:
    """What each pair of phones adds to each feature that these sounds have.

    The reversed pass makes (a, b) and (b, a) always equal. One column times √2 stands for both,
    which halves the work and changes no length or angle.
    """
    bigrams = _bigrams()
    scale = np.where(_FIRSTS == _SECONDS, 1, np.sqrt(2)).astype(np.float32)
    return np.ascontiguousarray((bigrams * scale)[:, _shared(counts, bigrams)])


def feature_count(sounds: Sequence[Sound]) -> int:
    """How many features the sounds have, counting (a, b) and (b, a) apart as the paper does."""
    return int(np.where(_FIRSTS == _SECONDS, 1, 2)[_shared(count(sounds), _bigrams())].sum())


def _bigrams() -> NDArray[np.float32]:
    has = np.array([[name in each for name in _NAMES] for each in _MARKED.values()], np.float32)
    # An edge is BEG where it comes first in a pair, and END where it comes second.
    forward = np.kron(has[:-1], np.roll(has[1:], 1, axis=0)).reshape(-1, len(_NAMES), len(_NAMES))
    return forward[:, _FIRSTS, _SECONDS] + forward[:, _SECONDS, _FIRSTS]


def _shared(counts: csr_array, bigrams: NDArray[np.float32]) -> NDArray[np.bool_]:
    # The first few sounds that have each pair are enough to tell, and are far fewer than all.
    by_pair = counts.tocsc()
    by_pair.sum_duplicates()
    witnesses = [by_pair.indices[start:][:FEWEST_ENTRIES] for start in by_pair.indptr[:-1]]
    entries = (counts[np.unique(np.concatenate(witnesses))] @ bigrams > 0).sum(axis=0)
    return np.asarray(entries >= FEWEST_ENTRIES)
