"""Rhymes made of two words: `door hinge` for `orange`, `show it` for `poet`.

The ending is cut in two. The first word rhymes with what comes before the cut, and the
second, said lightly, sounds like what comes after.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from phonetics.filters import Filters
from phonetics.lexicon import Rows
from phonetics.phones import Phones, pack, pad, unpack, without_first_h
from phonetics.rhyme.endings import Ending, ending, ending_from, levelled
from phonetics.rhyme.heuristics import Scores
from phonetics.rhyme.ranking import Query, Rhymer
from phonetics.rhyme.tails import tail_distances
from phonetics.similarity.collocations import BREAK, Collocations

_FIRST_WORDS, _SECOND_WORDS = 40, 25  # for each cut
_LONGEST_TAIL = 8
_FURTHEST = 0.85  # a word's distance from its part

# What a pair gains and loses, in the log odds of the ranking.
_DISTANCE = 5.0
_AFFINITY = 1.2
_CAN_END = 1.2
_PROMISE = 0.35
_FIRST_AGAIN, _SECOND_AGAIN = 1.0, 0.3  # for each better pair with the same word


@dataclass(frozen=True, slots=True)
class Mosaic:
    text: str
    phones: Phones


class MosaicMaker:
    def __init__(self, rhymer: Rhymer) -> None:
        self._rhymer, self._collocations = rhymer, Collocations()
        vocabulary = rhymer.vocabulary
        self._is_plain = vocabulary.is_everyday & ~vocabulary.is_variant
        # `her` and `it` go lightly by themselves, while `hinge` must be made to.
        self._effort = 0.15 * np.clip(6 - vocabulary.zipf, 0, 2)
        self._seconds = np.flatnonzero(self._is_plain & (vocabulary.syllables <= 2))
        self._light = pad([pack(_lightly(unpack(vocabulary.readings[r]))) for r in self._seconds])

    def mosaics(self, query: Query, limit: int, offensive: bool = False) -> list[Mosaic]:
        ends = [ending(phones) for phones in query.distinct_readings()]
        end = next((each for each in ends if each.weak and len(each.tail) <= _LONGEST_TAIL), None)
        if end is None:
            return []
        last_vowel = len(end.tail) - len(end.coda) - 1
        cuts = [
            self._pairs(end, cut, Filters(offensive=offensive)) for cut in range(last_vowel + 1)
        ]
        firsts, seconds, scores = map(np.concatenate, zip(*cuts, strict=True))
        vocabulary = self._rhymer.vocabulary
        own = vocabulary.row_of.get(query.word, -1)
        scores[(firsts == own) | (firsts == seconds)] = -np.inf
        found: list[Mosaic] = []
        while len(found) < limit and len(scores) and np.isfinite(scores[best := scores.argmax()]):
            first, second = firsts[best], seconds[best]
            scores -= _FIRST_AGAIN * (firsts == first) + _SECOND_AGAIN * (seconds == second)
            scores[(firsts == first) & (seconds == second)] = -np.inf
            text = f"{vocabulary.words[first]} {vocabulary.words[second]}"
            phones = unpack(vocabulary.readings[first] + vocabulary.readings[second])
            if not (second == own and query.readings[0][-len(phones) :] == phones):  # the query
                found.append(Mosaic(text, phones))
        return found

    def _pairs(self, end: Ending, cut: int, filters: Filters) -> tuple[Rows, Rows, Scores]:
        vocabulary, promise = self._rhymer.vocabulary, self._rhymer.shortlist.promise
        firsts = vocabulary.by_vowel.rows(end)
        firsts = vocabulary.keep(firsts[self._is_plain[firsts]], filters)
        ids = vocabulary.ending_of[firsts]
        before_cut = tail_distances(
            end.tail[:cut], vocabulary.tails[ids], vocabulary.tail_lengths[ids]
        )
        firsts, first_scores = _best(firsts, _PROMISE * promise[firsts], before_cut, _FIRST_WORDS)

        after_cut = tail_distances(end.tail[cut:], *self._light)
        seconds, second_scores = _best(
            self._seconds, -_DISTANCE * self._effort[self._seconds], after_cut, _SECOND_WORDS
        )
        is_shown = np.isin(seconds, vocabulary.keep(seconds, filters))
        seconds, second_scores = seconds[is_shown], second_scores[is_shown]

        affinity = self._collocations.affinity
        before, after = (
            self._collocations.ids(vocabulary.words[row] for row in rows)
            for rows in (firsts, seconds)
        )
        scores = (
            _AFFINITY * affinity(before[:, None], after)
            + first_scores[:, None]
            + _CAN_END * np.minimum(affinity(after, np.array(BREAK)), 0)
            + second_scores
        )
        return firsts.repeat(len(seconds)), np.tile(seconds, len(firsts)), scores.ravel()


def _best(
    rows: Rows, worth: Scores, distance: NDArray[np.float32], count: int
) -> tuple[Rows, Scores]:
    scores = worth - _DISTANCE * distance
    order = np.argsort(-scores, kind="stable")
    best = order[distance[order] <= _FURTHEST][:count]
    return rows[best], scores[best]


def _lightly(phones: Phones) -> Phones:
    """A word as a tail: with no stress, and without its H, as in `kill her`."""
    phones = levelled(without_first_h(phones))
    # The IH of `hinge` passes for a schwa, but not that of `here`.
    steps = zip(phones, (*phones[1:], ""), strict=True)
    phones = tuple("IY1" if (phone, after) == ("IH1", "R") else phone for phone, after in steps)
    return ending_from(("AH1", *phones), 0).tail
