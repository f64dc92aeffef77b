"""Turn text, as people write it, into phones."""

import re
from dataclasses import dataclass
from typing import Literal

from phonetics.dictionary import Dictionary
from phonetics.errors import InputError
from phonetics.phones import Phones

Source = Literal["curator", "dictionary", "derived", "guessed"]


@dataclass(frozen=True, slots=True)
class Word:
    text: str  # as written
    start: int  # where `text` starts in what was pronounced
    key: str  # the plain spelling under which it is looked up and corrected
    readings: tuple[Phones, ...]  # the likeliest first; never empty
    source: Source

    @property
    def phones(self) -> Phones:
        return self.readings[0]


@dataclass(frozen=True, slots=True)
class Utterance:
    words: tuple[Word, ...]
    unspoken: tuple[str, ...] = ()  # pieces that are neither punctuation nor pronounceable

    @property
    def phones(self) -> Phones:
        return tuple(phone for word in self.words for phone in word.phones)


class Pronouncer:
    def __init__(self, dictionary: Dictionary, corrections: Dictionary | None = None) -> None:
        self.dictionary = dictionary
        self.corrections = corrections or {}

    def read(self, text: str) -> Utterance:
        """All that can be said of a text, which may be nothing."""
        words, unspoken = [], []
        for match in re.finditer(r"\w+(?:'\w+)*", text):
            key = match[0].lower()
            if readings := self.corrections.get(key) or self.dictionary.get(key):
                source: Source = "curator" if key in self.corrections else "dictionary"
                words.append(Word(match[0], match.start(), key, tuple(readings), source))
            else:
                unspoken.append(match[0])
        return Utterance(tuple(words), tuple(unspoken))

    def pronounce(self, text: str) -> Utterance:
        """Read a query, and refuse one that has no sound."""
        utterance = self.read(text)
        if not utterance.words:
            raise InputError(f"Could not pronounce “{text}”.")
        return utterance
