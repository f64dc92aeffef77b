"""The words on offer as rhymes, grouped by the ways in which they end."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cached_property
from operator import attrgetter

import numpy as np
from numpy.typing import NDArray

from phonetics.dictionary import Dictionary
from phonetics.filters import Filters
from phonetics.lexicon import STRESS_DIGITS, Lexicon, Rows, stress_pattern
from phonetics.phones import (
    STRESS_ASIDE,
    SYMBOLS,
    Phones,
    Sound,
    pack,
    pad,
    stress_of,
    unpack,
)
from phonetics.pronouncer import Pronouncer
from phonetics.rhyme.endings import Ending, ending, find_ending
from phonetics.verse.line import LineEnd

_MOST_MISSING = 10_000  # each process pronounces them as it starts

_CONSONANT_FRAME = bytes(0 if stress_of(s) else code for code, s in enumerate(SYMBOLS)).ljust(256)


class Grouping:
    """Rows, grouped by something that their endings have in common."""

    def __init__(self, key: Callable[[Ending], Hashable], endings: list[Ending], ids: Rows) -> None:
        self._key = key
        self._numbers: dict[Hashable, int] = {}
        numbers = [self._numbers.setdefault(key(each), len(self._numbers)) for each in endings]
        self.of_row = np.array(numbers, np.intp)[ids]
        self._rows = np.argsort(self.of_row.astype(np.uint32), kind="stable")
        # One more group, which is empty, takes the endings that no word has.
        self._starts = np.append(0, np.bincount(self.of_row, minlength=len(self) + 1).cumsum())

    def __len__(self) -> int:
        return len(self._numbers)

    def number(self, end: Ending) -> int:
        return self._numbers.get(self._key(end), len(self))

    def share(self, end: Ending, rows: Rows) -> NDArray[np.bool_]:
        return np.equal(self.of_row[rows], self.number(end))

    def rows(self, end: Ending) -> Rows:
        number = self.number(end)
        return self._rows[self._starts[number] : self._starts[number + 1]]


class Vocabulary:
    """The lexicon's rows, followed by those of the words that it lacks and poets have rhymed."""

    def __init__(self, lexicon: Lexicon, more: Dictionary | None = None) -> None:
        self._parts = parts = [lexicon, Lexicon(more)] if more else [lexicon]
        self.words = [word for part in parts for word in part.words]
        self.readings = [sound for part in parts for sound in part.readings]
        self.zipf = np.concatenate([part.zipf for part in parts])
        self.familiarity = np.concatenate([part.familiarity for part in parts])
        self.levels = np.concatenate([part.levels for part in parts])
        self.is_variant = np.concatenate([part.is_variant for part in parts])
        self.is_everyday = np.concatenate([part.is_everyday for part in parts])
        self.syllables = np.concatenate([part.syllables for part in parts])
        self.in_dictionary = np.arange(len(self.words)) < len(lexicon)

        # A word goes by the row of its usual reading, which its other readings follow.
        firsts = np.flatnonzero(~self.is_variant)
        self.word_of = firsts[np.cumsum(~self.is_variant) - 1]
        self.row_of = {self.words[row]: row for row in firsts.tolist()}
        self._reading_counts = np.bincount(self.word_of, minlength=len(self.words))
        stressed = np.array([bool(stress_pattern(s).strip("0")) for s in self.readings], bool)
        self.is_weak_form = ~stressed & (np.bincount(self.word_of, stressed)[self.word_of] > 0)
        self.last_letters = last_letters(self.words)
        self.spelled_endings = spelled_endings(self.last_letters)
        self.last_phones = last_phones(self.readings)

        self.endings, self.ending_of = _distinct_endings(self.readings)
        self.tails, self.tail_lengths = pad([pack(each.tail) for each in self.endings])
        self.weak_counts = np.array([len(each.weak) for each in self.endings], np.intp)
        self.by_ending = self._group(attrgetter("vowel", "tail"))
        self.by_vowel = self._group(attrgetter("vowel"))
        self.by_consonants = self._group(lambda end: (end.consonants, len(end.weak)))
        self.by_last_syllable = self._group(attrgetter("last_vowel", "coda"))
        self.by_coda = self._group(attrgetter("coda"))

    def _group(self, key: Callable[[Ending], Hashable]) -> Grouping:
        return Grouping(key, self.endings, self.ending_of)

    def __len__(self) -> int:
        return len(self.words)

    def rows_of(self, words: Rows) -> Rows:
        """All the readings of these words."""
        counts = self._reading_counts[words]
        starts: Rows = np.repeat(words - counts.cumsum() + counts, counts)
        return starts + np.arange(len(starts))

    def end_of(self, word: int) -> LineEnd:
        """The end of a line that is just this word."""
        sounds = self.readings[word : word + self._reading_counts.item(word)]
        return LineEnd(self.words[word], tuple(map(unpack, sounds)))

    def ending_as(self, phones: Phones) -> list[str]:
        """Every word that rhymes perfectly or sounds the same, the most familiar first."""
        rows = self.by_ending.rows(ending(phones))
        return list(dict.fromkeys(self._spellings[rows].tolist()))

    @cached_property
    def _spellings(self) -> NDArray[np.object_]:
        return np.array(self.words, object)

    def with_consonants_of(self, phones: Phones) -> Rows:
        return np.flatnonzero(self._frames == hash(pack(phones).translate(_CONSONANT_FRAME)))

    @cached_property
    def _frames(self) -> NDArray[np.int64]:
        return np.array([hash(sound.translate(_CONSONANT_FRAME)) for sound in self.readings])

    def keep(self, rows: Rows, filters: Filters) -> Rows:
        rows, kept, start = rows[~self.is_weak_form[rows]], [], 0
        for part in self._parts:
            within = rows[(rows >= start) & (rows < start + len(part))]
            kept.append(filters.keep(part, within - start) + start)
            start += len(part)
        return np.concatenate(kept)


