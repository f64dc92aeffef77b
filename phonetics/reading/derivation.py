"""Work out a word's readings from the words that are known."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from phonetics.dictionary import Dictionary
from phonetics.phones import Phones
from phonetics.reading.affixes import PREFIXES, SUFFIXES, stems, with_suffix
from phonetics.reading.numbers import in_words
from phonetics.reading.spelling import respellings
from phonetics.syllables import demoted
from phonetics.wordlists import NAME, word_levels

Readings = tuple[Phones, ...]

# Shortenings that no rule gives, or that the dictionary reads as letters.
_SHORTENINGS = {
    "th'": "the",
    "t'": "to",
    "i'": "in",
    "a'": "all",
    "an'": "and",
    "wi'": "with",
    "ha'": "have",
    "thro'": "through",
    "thro": "through",
    "o'er": "ore",
    "o're": "ore",
    "e'er": "air",
    "e're": "air",
    "ne're": "ne'er",
    "ta'en": "tain",
}
_MOST_READINGS = 4
_EVERYDAY = 50  # the SCOWL size up to which a word is trusted as part of a compound
_levels = cache(word_levels)


class Deriver:
    def __init__(self, dictionary: Dictionary, corrections: Dictionary) -> None:
        self.dictionary = dictionary
        self.corrections = corrections

    def derive(self, spelling: str) -> Readings:
        """The readings of a word that is not itself known, or none."""
        if ways := in_words(spelling):
            readings: Iterable[Phones] = [self._phrase(re.findall("[a-z']+", way)) for way in ways]
        elif "." in spelling:
            readings = [self._phrase(re.findall(r"[a-z]\.", spelling))]
        else:
            readings = self.shortened(spelling) or self._word(spelling)
        return tuple(dict.fromkeys(filter(None, readings)))[:_MOST_READINGS]

    def shortened(self, spelling: str) -> Sequence[Phones]:
        """The readings of a word cut short by an apostrophe, as `'neath` and `lovin'` are."""
        if spelling in _SHORTENINGS:
            return self.known(_SHORTENINGS[spelling])
        if spelling.endswith("in'") and (full := self._word(spelling[:-1] + "g")):
            return [(*phones[:-1], "N") for phones in full]
        if not spelling.startswith("'") or self._ordinary(spelling.strip("'")):
            return ()
        for lost, length in (("h", 1), ("a", 1), ("be", 2)):
            if full := self._ordinary(lost + spelling[1:]):
                return [phones[length:] for phones in full]
        if re.match("'t[wi]", spelling):
            return [("T", *phones) for phones in self._simple(spelling[2:])]
        return ()

    def known(self, spelling: str) -> Sequence[Phones]:
        return self.corrections.get(spelling) or self.dictionary.get(spelling) or ()

    def _phrase(self, words: list[str]) -> Phones:
        readings = [self.known(word) or self._word(word) for word in words]
        return tuple(phone for each in readings for phone in each[0]) if all(readings) else ()

    def _word(self, spelling: str) -> Sequence[Phones]:
        """The first way that works, of those that assume least."""
        return next(filter(None, self._ways(spelling)), ())

    def _ways(self, spelling: str) -> Iterator[Sequence[Phones]]:
        yield self._ordinary(spelling)
        yield self._past(spelling)
        others = respellings(spelling)
        if spelling.endswith(("'s", "s'")):
            yield self._suffixed(spelling)
        yield self._respelled(others, 1)
        yield self._suffixed(spelling)
        yield self._respelled(others, 4)
        near = sorted(others, key=others.__getitem__)[:8]
        yield from map(self._past, near[1:])
        yield from map(self._suffixed, near[1:])
        yield from map(self._prefixed, near)
        yield self._compound(spelling)

    def _level(self, spelling: str) -> int:
        if spelling in self.corrections:
            return 0
        return _levels().get(spelling, NAME)

    def _ordinary(self, spelling: str) -> Sequence[Phones]:
        """Half the dictionary is names, which make poor relatives for other words."""
        return self.known(spelling) if self._level(spelling) < NAME else ()

    def _simple(self, spelling: str) -> Sequence[Phones]:
        return self._ordinary(spelling) or self._past(spelling) or self._suffixed(spelling)

    def _past(self, spelling: str) -> Sequence[Phones]:
        """`us'd` has the Z of `used`, but `learn'd` has not the two syllables of `learned`."""
        if not spelling.endswith("'d"):
            return ()
        return [
            phones
            for phones in self._ordinary(spelling[:-2] + "ed")
            if phones[-2:-1] not in (("IH0",), ("AH0",)) or phones[-3:-2] in (("T",), ("D",))
        ]

    def _respelled(self, others: dict[str, int], most_changes: int) -> Sequence[Phones]:
        ranked = [
            (changes, self._level(other), other)
            for other, changes in others.items()
            if changes <= most_changes and self._ordinary(other)
        ]
        return self.known(min(ranked)[-1]) if ranked else ()

    def _suffixed(self, spelling: str, depth: int = 2) -> Sequence[Phones]:
        for suffix in filter(spelling.endswith, SUFFIXES):
            if len(spelling) - len(suffix) < (2 if "'" in suffix else 3):
                continue
            look_up = self.known if suffix in ("'s", "s'") else self._ordinary
            candidates = list(stems(spelling, suffix))
            readings = next(filter(None, map(look_up, candidates)), ())
            if not readings and depth > 1:
                readings = next(filter(None, (self._suffixed(c, 1) for c in candidates)), ())
            if readings:
                return [with_suffix(phones, suffix) for phones in readings]
        return ()

    def _prefixed(self, spelling: str) -> Sequence[Phones]:
        for prefix in filter(spelling.startswith, PREFIXES):
            rest = spelling.removeprefix(prefix)
            if len(rest) >= (2 if "'" in prefix else 4) and (readings := self._simple(rest)):
                return [PREFIXES[prefix] + phones for phones in readings]
        return ()

    def _compound(self, spelling: str) -> Sequence[Phones]:
        splits = [(spelling[:at], spelling[at:]) for at in range(4, len(spelling) - 3)]
        ranked = [(max(map(self._level, split)), split) for split in splits]
        level, (head, tail) = min(ranked, default=(NAME, ("", "")))
        if level > _EVERYDAY:
            return ()
        return [a + demoted(b) for a in self.known(head)[:1] for b in self.known(tail)]
