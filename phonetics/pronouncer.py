"""Turn text, as people write it, into phones."""

import re
import threading
from collections import UserDict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import chain, islice, product
from typing import NamedTuple

from cachetools import LRUCache

from phonetics.dictionary import Dictionary
from phonetics.errors import InputError
from phonetics.phones import Phones
from phonetics.reading.derivation import Deriver, Readings, may_come_from
from phonetics.reading.guesser import guess
from phonetics.reading.spelling import modernised
from phonetics.reading.tokens import Token, ends_in_line_number, tokens, without_accents
from phonetics.transcription import parse_phones
from phonetics.verse.line import Source, SpokenLine, Word, with_phones

LONGEST_WORD = 64
LONGEST_QUERY = 2000
MOST_NEW_LETTERS = 12_000
_MOST_REMEMBERED = 80_000_000  # bytes, enough for about 200,000 ordinary words
_BYTES_AN_ENTRY, _BYTES_A_PHONE = 340, 8
_MOST_COMBINATIONS = 4
_SPELLING = re.compile("[a-zè']+")
# Slashes that hug their phones. Loose ones mark line breaks, and `and/or/but` is three words,
# so in those places only ARPAbet with a stress digit counts.
_SLASHED = re.compile(
    r"(?<![\w/])/[^/\s](?:[^/\n]*[^/\s])?/(?![\w/])|/(?=[^/]*[AEHIOWRY][012]\b)[A-Z012 ]+/", re.I
)


class _Entry(NamedTuple):
    key: str
    readings: Readings  # none, if it cannot be said
    source: Source
    opening: bool = False  # whether the token starts, and ends, with a quotation mark
    closing: bool = False

    def size(self) -> int:
        """Roughly, in bytes, with the token that it is remembered under."""
        return _BYTES_AN_ENTRY + 2 * len(self.key) + _BYTES_A_PHONE * sum(map(len, self.readings))


class _Watched(UserDict[str, Sequence[Phones]]):
    """Corrections that note each word asked of them."""

    def __init__(self, corrections: Dictionary) -> None:
        self.data = corrections  # type: ignore[assignment]  # it is only read
        self.asked: set[object] = set()

    def __contains__(self, word: object) -> bool:
        self.asked.add(word)
        return word in self.data