def rhyme_word(key: str) -> str:
    """`star-crossed` rhymes as `crossed` does."""
    return key.rpartition("-")[2]


def missing_words(pairs: Iterable[tuple[str, str]], pronouncer: Pronouncer) -> frozenset[str]:
    """The words of these rhymes that the lexicon lacks, such as `griefs` and `lov'd`."""
    words = Counter(rhyme_word(key) for pair in pairs for key in pair)
    missing = [
        word
        for word in words
        if word[:1].isalpha()
        and word not in pronouncer.dictionary
        and word not in pronouncer.corrections
    ]
    return frozenset(sorted(missing, key=lambda word: (-words[word], word))[:_MOST_MISSING])


def readings_of(words: Iterable[str], pronouncer: Pronouncer) -> Dictionary:
    spellings = sorted(words)
    spoken = zip(spellings, pronouncer.read_all(spellings), strict=True)
    return {word: said.words[0].readings for word, said in spoken if len(said.words) == 1}


def last_letters(words: Iterable[str]) -> NDArray[np.uint8]:
    return _backwards([word.encode() for word in words])


def spelled_endings(letters: NDArray[np.uint8]) -> Rows:
    """A number for each word's last three letters."""
    return letters[:, :3].astype(np.intp) @ np.array([1, 1 << 8, 1 << 16], np.intp)


def last_phones(sounds: Iterable[Sound]) -> NDArray[np.uint8]:
    return _backwards([sound.translate(STRESS_ASIDE) for sound in sounds])


def _backwards(strings: list[bytes]) -> NDArray[np.uint8]:
    """The last eight bytes of each string, the last first."""
    return np.array([string[::-1] for string in strings], "S8").view(np.uint8).reshape(-1, 8)


def _distinct_endings(sounds: Sequence[Sound]) -> tuple[list[Ending], Rows]:
    # Nothing before the last main stress bears on an ending, and the rest is often repeated.
    cuts: dict[Sound, int] = {}
    cut_ids = [
        cuts.setdefault(sound[max(sound.translate(STRESS_DIGITS).rfind(b"1"), 0) :], len(cuts))
        for sound in sounds
    ]
    endings: dict[Ending, int] = {}
    ids = [endings.setdefault(find_ending(unpack(cut)), len(endings)) for cut in cuts]
    return list(endings), np.array(ids, np.intp)[cut_ids]
