"""What the detector says of a poem, of its stanzas, and of any two of their lines."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from phonetics.phones import Phones, syllable_count
from phonetics.rhyme.kinds import Kind, best_kind, rhyme_between
from phonetics.schemes.bands import REACH, Band
from phonetics.schemes.notation import Scheme, rhyme_groups, successive_pairs
from phonetics.schemes.traits import spelt_rhyme
from phonetics.verse.fixed_forms import form_name
from phonetics.verse.line import LineEnd, SpokenLine, Word

# Words that no longer sound alike may still be spelt alike (love, prove), or be known as a
# rhyme from older verse (die, memory).
PairKind = Kind | Literal["eye", "historical"]

# Anything looser than these is no reason to leave a word's usual reading.
_DISTANCES: dict[Kind, int] = {"identical": 0, "perfect": 0, "near": 2}


@dataclass(frozen=True, slots=True)
class Pair:
    first: int  # lines of a stanza, counted from 0
    second: int
    confidence: float  # that the poet meant them to rhyme
    kind: PairKind


@dataclass(frozen=True, eq=False)
class StanzaDetection:
    lines: Sequence[SpokenLine]
    scheme: Scheme
    poem_scheme: Scheme  # in labels that hold across the poem
    # At [i, d - 1], the chance that line i rhymes with line i + d:
    by_words: Band  # going by their end words alone
    in_context: Band  # and by the lines around them

    @property
    def form(self) -> str:
        """The name of the stanza's form, or "" if it has none."""
        return form_name([self.scheme])

    @cached_property
    def ends(self) -> tuple[Word | None, ...]:
        """Each line's last word, or None if it has nothing to pronounce."""
        return tuple(line.words[-1] if line.words else None for line in self.lines)

    @cached_property
    def pairs(self) -> tuple[Pair, ...]:
        """Each line with the next one that rhymes with it."""
        return tuple(self.pair(*lines) for lines in successive_pairs(self.scheme))

    @cached_property
    def readings(self) -> tuple[Phones, ...]:
        return tuple(rhymed_readings(self.lines, self.scheme))

    def pair(self, first: int, second: int) -> Pair:
        """Any two lines, the earlier first, whether or not they rhyme."""
        a, b = self.lines[first].end, self.lines[second].end
        if a is None or b is None:
            return Pair(first, second, 0.0, "none")
        kind: PairKind = rhyme_between(a, b)
        by_words, full = self.word_chance(first, second), kind in ("identical", "perfect")
        is_heard = by_words > (0.1 if self.scheme[first] == self.scheme[second] else 0.5)
        if is_heard and not full and kind != "near":
            if _spelling(a) == _spelling(b):
                kind = "eye"
            elif kind == "none":
                kind = "historical"
        if second - first > REACH:
            return Pair(first, second, full / 2, kind)
        return Pair(first, second, float(self.in_context[first, second - first - 1]), kind)

    def word_chance(self, first: int, second: int) -> float:
        """The chance that two lines rhyme, by their words alone; 0 if too far apart to compare."""
        return float(self.by_words[first, second - first - 1]) if second - first <= REACH else 0.0


@dataclass(frozen=True, eq=False)
class PoemDetection:
    stanzas: tuple[StanzaDetection, ...]

    @property
    def form(self) -> str:
        """The name of the poem's form, or "" if it has none."""
        return form_name([stanza.poem_scheme for stanza in self.stanzas])


def rhymed_readings(lines: Sequence[SpokenLine], scheme: Sequence[Hashable]) -> list[Phones]:
    """How each end word is said here: its rhyme partners choose between `tear` and `tear`."""
    chosen = [line.words[-1].phones if line.words else () for line in lines]
    for group in rhyme_groups(scheme):
        words = [(line, lines[line].words[-1]) for line in group if lines[line].words]
        for place, (line, word) in enumerate(words):
            if len(word.readings) > 1:
                nearby = words[max(place - 2, 0) : place + 3]
                partners = [other for _, other in nearby if other.key != word.key]
                chosen[line] = _best_reading(word, partners)
    return chosen


def _best_reading(word: Word, partners: list[Word]) -> Phones:
    def distance(reading: Phones) -> int:
        return sum(_DISTANCES.get(best_kind([reading], other.readings), 3) for other in partners)

    return min(word.readings, key=distance)


def _spelling(end: LineEnd) -> tuple[str, str]:
    return spelt_rhyme(end.key, syllable_count(end.readings[0]))
