"""Work out a word's readings from the words that are known."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import groupby

from phonetics.dictionary import Dictionary
from phonetics.phones import Phones, syllable_count
from phonetics.reading.affixes import (
    INNER_SUFFIXES,
    PREFIXES,
    PROCLITICS,
    SUFFIXES,
    phone_table,
    stems,
    with_suffix,
)
from phonetics.reading.numbers import in_words
from phonetics.reading.spelling import loose_respellings, respellings
from phonetics.syllables import demoted
from phonetics.wordlists import NAME, word_levels

Readings = tuple[Phones, ...]

# Shortenings that no rule gives, or that the dictionary would read as letters.
_SHORTENINGS = phone_table(
    """
    th' DH AH0, t' T AH0, i' IH0, a' AO1, an' AH0 N, wi' W IH0, ha' HH AE1, thro' TH R UW1,
    't T, 'd D, 'll AH0 L, 've AH0 V, 're ER0, e'en IY1 N, ta'en T EY1 N
    """
)
_PREFIXES = PREFIXES | PROCLITICS
_SHORT_PASTS = {"'d": "ed", "est": "essed", "aid": "ayed"}  # lov'd, possest, displaid
_LOST_V = re.compile("[eo]('e?r|e'r)")
_LASTING = "bfghklmnpqrx"  # letters that no rule adds to a spelling, unless to double them,
_SAID_IN_FULL = r"[^a-z'-]|\B'|'\B|ou'd|\b[ivxlc]+\b"  # but for numbers, signs and shortened words
_MOST_READINGS = 4
_MOST_STEM_SPELLINGS = 8
# Sizes of SCOWL's lists. The more a rule assumes, the commoner the word must be that it finds.
_COMMON, _EVERYDAY, _ANY = 35, 50, NAME - 1
_levels = cache(word_levels)


class Deriver:
    def __init__(self, dictionary: Dictionary, corrections: Dictionary) -> None:
        self.dictionary = dictionary
        self.corrections = corrections

    def known(self, spelling: str) -> Sequence[Phones]:
        return (self.corrections if spelling in self.corrections else self.dictionary).get(
            spelling, ()
        )

    def derive(self, spelling: str) -> Readings:
        """The readings of a word that is not itself known, or none."""
        if ways := in_words(spelling):
            readings: Iterable[Phones] = [self._phrase(re.findall("[a-z']+", way)) for way in ways]
        elif "." in spelling:
            readings = [self._phrase(re.findall(r"[a-z]\.", spelling))]
        else:
            readings = self.shortened(spelling) or _elided(spelling, self._word(spelling))
        return tuple(dict.fromkeys(filter(None, readings)))[:_MOST_READINGS]

    def shortened(self, spelling: str) -> Sequence[Phones]:
        """The readings of a word cut short by an apostrophe, as `'neath` and `lovin'` are."""
        if spelling in _SHORTENINGS:
            return [_SHORTENINGS[spelling]]
        if spelling.endswith("in'") and (full := self._word(spelling[:-1] + "g")):
            return [(*phones[:-1], "N") for phones in full]
        if not spelling.startswith("'") or self._ordinary(spelling.strip("'"), _EVERYDAY):
            return ()
        for lost in ("h", "a", "be"):
            if full := self._ordinary(lost + spelling[1:]):
                silent = lost == "h" and full[0][0] != "HH"
                return [phones[0 if silent else len(lost) :] for phones in full]
        if re.match("'t[wi]", spelling):
            return [("T", *phones) for phones in self._word(spelling[2:])]
        return ()

    def _phrase(self, words: list[str]) -> Phones:
        readings = [self.known(word) or self._word(word) for word in words]
        return tuple(phone for each in readings for phone in each[0]) if all(readings) else ()

    def _word(self, spelling: str) -> Sequence[Phones]:
        return _first(self._ways(spelling))

    def _ways(self, spelling: str) -> Iterator[Sequence[Phones]]:
        """Those that assume least come first."""
        yield self._inflected(spelling)
        others = respellings(spelling)
        yield self._nearest(others, _ANY)
        near = sorted(others, key=others.__getitem__)[:_MOST_STEM_SPELLINGS]
        yield from map(self._inflected, near[1:])
        yield self._nearest(loose_respellings(others), _COMMON)
        yield from map(self._prefixed, near)
        yield self._compound(spelling)

    def _level(self, spelling: str) -> int:
        return 0 if spelling in self.corrections else _levels().get(spelling, NAME)

    def _ordinary(self, spelling: str, rarest: int = _ANY) -> Sequence[Phones]:
        """Half the dictionary is names, which make poor relatives for other words."""
        return self.known(spelling) if self._level(spelling) <= rarest else ()

    def _nearest(self, others: dict[str, int], rarest: int) -> Sequence[Phones]:
        found = [other for other in others if self._ordinary(other, rarest)]
        return self.known(min(found, key=lambda o: (others[o], self._level(o)), default=""))

    def _inflected(self, spelling: str) -> Sequence[Phones]:
        return self._ordinary(spelling) or self._past(spelling) or self._suffixed(spelling)

    def _past(self, spelling: str) -> Sequence[Phones]:
        """`us'd` has the Z of `used`, but `learn'd` has not the two syllables of `learned`."""
        short = next(filter(spelling.endswith, _SHORT_PASTS), None)
        if short is None:
            return ()
        full = spelling.removesuffix(short) + _SHORT_PASTS[short]
        return [
            phones
            for phones in self._ordinary(full)
            if phones[-2:-1] not in (("IH0",), ("AH0",)) or phones[-3:-2] in (("T",), ("D",))
        ]

    def _suffixed(self, spelling: str, suffixes: Iterable[str] = SUFFIXES) -> Sequence[Phones]:
        for suffix in filter(spelling.endswith, suffixes):
            candidates = stems(spelling, suffix)
            readings = _first(map(self.known if suffix == "'s" else self._ordinary, candidates))
            if not readings and suffixes is SUFFIXES:
                readings = _first(self._suffixed(stem, INNER_SUFFIXES) for stem in candidates)
            if readings:
                return [with_suffix(phones, suffix) for phones in readings]
        return ()

    def _prefixed(self, spelling: str) -> Sequence[Phones]:
        for prefix in filter(spelling.startswith, _PREFIXES):
            rest = spelling.removeprefix(prefix)
            long_enough = len(rest) >= (2 if prefix in PROCLITICS else 4)
            if long_enough and (readings := self._inflected(rest)):
                return [_PREFIXES[prefix] + phones for phones in readings]
        return ()

    def _compound(self, spelling: str) -> Sequence[Phones]:
        # A second half that starts with a vowel is more often an ending: `climatic-ally`.
        places = [at for at in range(4, len(spelling) - 3) if spelling[at] not in "aeiou"]
        splits = [(spelling[:at], spelling[at:]) for at in places]
        ranked = [(max(map(self._level, split)), split) for split in splits]
        level, (head, tail) = min(ranked, default=(NAME, ("", "")))
        if level > _EVERYDAY:
            return ()
        return [a + demoted(b) for a in self.known(head)[:1] for b in self.known(tail)]


def may_come_from(word: str) -> re.Pattern[str]:
    """Matches each spelling whose derivation could look this word up, and few others."""
    lasting = [letter for letter, _ in groupby(filter(_LASTING.__contains__, word))]
    in_order = "".join(f"[^{letter}]*+{letter}" for letter in lasting)
    return re.compile(f"{in_order}|.*(?:{_SAID_IN_FULL})", re.S)


def _first(ways: Iterable[Sequence[Phones]]) -> Sequence[Phones]:
    return next(filter(None, ways), ())


def _elided(spelling: str, readings: Sequence[Phones]) -> Sequence[Phones]:
    """An apostrophe asks for the shortest reading, and `o'er` and `e'er` lose their V."""
    if _LOST_V.search(spelling):
        texts = [re.sub(r"OW(\d) V ER0", r"AO\1 R", " ".join(phones)) for phones in readings]
        readings = [tuple(text.replace("V ER0", "R").split()) for text in texts]
    return sorted(readings, key=syllable_count) if "'" in spelling else readings
