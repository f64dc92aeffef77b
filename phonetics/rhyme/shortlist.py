"""Choose, from the whole vocabulary, the few hundred words that are worth scoring."""

from collections.abc import Collection, Sequence
from functools import cached_property
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from phonetics.filters import NO_FILTERS, Filters
from phonetics.lexicon import Rows
from phonetics.rhyme.endings import Ending
from phonetics.rhyme.heuristics import distances, usefulness
from phonetics.rhyme.kinds import Kind, rhyme_between
from phonetics.rhyme.usage import Usage
from phonetics.rhyme.vocabulary import Vocabulary
from phonetics.verse.line import LineEnd

_APART = ("consonant", "none")
_EASY_WORDS = 600


class Shortlist:
    def __init__(self, vocabulary: Vocabulary, usage: Usage) -> None:
        self.vocabulary, self.usage = vocabulary, usage
        # A rough guess at each row's score, whatever it is to rhyme with. Ties go to the more
        # familiar word: numpy would break them differently on different processors.
        promise = usefulness(vocabulary) + np.log1p(usage.partners)
        self.promise = promise - np.linspace(0, 1e-4, len(promise))

    def for_kinds(
        self, word: str, end: Ending, limit: int, kinds: Collection[Kind], filters: Filters
    ) -> Rows:
        """The most promising rows for each kind. A few will turn out to be of another kind."""
        vocabulary, enough = self.vocabulary, max(limit, 30) + (500 if filters.rare else 30)
        own_ending = vocabulary.by_ending.number(end)

        def others(rows: Rows) -> Rows:
            return vocabulary.keep(rows[vocabulary.by_ending.of_row[rows] != own_ending], filters)

        precedents = np.append(
            self.usage.words.row(vocabulary.row_of.get(word, -1))[0],
            self.best(self.usage.ending_to_word.row(own_ending)[0], 2 * enough),
        )
        pools = [vocabulary.keep(vocabulary.rows_of(precedents), filters)]
        if "perfect" in kinds or "identical" in kinds:
            rows = vocabulary.keep(vocabulary.by_ending.rows(end), filters)
            pools.append(self.best(rows, 2 * enough) if "perfect" in kinds else rows)
        if "near" in kinds or "assonant" in kinds:
            rows = self.best(others(vocabulary.by_vowel.rows(end)), 20 * enough)
            distance = distances(vocabulary, end, rows)
            if "near" in kinds:
                twins = others(vocabulary.by_ending.rows(end.twin))
                pools.append(self.best(twins, enough))
                near = distance <= 1
                pools.append(self.best(rows[near], enough, 4 * distance[near]))
                pools.append(self.best(others(vocabulary.by_last_syllable.rows(end)), enough))
            if "assonant" in kinds:
                far = distance > 1
                pools.append(self.best(rows[far], enough, 4 * distance[far]))
        if "consonant" in kinds and end.consonants:
            pools.append(self.best(others(vocabulary.by_consonants.rows(end)), enough))
        return np.unique(np.concatenate(pools))

    def best(self, rows: Rows, count: int, penalty: NDArray[np.float64] | float = 0) -> Rows:
        if len(rows) <= count:
            return rows
        return np.sort(rows[np.argpartition(penalty - self.promise[rows], count)[:count]])

    def openers(
        self, taken: Sequence[LineEnd | None], count: int, seed: Sequence[int]
    ) -> list[str]:
        """Words with many rhymes, each with an ending of its own, that rhyme with no taken word."""
        vocabulary, endings = self.vocabulary, self.vocabulary.by_ending.of_row
        words = np.random.default_rng(seed).permutation(self._easy_words)
        words = words[np.sort(np.unique(endings[words], return_index=True)[1])]
        fresh = (
            vocabulary.words[word]
            for word in words
            if all(rhyme_between(other, vocabulary.end_of(word)) in _APART for other in taken)
        )
        return list(islice(fresh, count))

    @cached_property
    def _easy_words(self) -> Rows:
        vocabulary, endings = self.vocabulary, self.vocabulary.by_ending.of_row
        rows = vocabulary.keep(np.flatnonzero(~vocabulary.is_variant), NO_FILTERS)
        common_rhymes = np.bincount(endings, vocabulary.familiarity >= 3.5)[endings[rows]]
        return self.best(rows, _EASY_WORDS, -np.log1p(np.minimum(common_rhymes, 8)))
