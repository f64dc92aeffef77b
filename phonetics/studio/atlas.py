"""The dictionary as points in a sound space, searched exactly."""

import re
from collections.abc import Collection, Sequence

import numpy as np
from numpy.typing import NDArray

from phonetics.filters import Filters
from phonetics.lexicon import Lexicon, Rows, WordMatch
from phonetics.phones import STRESS_ASIDE, Phones, Sound, pack, unpack
from phonetics.reading.inflections import inflected_forms
from phonetics.spaces import Space, Vectors

# No "a.m." or "x-ray", which would add punctuation to a tinted text; and no "p" among common words.
_ANY_WORD = re.compile(r"[a-z]+('[a-z]+)?")
_PLAIN_WORD = re.compile(r"[ai]|(?=.*[aeiouy])[a-z]{2,}")
# Not offensive enough to hide from a search, but nobody wants them put into a poem unasked.
_COARSE = re.compile(
    r"(pee|poo|poop|poopy|fart|crap|crappy|turd|puke|moron|boob|booby)(s|e?d|ing)?"
)
_BLOCK = 2048  # points compared at a time, so that their scores stay in the processor's cache


class WordVectors:
    """Some rows of the lexicon, and their vectors."""

    def __init__(self, rows: Rows, vectors: Vectors) -> None:
        self.rows = rows
        # The nearest point p to t has the greatest p·t − |p|²/2: one product, with this column.
        self._points = np.column_stack([vectors, -np.vecdot(vectors, vectors) / 2])
        self.vectors = self._points[:, :-1]

    def only(self, wanted: NDArray[np.bool_]) -> "WordVectors":
        return WordVectors(self.rows[wanted], self.vectors[wanted])

    def ranked(self, target: Vectors, count: int) -> NDArray[np.intp]:
        """The places of the points nearest to one target, the nearest first."""
        remoteness = self._points @ -np.append(target, np.float32(1))
        best = np.arange(len(remoteness))
        if count < len(best):
            best = np.argpartition(remoteness, count)[:count]
        return best[np.lexsort((best, remoteness[best]))]

    def nearest(self, targets: Vectors, without: Sequence[int] = ()) -> NDArray[np.intp]:
        """The place of the nearest point to each of many targets, but for some rows."""
        barred = np.flatnonzero(np.isin(self.rows, without))
        targets = np.column_stack([targets, np.ones(len(targets), np.float32)])
        each = np.arange(len(targets))
        places, scores = np.zeros(len(targets), np.intp), np.full(len(targets), -np.inf)
        for start in range(0, len(self.rows), _BLOCK):
            block = targets @ self._points[start : start + _BLOCK].T
            block[:, barred[(barred >= start) & (barred < start + _BLOCK)] - start] = -np.inf
            best = block.argmax(axis=1)
            better = block[each, best] > scores
            places[better], scores[better] = start + best[better], block[each, best][better]
        return places


class Atlas:
    """One word for each run of phones, the commonest, whatever its stresses."""

    def __init__(self, lexicon: Lexicon, space: Space) -> None:
        self.lexicon, self.space = lexicon, space
        self._word_vectors: dict[tuple[bool, int | None], WordVectors] = {}

    def word_vectors(self, rare: bool, syllables: int | None = None) -> WordVectors:
        """The common words, or with `rare` the whole dictionary. Neither has an offensive word."""
        if (rare, syllables) not in self._word_vectors:
            if syllables is None:
                choices = self._embed(rare)
            else:
                whole = self.word_vectors(rare)
                choices = whole.only(self.lexicon.syllables[whole.rows] == syllables)
            self._word_vectors[rare, syllables] = choices
        return self._word_vectors[rare, syllables]

    def _embed(self, rare: bool) -> WordVectors:
        lexicon = self.lexicon
        everyday = lexicon.is_everyday & ~lexicon.is_variant
        commonest: dict[Sound, int] = {}
        for row in Filters().keep(lexicon, None if rare else np.flatnonzero(everyday)).tolist():
            word = lexicon.words[row]
            if _ANY_WORD.fullmatch(word) if rare else _is_plain(word):
                commonest.setdefault(lexicon.readings[row].translate(STRESS_ASIDE), row)
        rows = list(commonest.values())
        return WordVectors(
            np.array(rows, np.intp), self.space.embed([lexicon.readings[r] for r in rows])
        )

    def forms_of(self, word: str) -> list[int]:
        """The rows of a word and of its plain inflections."""
        forms = sorted({word, *inflected_forms(word)})
        return [row for form in forms for row in self.lexicon.rows_of(form).tolist()]

    def embed(self, readings: Sequence[Phones]) -> Vectors:
        return self.space.embed([pack(phones) for phones in readings])

    def around(
        self,
        target: Vectors,
        limit: int,
        rare: bool,
        without_words: Collection[str] = (),
        without_readings: Collection[Phones] = (),
    ) -> list[WordMatch]:
        """The nearest words, each once, but for some words and all that sound as some readings."""
        choices = self.word_vectors(rare)
        words = set(without_words)
        sounds = {pack(phones).translate(STRESS_ASIDE) for phones in without_readings}
        matches = []
        # No word has more than four readings, so this many places are enough.
        for place in choices.ranked(target, 4 * (limit + len(words)) + len(sounds)):
            row = choices.rows[place]
            word, sound = self.lexicon.words[row], self.lexicon.readings[row]
            if word not in words and sound.translate(STRESS_ASIDE) not in sounds:
                words.add(word)
                # 1 at the very point, and about 0.14 as far off as two random words lie.
                score = np.exp(-np.mean((choices.vectors[place] - target) ** 2))
                matches.append(WordMatch(word, unpack(sound), round(float(score), 4)))
                if len(matches) == limit:
                    break
        return matches


def _is_plain(word: str) -> bool:
    return bool(_PLAIN_WORD.fullmatch(word)) and not _COARSE.fullmatch(word)
