"""Narrow a list of words by syllables, stress and spelling."""

import fnmatch
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from itertools import takewhile

import numpy as np
from numpy.typing import NDArray

from phonetics.errors import InputError
from phonetics.lexicon import Lexicon, Rows

MAX_PATTERN = 40

# A secondary stress can be sung either way: "yesterday" fits 100 and 101.
_STRESS_MARKS = {"1": "[12]", "/": "[12]", "0": "[02]", "x": "[02]", "2": "2", "?": "?", "*": "*"}
_SPELLING_MARKS = {"[": "[[]", "@": "[aeiouy]", "#": "[b-df-hj-np-tv-xz]", "’": "'"}


@dataclass(frozen=True, slots=True)
class Filters:
    syllables: int | None = None
    stress: str = ""  # a mark a syllable: 1 or / strong, 0 or x weak, ? either, * any run
    spelling: str = ""  # * any run of letters, ? one letter, @ a vowel, # a consonant
    rare: bool = False  # rank rare words and names with the rest; this hides nothing
    offensive: bool = False  # show slurs and obscenities

    def __post_init__(self) -> None:
        if self.syllables is not None and not 1 <= self.syllables <= MAX_PATTERN:
            raise InputError(f"The number of syllables must be from 1 to {MAX_PATTERN}.")
        if max(len(self.stress), len(self.spelling)) > MAX_PATTERN:
            raise InputError(f"A pattern can have at most {MAX_PATTERN} characters.")
        if not set(self.stress.lower()) <= {*_STRESS_MARKS, " "}:
            raise InputError(
                "Write a stress pattern with 1 for a strong syllable, 0 for a weak one "
                "and ? for either: 010 fits “tomorrow”."
            )

    @property
    def narrow(self) -> bool:
        """Whether so few words may pass that a search must look among those alone."""
        return bool(self.syllables or self.stress or self.spelling)

    def fits_stress(self, patterns: list[str]) -> NDArray[np.bool_]:
        """Which patterns of stress digits have the wanted length and shape."""
        match = _matcher("".join(self._stress_globs))
        return np.array(
            [self.syllables in (None, len(each)) and bool(match(each)) for each in patterns], bool
        )

    def begins_stress(self, patterns: list[str]) -> NDArray[np.bool_]:
        """Which patterns might still fit once more syllables follow."""
        globs = self._stress_globs
        fixed = list(takewhile(lambda glob: glob != "*", globs))
        rest = "*" if "*" in globs else ""
        return np.array(
            [
                len(each) <= (self.syllables or len(each))
                and bool(_matcher("".join(fixed[: len(each)]) + rest)(each))
                for each in patterns
            ],
            bool,
        )

    @property
    def _stress_globs(self) -> list[str]:
        return [_STRESS_MARKS[mark] for mark in self.stress.lower().replace(" ", "") or "*"]

    def fits_spelling(self, words: list[str]) -> NDArray[np.bool_]:
        glob = "".join(_SPELLING_MARKS.get(mark, mark) for mark in self.spelling.lower()) or "*"
        return np.fromiter(map(bool, map(_matcher(glob), words)), bool, len(words))

    def keep(self, lexicon: Lexicon, rows: Rows | None = None) -> Rows:
        """Those of the rows that pass, in their order. Without rows, all that pass."""
        if rows is None:
            rows = np.arange(len(lexicon))
        if not self.offensive:
            rows = rows[~lexicon.is_offensive[rows]]
        if self.syllables or self.stress:
            patterns, ids = lexicon.stress_patterns
            rows = rows[self.fits_stress(patterns)[ids[rows]]]
        if self.spelling:
            rows = rows[self.fits_spelling([lexicon.words[row] for row in rows.tolist()])]
        return rows


NO_FILTERS = Filters()


@lru_cache(maxsize=256)
def _matcher(glob: str) -> Callable[[str], object]:
    return re.compile(fnmatch.translate(glob)).match
