"""Share a word's phones out among its letters: none, one or two to each."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from phonetics.phones import PHONE_CODES, SYMBOLS, Phones, pack, pad

LETTERS = "'abcdefghijklmnopqrstuvwxyz"
# A letter's two codes, multiplied by this, make one number.
AS_NUMBER = np.array([len(SYMBOLS), 1])

Codes = NDArray[np.intp]
Floats = NDArray[np.float32]


def by_length(spellings: Sequence[str]) -> list[list[int]]:
    """Indices of the spellings, grouped so that no batch needs padding."""
    groups = defaultdict(list)
    for at, spelling in enumerate(spellings):
        groups[len(spelling)].append(at)
    return list(groups.values())


def encode(spellings: Sequence[str]) -> Codes:
    return np.array([list(map(LETTERS.index, spelling)) for spelling in spellings], np.intp)


def fits(spelling: str, phones: Phones) -> bool:
    return 0 < len(phones) <= 2 * len(spelling)


def share_out(letters: Codes, readings: Sequence[Phones], odds: Floats) -> Codes:
    """Two symbol codes for each letter, by Viterbi's algorithm. Every reading must fit.

    `odds[letter, first, second]` is the log probability that a letter spells those phones.
    """
    symbols, lengths = pad([pack(reading) for reading in readings])
    symbols = np.pad(symbols, ((0, 0), (2, 0)))
    phones = PHONE_CODES[symbols]
    before, last = phones[:, :-1], phones[:, 1:]  # the two phones up to each position
    best = np.full(last.shape, -np.inf, np.float32)
    best[:, 0] = 0
    choices = []
    for letter in letters.T[:, :, None]:
        ways = np.full((3, *best.shape), -np.inf, np.float32)
        ways[0] = best + odds[letter, 0, 0]
        ways[1, :, 1:] = best[:, :-1] + odds[letter, last[:, 1:], 0]
        ways[2, :, 2:] = best[:, :-2] + odds[letter, before[:, 2:], last[:, 2:]]
        best = ways.max(axis=0)
        choices.append(ways.argmax(axis=0))
    rows = np.arange(len(letters))
    shares = np.zeros((*letters.shape, 2), np.intp)
    symbols = np.pad(symbols, ((0, 0), (0, 2)))
    for at in reversed(range(letters.shape[1])):
        taken = choices[at][rows, lengths]
        lengths = lengths - taken
        shares[:, at, 0] = symbols[rows, lengths + 2] * (taken > 0)
        shares[:, at, 1] = symbols[rows, lengths + 3] * (taken > 1)
    return shares
