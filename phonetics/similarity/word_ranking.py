"""Rank words by how like a query they sound, and by how readily they come to mind."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np

from phonetics.filters import Filters
from phonetics.lexicon import Lexicon, Rows, stress_pattern
from phonetics.phones import Sound, pack, pad
from phonetics.reading.inflections import inflected_forms
from phonetics.similarity.alignment import Padded, distances
from phonetics.similarity.edit_costs import Floats, Lean
from phonetics.similarity.weights import Weights

TRAITS = (
    "rarity",
    "rarity below Zipf 3",
    "grammar word",
    "name",
    "not in a small dictionary",
    "not in a middling dictionary",
    "second reading",
    "apostrophe",
    "single letter",
    "scrap of two letters",
    "inflected, though the query is not",
    "the query with an ending",
    "fewer syllables",
    "syllables more or fewer, past the first",
)
_INFLECTED, _OWN_FORM, _FEWER_SYLLABLES, _FAR_IN_SYLLABLES = range(-4, 0)
OWN_TRAITS = len(TRAITS) + _FEWER_SYLLABLES  # the first so many say nothing of the sound

_SCANNED = 25_000  # a wide search aligns this many of the most familiar words that pass the filters
_LONGEST_PART = 12
# CMUdict writes one sound in two ways: "tier" has the first, and "near" the second.
_BEFORE_R = pack(("IY1", "R")), pack(("IH1", "R"))


class WordRanker:
    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon

    def candidates(
        self, query: Sound, neighbours: Iterable[Sound], filters: Filters, wide: bool = False
    ) -> Rows:
        """The rows worth aligning: the query's neighbours in space, and the words inside it.

        Neighbours are like the query all round. A lean or a narrow filter asks for words that may
        be far from it, and so needs a `wide` search.
        """
        parts = {
            query[start:stop]
            for start in range(len(query))
            for stop in range(start + 2, min(start + _LONGEST_PART, len(query)) + 1)
        }
        rows = filters.keep(self.lexicon, self.lexicon.homophones({query, *parts, *neighbours}))
        if not wide:
            return np.sort(rows)
        familiar = filters.keep(self.lexicon)[:_SCANNED]
        return np.append(familiar, np.sort(rows[rows > familiar.max(initial=-1)]))

    def costs(
        self, query: Sound, word: str, rows: Rows, weights: Weights, lean: Lean, rare: bool
    ) -> Floats:
        """Lower is better. `word` is the query's last word, if it was given in letters."""
        matrix, lengths = self._padded
        query = query.replace(*_BEFORE_R)
        found = distances(query, (matrix[rows], lengths[rows]), weights.costs.leaning(lean))
        if rare:
            return found
        # The fitted pairs have no homophones, but a writer wants to be told of them.
        is_homophone = (found < 0.01) & ~self.lexicon.is_name[rows]
        obscurity = self.traits(query, word, rows) @ weights.traits
        obscurity[is_homophone] /= 2
        return found + obscurity

    def traits(self, query: Sound, word: str, rows: Rows) -> Floats:
        traits = self._traits[rows]
        if self._is_inflected(word):
            traits[:, _INFLECTED] = 0
        for form in inflected_forms(word):
            for row in self.lexicon.rows_of(form) if word else ():
                traits[rows == row, _OWN_FORM] = 1
        extra = self.lexicon.syllables[rows] - len(stress_pattern(query))
        traits[:, _FEWER_SYLLABLES] = extra < 0
        traits[:, _FAR_IN_SYLLABLES] = np.maximum(abs(extra) - 1, 0)
        return traits

    @cached_property
    def _padded(self) -> Padded:
        return pad([sound.replace(*_BEFORE_R) for sound in self.lexicon.readings])

    @cached_property
    def _traits(self) -> Floats:
        lexicon, zipf = self.lexicon, self.lexicon.zipf
        letters = np.fromiter(map(len, lexicon.words), int, len(lexicon))
        columns = [
            np.maximum(5.5 - zipf, 0),
            np.maximum(3 - zipf, 0),
            np.maximum(zipf - 6, 0),
            lexicon.is_name,
            lexicon.levels > 35,
            lexicon.levels > 50,
            lexicon.is_variant,
            ["'" in word for word in lexicon.words],
            letters == 1,
            (letters == 2) & (zipf < 5.75),  # "re" and "mr", but not "we" and "on"
            [word.endswith(("s", "ed")) and self._is_inflected(word) for word in lexicon.words],
            *np.zeros((3, len(lexicon))),  # these depend on the query
        ]
        return np.ascontiguousarray(np.array(columns, np.float32).T)

    @cached_property
    def _stems(self) -> set[str]:
        rows = np.flatnonzero(self.lexicon.levels <= 50).tolist()
        return {word for word in map(self.lexicon.words.__getitem__, rows) if len(word) > 2}

    def _is_inflected(self, word: str) -> bool:
        if word.endswith(("ies", "ied")) and word[:-3] + "y" in self._stems:
            return True
        if word.endswith("s") and not word.endswith("ss"):
            return word[:-1] in self._stems or (word[-2:] == "es" and word[:-2] in self._stems)
        undoubled = word[:-3] if word[-3:-2] == word[-4:-3] else ""
        return word.endswith("ed") and not self._stems.isdisjoint((word[:-1], word[:-2], undoubled))
