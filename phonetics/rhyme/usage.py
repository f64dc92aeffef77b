"""What poets have rhymed, counted by word and by ending."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from phonetics.lexicon import Rows
from phonetics.rhyme.vocabulary import Vocabulary, rhyme_word

# How often two words were rhymed, in either order.
PairCounts = Mapping[tuple[str, str], int]


class PairTable:
    """A sparse table of how often one thing was rhymed with another."""

    def __init__(self, left: Rows, right: Rows, counts: Rows | None = None) -> None:
        cells, places = np.unique(left << 32 | right, return_inverse=True)
        self._left, self._right = cells >> 32, cells & 0xFFFFFFFF
        self._counts = np.bincount(places, counts, len(cells)).astype(np.float64)

    def row(self, left: int) -> tuple[Rows, NDArray[np.float64]]:
        """All that was rhymed with this, and how often."""
        start, stop = self._left.searchsorted((left, left + 1))
        return self._right[start:stop], self._counts[start:stop]

    def look_up(self, left: int, right: Rows) -> NDArray[np.float64]:
        partners, counts = self.row(left)
        if not len(partners):
            return np.zeros(len(right))
        places = partners[:-1].searchsorted(right)
        return np.where(partners[places] == right, counts[places], 0.0)


class Usage:
    """Except in `words` and `uses`, a pair of words counts once, however often it was rhymed."""

    def __init__(self, vocabulary: Vocabulary, counts: PairCounts) -> None:
        row_of = vocabulary.row_of
        pairs = ((rhyme_word(a), rhyme_word(b), count) for (a, b), count in counts.items())
        known = [
            (row_of[a], row_of[b], count)
            for a, b, count in pairs
            if a != b and a in row_of and b in row_of
        ]
        first, second, times = np.array(known, np.intp).reshape(-1, 3).T
        a, b = np.append(first, second), np.append(second, first)
        times = np.tile(times, 2)
        self.words = PairTable(a, b, times)
        self.uses = np.bincount(a, times, len(vocabulary))[vocabulary.word_of]

        a, b = np.divmod(np.unique(a * len(vocabulary) + b), len(vocabulary))
        self.size = len(a)
        self.partners = np.bincount(a, minlength=len(vocabulary))[vocabulary.word_of]
        endings, syllables = vocabulary.by_ending.of_row, vocabulary.by_last_syllable.of_row
        vowels = vocabulary.by_vowel.of_row
        self.word_to_ending = PairTable(a, endings[b])
        self.ending_to_word = PairTable(endings[a], b)
        self.endings = PairTable(endings[a], endings[b])
        self.syllables = PairTable(syllables[a], syllables[b])
        spellings = vocabulary.spelled_endings
        self.spellings = PairTable(spellings[a], spellings[b])
        unlike = endings[a] != endings[b]
        self.vowels = PairTable(vowels[a][unlike], vowels[b][unlike])
        self.ending_totals = np.bincount(endings[a], minlength=len(vocabulary.by_ending) + 1)
        self.syllable_totals = np.bincount(
            syllables[a], minlength=len(vocabulary.by_last_syllable) + 1
        )
