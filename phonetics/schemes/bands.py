"""Many poems as flat arrays with one row a line, so that all their pairs are scored at once."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from phonetics.verse.line import LineEnd

# A line is compared with this many after it. Rhymes further apart are joined only through others.
REACH = 12

_PAIRS_AT_ONCE = 8192

Floats = NDArray[np.float32]
# A band has a row for each line i, and in column d - 1 a value for the pair (i, i + d).
Band = Floats
Rows = NDArray[np.intp]
PoemEnds = Sequence[Sequence[LineEnd | None]]


class Layout:
    def __init__(self, poems: Sequence[PoemEnds]) -> None:
        stanzas = [stanza for poem in poems for stanza in poem]
        numbers: dict[LineEnd, int] = {}
        self.end = np.array(
            [numbers.setdefault(end, len(numbers)) if end else -1 for s in stanzas for end in s],
            np.intp,
        )
        self.ends = list(numbers)

        lengths = np.array([len(stanza) for stanza in stanzas], np.intp)
        self.stanza = np.repeat(np.arange(len(stanzas)), lengths)
        self.poem = np.repeat(np.arange(len(poems)), [len(poem) for poem in poems])[self.stanza]
        self.length = lengths[self.stanza]
        self.position = np.arange(len(self.end)) - (lengths.cumsum() - lengths)[self.stanza]

        spoken = (self.end >= 0)[:, None] & (ahead(self.end) >= 0)
        self.in_poem = spoken & (ahead(self.poem) == self.poem[:, None])
        self.in_stanza = spoken & (ahead(self.stanza) == self.stanza[:, None])


def ahead(values: Rows) -> Rows:
    """At [i, d - 1], the value of line i + d, or -1 past the last line."""
    padded = np.concatenate([values, np.full(REACH, -1, np.intp)])
    return padded.take(np.arange(len(values))[:, None] + np.arange(1, REACH + 1))


def pairs_in(mask: NDArray[np.bool_]) -> tuple[Rows, Rows]:
    """The earlier and the later line of each pair that a band of flags picks."""
    first, column = np.nonzero(mask)
    return first, first + column + 1


def pairs_in_parts(mask: NDArray[np.bool_]) -> Iterator[tuple[Rows, Rows]]:
    """The same, so few at a time that their features take little memory."""
    first, second = pairs_in(mask)
    for start in range(0, len(first), _PAIRS_AT_ONCE):
        yield first[start : start + _PAIRS_AT_ONCE], second[start : start + _PAIRS_AT_ONCE]


def chance(odds: Floats) -> Floats:
    """The probability that log odds stand for."""
    chances: Floats = (1 + np.tanh(odds / 2)) / 2
    return chances


def both_ways(band: Band) -> Band:
    """At [i, REACH + d], the value for lines i and i + d, where d may be negative."""
    full = np.zeros((len(band), 2 * REACH + 1), np.float32)
    full[:, REACH + 1 :] = band
    for distance in range(1, REACH + 1):
        full[distance:, REACH - distance] = band[:-distance, distance - 1]
    return full
