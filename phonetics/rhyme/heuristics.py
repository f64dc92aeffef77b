"""A songwriter's judgement, set by rule, to balance what is learned from poets long dead.

Those poets seldom took `lady` for `baby`, and often took `be`. Scores here are log odds.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from phonetics.lexicon import Rows
from phonetics.rhyme.endings import Ending
from phonetics.rhyme.tails import tail_distances, tolerance
from phonetics.rhyme.vocabulary import Vocabulary
from phonetics.wordlists import NAME, UNLISTED

Scores = NDArray[np.float64]

EVERYDAY = -4.1  # the odds of a short, common word that rhymes perfectly


@dataclass(frozen=True, slots=True)
class EndingMatch:
    """How some rows' endings agree with a query's."""

    end: Ending
    ending: NDArray[np.bool_]
    twin: NDArray[np.bool_]
    vowel: NDArray[np.bool_]
    consonants: NDArray[np.bool_]
    last_syllable: NDArray[np.bool_]
    coda: NDArray[np.bool_]
    weak: Rows  # their weak syllables
    distance: Scores

    @classmethod
    def of(cls, vocabulary: Vocabulary, end: Ending, rows: Rows) -> "EndingMatch":
        return cls(
            end,
            vocabulary.by_ending.share(end, rows),
            vocabulary.by_ending.share(end.twin, rows),
            vocabulary.by_vowel.share(end, rows),
            vocabulary.by_consonants.share(end, rows),
            vocabulary.by_last_syllable.share(end, rows),
            vocabulary.by_coda.share(end, rows),
            vocabulary.weak_counts[vocabulary.ending_of[rows]],
            distances(vocabulary, end, rows),
        )

    def roughness(self) -> Scores:
        """0 for a perfect rhyme, 1 to 3 for a near one, and 5 or more for what is barely one."""
        ours = len(self.end.weak)
        by_vowel = (0.5 if ours else 1) + 2 * self.distance + 1.5 * (self.weak != ours)
        light = self.last_syllable & (self.weak != 1) & (ours != 1)
        otherwise = np.where(light, 3.5, np.where(self.consonants, 4.5, 7.0))
        return np.select([self.ending, self.twin, self.vowel], [0, 0.5, by_vowel], otherwise)

    def strain(self) -> Scores:
        """What to take from the poets' score for rhymes that move or drop a stress."""
        ours = len(self.end.weak)
        wrenched = (self.weak != ours) & ((self.weak == 1) | (ours == 1))
        near = self.vowel & (self.distance <= 1)
        other_vowel = (ours == 1) & ~self.vowel & ~self.twin
        return np.where(wrenched & ~near, 3.5, 0.0) + np.where(other_vowel, 1.5, 0.0)


def distances(vocabulary: Vocabulary, end: Ending, rows: Rows) -> Scores:
    """How far each row's tail is from this one, where 1 is the limit of a near rhyme."""
    ids = vocabulary.ending_of[rows]
    lengths = vocabulary.tail_lengths[ids]
    limits = tolerance(
        np.maximum(lengths, len(end.tail)), vocabulary.weak_counts[ids], len(end.weak)
    )
    return np.divide(tail_distances(end.tail, vocabulary.tails[ids], lengths), limits)


def usefulness(vocabulary: Vocabulary) -> Scores:
    """The odds that each row is wanted, were it a perfect rhyme."""
    # Past a point, a commoner word is only a duller one: few lines end in `and` or `was`.
    dullness = 2 * np.maximum(vocabulary.zipf - 5.7, 0)
    bulk = 0.5 * np.maximum(vocabulary.syllables - vocabulary.weak_counts[vocabulary.ending_of], 1)
    listed = np.clip((vocabulary.levels - 35.0) / 20, 0, 1)
    familiarity = np.minimum(vocabulary.familiarity, 4) - 4
    odds: Scores = EVERYDAY + 0.5 + familiarity - dullness - bulk - listed
    return odds - oddness(vocabulary)


def oddness(vocabulary: Vocabulary) -> Scores:
    """What to take from names, abbreviations, letters and old or wrong spellings."""
    last, before = vocabulary.last_letters[:, :2].T
    letter = (before == 0) & (last != ord("i"))
    unlisted = vocabulary.levels >= UNLISTED  # names included
    old = ~vocabulary.in_dictionary & (vocabulary.zipf < 2)
    name = vocabulary.levels == NAME
    spelling = np.where(before == ord("'"), 1.5, 2.5) * old
    odd: Scores = 1.0 * unlisted + 0.7 * name + spelling + 3.0 * letter
    return odd
