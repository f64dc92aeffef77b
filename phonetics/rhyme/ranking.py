"""The rhymes for a word or phrase, the most useful first."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from phonetics.errors import InputError
from phonetics.filters import NO_FILTERS, Filters
from phonetics.lexicon import COMMON, Rows, frequency
from phonetics.phones import Phones, stresses, syllable_count, unpack, weakened
from phonetics.reading.inflections import inflected_forms, possible_stems
from phonetics.rhyme.endings import Ending, ending
from phonetics.rhyme.features import describe
from phonetics.rhyme.heuristics import (
    EVERYDAY,
    EndingMatch,
    Scores,
    oddness,
    usefulness,
)
from phonetics.rhyme.kinds import KINDS, Kind, rhyme_between
from phonetics.rhyme.shortlist import Shortlist
from phonetics.rhyme.usage import PairCounts, Usage
from phonetics.rhyme.vocabulary import Vocabulary, rhyme_word
from phonetics.verse.line import LineEnd, SpokenLine, strong_forms
from phonetics.wordlists import UNLISTED

WEIGHTS = Path(__file__).with_name("ranking.npz")
RHYMING: tuple[Kind, ...] = KINDS[:-1]
_MODERN_ZIPF = 2  # once in ten million words


@dataclass(frozen=True, slots=True)
class Rhyme:
    word: str
    phones: Phones
    kind: Kind
    score: float  # 0 to 1
    zipf: float
    times_rhymed: int  # with the query's last word, by the corpus's poets
    is_obscure: bool  # a rare name, or a spelling that no word list has

    @property
    def syllables(self) -> int:
        return syllable_count(self.phones)


@dataclass(frozen=True, slots=True)
class Query:
    end: LineEnd
    readings: tuple[Phones, ...]  # the sounds to find rhymes for, the likeliest first

    @classmethod
    def of(cls, phrase: SpokenLine) -> "Query":
        """As one run of sounds, so that `door hinge` finds both `fringe` and `orange`."""
        end, last = _end_of(phrase), phrase.words[-1].phones
        readings = list(end.runs)
        if end.before and syllable_count(last) == 1:
            readings.append(end.after_the_rest(weakened(last)))
        if end.leaning:
            readings.append(end.leaning)
        return cls(end, tuple(readings))

    @classmethod
    def at_end_of(cls, line: SpokenLine) -> "Query":
        """By its last word or two, where the rest is not meant to rhyme."""
        end = replace(_end_of(line), before=())
        return cls(end, tuple(strong_forms(end.readings)))

    @property
    def word(self) -> str:
        return rhyme_word(self.end.key)

    def distinct_readings(self) -> list[Phones]:
        """One reading for each way in which the query can end."""
        distinct: dict[Ending, Phones] = {}
        for phones in self.readings:
            distinct.setdefault(ending(phones), phones)
        return list(distinct.values())


def _end_of(line: SpokenLine) -> LineEnd:
    if (end := line.end) is None:
        raise InputError("There is nothing there to rhyme with.")
    return end


class Candidates(NamedTuple):
    rows: Rows
    features: NDArray[np.float32]
    roughness: Scores
    strain: Scores


class Rhymer:
    def __init__(self, vocabulary: Vocabulary, counts: PairCounts | None = None) -> None:
        self.vocabulary = vocabulary
        self.usage = Usage(vocabulary, counts or {})
        self._usefulness, self._oddness = usefulness(vocabulary), oddness(vocabulary)
        self.shortlist = Shortlist(vocabulary, self.usage)

    def rhymes(
        self,
        query: Query,
        limit: int,
        kinds: Collection[Kind] = RHYMING,
        filters: Filters = NO_FILTERS,
        among: Collection[str] | None = None,
    ) -> list[Rhyme]:
        """The best words that make one of these kinds of rhyme, without the query's own.

        `among` narrows them to some of the words that poets have rhymed with it.
        """
        found = self.candidates(query, limit, kinds, filters)
        ranked = self._ranked(query, found.rows, self._scores(query, found, filters.rare))
        if filters.narrow:  # a word may pass in one reading, and rhyme best in another
            ranked = (rhyme for rhyme in ranked if filters.fits_stress([stresses(rhyme.phones)])[0])
        if among is not None:
            ranked = (rhyme for rhyme in ranked if rhyme.word in among)
        return list(islice((rhyme for rhyme in ranked if rhyme.kind in kinds), limit))

    def _scores(self, query: Query, found: Candidates, rare: bool) -> Scores:
        """The odds that a poet of the corpus would take each word, added to a songwriter's."""
        by_poets = score(found.features) - found.strain
        by_ear = (EVERYDAY if rare else self._usefulness[found.rows]) - found.roughness
        if not rare and self.is_modern(query.word):
            by_poets -= self._oddness[found.rows]
        # However often poets took `prove` for `love`, it must not come before `above`.
        by_poets = -np.logaddexp(-by_poets, 1 + 0.55 * np.minimum(found.roughness, 4.5))
        scores = np.logaddexp(by_poets, by_ear)
        # `girls` is a poor rhyme for `girl`, however close.
        forms = inflected_forms(query.word) | possible_stems(query.word)
        for word in {self.vocabulary.row_of.get(form, -1) for form in forms}:
            scores[self.vocabulary.word_of[found.rows] == word] -= 2
        return scores

    def candidates(
        self,
        query: Query,
        limit: int,
        kinds: Collection[Kind] = RHYMING,
        filters: Filters = NO_FILTERS,
    ) -> Candidates:
        """The words worth scoring, each in the reading that rhymes best."""
        vocabulary, by_reading = self.vocabulary, []
        for place, phones in enumerate(query.distinct_readings()):
            rows = self.shortlist.for_kinds(query.word, ending(phones), limit, kinds, filters)
            rows = rows[vocabulary.word_of[rows] != vocabulary.row_of.get(query.word, -1)]
            agreement = EndingMatch.of(vocabulary, ending(phones), rows)
            features = describe(
                vocabulary, self.usage, query.word, phones, place > 0, rows, agreement, filters.rare
            )
            by_reading.append((rows, features, agreement.roughness(), agreement.strain()))
        found = Candidates(*map(np.concatenate, zip(*by_reading, strict=True)))
        order = np.argsort(found.roughness, kind="stable")
        best = order[np.unique(vocabulary.word_of[found.rows[order]], return_index=True)[1]]
        return Candidates._make(column[best] for column in found)

    def same_consonants(
        self, query: Query, limit: int, filters: Filters = NO_FILTERS
    ) -> list[Rhyme]:
        """Words that differ from the query in their vowels alone: `simple` for `sample`."""
        vocabulary = self.vocabulary
        rows = vocabulary.keep(vocabulary.with_consonants_of(query.readings[0]), filters)
        rows = rows[np.unique(vocabulary.word_of[rows], return_index=True)[1]]
        ranked = self._ranked(query, rows, self._usefulness[rows])
        return list(islice((rhyme for rhyme in ranked if rhyme.kind != "identical"), limit))

    def is_modern(self, word: str) -> bool:
        """Whoever asks about `lov'd` or `selfe` has a use for old spellings."""
        row = self.vocabulary.row_of.get(word)
        if row is None:
            return frequency(word) >= 10 ** (_MODERN_ZIPF - 9) or word.startswith("/")
        return bool(self.vocabulary.in_dictionary[row] or self.vocabulary.zipf[row] >= _MODERN_ZIPF)

    def _ranked(self, query: Query, rows: Rows, scores: Scores) -> Iterator[Rhyme]:
        vocabulary = self.vocabulary
        order = np.argsort(-scores, kind="stable")
        rows, words = rows[order], vocabulary.word_of[rows[order]]
        times = self.usage.words.look_up(vocabulary.row_of.get(query.word, -1), words)
        chances = 1 / (1 + np.exp(-scores[order]))
        zipfs = vocabulary.zipf[rows]
        obscure = (vocabulary.levels[rows] >= UNLISTED) & (zipfs < COMMON)
        columns = (rows, words, chances, zipfs, times.astype(int), obscure)
        for row, word, *standing in zip(*(each.tolist() for each in columns), strict=True):
            end, phones = vocabulary.end_of(word), unpack(vocabulary.readings[row])
            kind = rhyme_between(query.end, end)
            if len(end.readings) > 1:
                phones = _reading_that_makes(kind, query, [phones, *end.readings])
            yield Rhyme(end.key, phones, kind, *standing)


def _reading_that_makes(kind: Kind, query: Query, readings: list[Phones]) -> Phones:
    return next(each for each in readings if rhyme_between(query.end, LineEnd("", (each,))) == kind)


def score(features: NDArray[np.float32]) -> NDArray[np.float32]:
    """The log odds that a poet takes each candidate, by a small network."""
    *hidden, (weights, bias) = _layers()
    for matrix, offsets in hidden:
        features = np.maximum(features @ matrix + offsets, 0)
    return (features @ weights + bias)[:, 0]


@cache
def _layers() -> list[tuple[NDArray[np.float32], NDArray[np.float32]]]:
    with np.load(WEIGHTS) as arrays:
        return [(arrays[f"weights{i}"], arrays[f"biases{i}"]) for i in range(len(arrays) // 2)]
