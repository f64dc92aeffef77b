"""Every reading of every word, as arrays, with how familiar each word is."""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import wordfreq
from numpy.typing import NDArray

from phonetics.dictionary import Dictionary
from phonetics.phones import SYMBOLS, Phones, Sound, pack, pad, stress_of
from phonetics.wordlists import NAME, UNLISTED, word_levels
from phonetics.wordlists.offence import is_offensive

Rows = NDArray[np.intp]

COMMON = 3.0  # the least familiarity of a common word
# The largest of SCOWL's lists that an everyday word may need. Larger ones add abbreviations and
# slang, and among short words, scraps such as `de` and `id`.
_EVERYDAY_LEVEL = 50
_EVERYDAY_LEVELS_BY_LENGTH = {2: 20, 3: 35}
_NAME_DISCOUNT = 1.5
_POSSESSIVE_DISCOUNT = 1.0
_LONGEST_COUNTED = 64  # characters

_CONSONANTS = bytes(code for code, symbol in enumerate(SYMBOLS) if not stress_of(symbol))
STRESS_DIGITS = "".join(stress_of(symbol) or " " for symbol in SYMBOLS).ljust(256).encode()


@dataclass(frozen=True, slots=True)
class WordMatch:
    word: str
    phones: Phones
    score: float  # from 0 to 1


def stress_pattern(sound: Sound) -> str:
    return sound.translate(STRESS_DIGITS, _CONSONANTS).decode()


class Lexicon:
    """A table with a row for each reading, the most familiar words first.

    `words`, `readings` and the arrays beside them are indexed by row. `sounds` lists the distinct
    readings in the same order, and `sound_ids` leads from a row to its place there.
    """

    def __init__(self, dictionary: Dictionary) -> None:
        spellings = list(dictionary)
        known_levels = word_levels()
        zipf = _zipf_frequencies(dictionary)
        levels = np.array([known_levels.get(word, UNLISTED) for word in spellings], np.uint8)
        possessive = np.array([word.endswith(("'s", "s'")) for word in spellings], bool)
        familiarity = zipf - _NAME_DISCOUNT * (levels == NAME) - _POSSESSIVE_DISCOUNT * possessive

        order = np.argsort(-familiarity, kind="stable")
        counts = np.fromiter(map(len, dictionary.values()), np.intp, len(spellings))
        owners = np.repeat(order, counts[order])
        self.words = [spellings[owner] for owner in owners.tolist()]
        packed = [pack(phones) for readings in dictionary.values() for phones in readings]
        ranks = np.argsort(np.repeat(np.argsort(order), counts), kind="stable")
        self.readings = [packed[rank] for rank in ranks.tolist()]

        self.zipf = zipf[owners]  # log10 of uses in a billion words; 0 if never seen
        self.familiarity = familiarity[owners]  # the same, but less for names and possessives
        self.levels = levels[owners]
        self.is_name = self.levels == NAME  # or an abbreviation
        self.is_offensive = np.array([is_offensive(word) for word in spellings], bool)[owners]
        self.is_variant = np.diff(owners, prepend=-1) == 0  # not its word's usual reading
        self.is_common = self.familiarity >= COMMON

        self.sound_id: dict[Sound, int] = {}
        ids = [self.sound_id.setdefault(sound, len(self.sound_id)) for sound in self.readings]
        self.sound_ids = np.array(ids, np.intp)
        self.sounds = list(self.sound_id)
        self._by_sound = np.argsort(self.sound_ids, kind="stable")
        self._sound_starts = np.append(0, np.bincount(self.sound_ids).cumsum())
        # The row of each sound's most familiar word.
        self.heads = self._by_sound[self._sound_starts[:-1]]
        self.is_common_sound = self.is_common[self.heads]

    def __len__(self) -> int:
        return len(self.words)

    @cached_property
    def padded(self) -> tuple[NDArray[np.uint8], NDArray[np.intp]]:
        """The readings as a matrix, and their lengths."""
        return pad(self.readings)

    @cached_property
    def stress_patterns(self) -> tuple[list[str], NDArray[np.intp]]:
        """The few hundred distinct patterns, such as "102", and each row's place among them."""
        places: dict[str, int] = {}
        ids = [places.setdefault(stress_pattern(sound), len(places)) for sound in self.readings]
        return list(places), np.array(ids, np.intp)

    @cached_property
    def syllables(self) -> NDArray[np.intp]:
        patterns, ids = self.stress_patterns
        return np.array([len(pattern) for pattern in patterns], np.intp)[ids]

    @cached_property
    def is_everyday(self) -> NDArray[np.bool_]:
        """Whether a word is plain enough to be put into a phrase or a poem unasked."""
        everyday: NDArray[np.bool_] = self.is_common.copy()
        for row in np.flatnonzero(everyday).tolist():
            word = self.words[row]
            most = _EVERYDAY_LEVELS_BY_LENGTH.get(len(word), _EVERYDAY_LEVEL)
            is_whole = word in ("a", "i") if len(word) == 1 else not word.endswith("'")
            everyday[row] = is_whole and self.levels[row] <= most
        return everyday

    @cached_property
    def _alphabetical(self) -> tuple[list[str], Rows]:
        rows = sorted(range(len(self)), key=self.words.__getitem__)
        return [self.words[row] for row in rows], np.array(rows, np.intp)

    def rows_of(self, word: str) -> Rows:
        """A word's readings, the usual one first; none if it is not here."""
        return self._between(word, word + "\0")

    def starting_with(self, prefix: str) -> Rows:
        return np.sort(self._between(prefix, prefix + "\U0010ffff"))

    def _between(self, first: str, beyond: str) -> Rows:
        words, rows = self._alphabetical
        return rows[bisect_left(words, first) : bisect_left(words, beyond)]

    def homophones(self, sounds: Iterable[Sound]) -> Rows:
        """The rows with these sounds: sound by sound, and within each the most familiar first."""
        ids = np.array([i for i in map(self.sound_id.get, sounds) if i is not None], np.intp)
        starts = self._sound_starts[ids]
        counts = self._sound_starts[ids + 1] - starts
        offsets = np.repeat(starts - counts.cumsum() + counts, counts)
        rows: Rows = self._by_sound.take(offsets + np.arange(len(offsets), dtype=np.intp))
        return rows


def frequency(word: str) -> float:
    """Any word's share of everyday English, from 0 to 1."""
    # wordfreq remembers the last 100,000 words that it was asked about, however long.
    return float(wordfreq.word_frequency(word, "en")) if len(word) <= _LONGEST_COUNTED else 0


def _zipf_frequencies(dictionary: Dictionary) -> NDArray[np.float64]:
    # Reading wordfreq's bins is many times faster than having it tokenize each word.
    known: dict[str, float] = {}
    for centibels, words in enumerate(wordfreq.get_frequency_list("en")):
        known.update(dict.fromkeys(words, 9 - centibels / 100))
    # It drops the apostrophe of "lovin'", but "kings'" must not take the count of "kings".
    return np.array(
        [
            known.get(word)
            or (0 if (bare := word.strip("'")) in dictionary else known.get(bare, 0))
            for word in dictionary
        ],
        np.float64,
    )