class Pronouncer:
    """Tries a curator's correction, the dictionary, a derivation and a guess, in that order.

    It remembers what it works out, so make a new one when the corrections change.
    """

    def __init__(self, dictionary: Dictionary, corrections: Dictionary | None = None) -> None:
        self.dictionary = dictionary
        self.corrections = {} if corrections is None else corrections
        self._deriver = Deriver(dictionary, self.corrections)
        self._remembered = LRUCache[str, _Entry](_MOST_REMEMBERED, _Entry.size)
        self._lock = threading.Lock()

    def read(self, text: str) -> SpokenLine:
        """All that can be said of a text, which may be nothing. Slashes are only punctuation."""
        return self.read_all([text])[0]

    def read_all(self, texts: Iterable[str]) -> list[SpokenLine]:
        """Read many texts, guessing all their new words in one batch."""
        lines = [(text, tokens(text)) for text in texts]
        entries = self._recall({token for _, found in lines for _, _, token in found})
        word_at = cache(partial(_word, entries))  # many lines have the same word in the same place
        return [_spoken_line(text, found, word_at) for text, found in lines]

    def pronounce(self, text: str) -> SpokenLine:
        """Read a query, and refuse one that has no sound.

        `/K AE1 T/` or `/kæt/` is a word, and `tear/T IH1 R/` chooses a reading for one.
        """
        if len(text) > LONGEST_QUERY:
            raise InputError(f"That is too long: the limit is {LONGEST_QUERY:,} characters.")
        plain = self.read(_SLASHED.sub(lambda match: " " * len(match[0]), text))
        by_end = {word.end: word for word in plain.words}
        for match in _SLASHED.finditer(text):
            by_end[match.end()] = _given(match, by_end.pop(match.start(), None))
        if not by_end:
            shown = text.strip()[:80]
            raise InputError(f"Could not pronounce “{shown}”." if shown else "Type a word or two.")
        return SpokenLine(tuple(by_end[end] for end in sorted(by_end)), plain.unspoken)

    def as_query(self, text: str, phones: Phones) -> str:
        """A result's words, written so that `pronounce` gives them the reading that matched."""
        if phones in self._deriver.known(text)[:1]:
            return text  # as most results are: one word, in its usual reading
        words = []
        for word in reversed(text.split()):
            readings = self._deriver.known(word.lower())
            fitting = [reading for reading in readings if phones[-len(reading) :] == reading]
            if not fitting:
                return text
            matched = max(fitting, key=len)
            words.append(word if matched == readings[0] else with_phones(word, matched))
            phones = phones[: -len(matched)]
        return " ".join(reversed(words))

    def check_new_words(self, text: str) -> None:
        """Refuse a visitor's long text if it would take seconds to work out its words."""
        distinct = {token for _, _, token in tokens(text)}
        if sum(len(token) for token in distinct if token not in self.dictionary) > MOST_NEW_LETTERS:
            raise InputError(
                "Too many of that text’s words are not in the dictionary: the limit is "
                f"{MOST_NEW_LETTERS:,} letters of different ones. Try a part at a time."
            )

    def touched_by(self, word: str, keys: Iterable[str]) -> list[str]:
        """The keys whose readings may change when a word is corrected, or its correction ends.

        They are those that cannot be read without looking that word up.
        """
        likely = filter(may_come_from(word).match, keys)
        return [key for key in likely if word in self.looked_up(key) or key == word.strip("'")]

    def looked_up(self, key: str) -> set[object]:
        """The words that the reading of a key depends on."""
        watched = _Watched(self.corrections)
        reader = Pronouncer(self.dictionary, watched)
        for part in reader._parts(key):
            reader._without_guessing(part)
        return watched.asked

    def _recall(self, wanted: set[str]) -> dict[str, _Entry]:
        with self._lock:
            known = {token: entry for token in wanted if (entry := self._remembered.get(token))}
        new = self._entries(wanted - known.keys())
        with self._lock:
            self._remembered.update(item for item in new.items() if len(item[0]) <= LONGEST_WORD)
        return known | new

    def _entries(self, new: set[str]) -> dict[str, _Entry]:
        entries = {token: self._unquoted(without_accents(token)) for token in new}
        parts = {entry.key: self._parts(entry.key) for entry in entries.values()}
        found = self._look_up(set(chain.from_iterable(parts.values())))
        for token, entry in entries.items():
            readings, source = _joined([found[part] for part in parts[entry.key]])
            if source != "guessed" and parts[entry.key] != [entry.key]:
                source = "derived"
            entries[token] = _Entry(entry.key, readings, source, entry.opening, entry.closing)
        return entries

    def _unquoted(self, token: str) -> _Entry:
        """Tell the apostrophes that belong to a word from quotation marks."""
        key = token.strip("'")
        if key != token and len(token) <= LONGEST_WORD:
            for spelling in (token, token.removeprefix("'"), token.removesuffix("'")):
                if spelling != key and self._keeps_apostrophe(spelling):
                    key = spelling
                    break
        return _Entry(key, (), "derived", token[0] != key[0], token[-1] != key[-1])

    def _keeps_apostrophe(self, spelling: str) -> bool:
        if self._deriver.known(spelling):
            return True
        if spelling[0] == "'" == spelling[-1] and not spelling.endswith("in'"):
            return False
        parts = spelling.split("-")
        return bool(self._deriver.shortened(parts[0] if spelling[0] == "'" else parts[-1]))

    def _parts(self, key: str) -> list[str]:
        if "-" not in key or self._deriver.known(key):
            return [key]
        closed = key.replace("-", "")
        return [closed] if self._deriver.known(closed) else key.split("-")

    def _look_up(self, spellings: set[str]) -> dict[str, _Entry]:
        found = {spelling: self._without_guessing(spelling) for spelling in spellings}
        unknown = [
            spelling
            for spelling, entry in found.items()
            if not entry.readings
            and len(spelling) <= LONGEST_WORD
            and _SPELLING.fullmatch(spelling)
        ]
        for spelling, phones in zip(unknown, guess(list(map(modernised, unknown))), strict=True):
            found[spelling] = _Entry(spelling, (phones,) if phones else (), "guessed")
        return found

    def _without_guessing(self, key: str) -> _Entry:
        if readings := self._deriver.known(key):
            source: Source = "curator" if key in self.corrections else "dictionary"
            return _Entry(key, tuple(readings), source)
        return _Entry(key, self._deriver.derive(key) if len(key) <= LONGEST_WORD else (), "derived")


def _joined(parts: list[_Entry]) -> tuple[Readings, Source]:
    if len(parts) == 1:
        return parts[0].readings, parts[0].source
    combinations = islice(product(*(part.readings for part in parts)), _MOST_COMBINATIONS)
    readings = tuple(tuple(chain.from_iterable(each)) for each in combinations)
    return readings, "guessed" if any(part.source == "guessed" for part in parts) else "derived"


def _word(entries: dict[str, _Entry], token: str, written: str, start: int) -> Word | None:
    key, readings, source, opening, closing = entries[token]
    text = written[opening : len(written) - closing]
    return Word(text, start + opening, key, readings, source) if readings else None


def _spoken_line(
    text: str, found: list[Token], word_at: Callable[[str, str, int], Word | None]
) -> SpokenLine:
    words, unspoken = [], []
    for start, end, token in found:
        if word := word_at(token, text[start:end], start):
            words.append(word)
        else:
            unspoken.append(text[start:end])
    if words and ends_in_line_number(text, found):
        unspoken.append(words.pop().text)
    return SpokenLine(tuple(words), tuple(unspoken))


def _given(match: re.Match[str], spelled: Word | None) -> Word:
    phones = parse_phones(match[0])
    if spelled is None:
        return Word(match[0], match.start(), f"/{' '.join(phones)}/", (phones,), "derived")
    return replace(
        spelled,
        text=spelled.text + match[0],
        readings=tuple(dict.fromkeys((phones, *spelled.readings))),
        source=spelled.source if phones in spelled.readings else "derived",
    )
