"""What the detector says of a poem, of its stanzas, and of any two of their lines."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from phonetics.phones import Phones
from phonetics.pronouncer import Word
from phonetics.rhyme.kinds import KINDS, Kind, best_kind, rhyme_kind
from phonetics.schemes.forms import form_name
from phonetics.schemes.notation import Scheme, rhyme_groups, successive_pairs

# Words that no longer sound alike may still be spelt alike (love, prove), or be known as a
# rhyme from older verse (join, line).
PairKind = Kind | Literal["eye", "historical"]


@dataclass(frozen=True, slots=True)
class Pair:
    first: int  # lines of a stanza, counted from 0
    second: int
    confidence: float  # that the poet meant them to rhyme
    kind: PairKind


@dataclass(frozen=True, eq=False)
class StanzaDetection:
    scheme: Scheme
    poem_scheme: Scheme  # in labels that hold across the poem
    ends: tuple[Word | None, ...]  # None for a line with nothing to pronounce
    # At [i, d - 1], the chance that line i rhymes with line i + d:
    by_words: NDArray[np.float32]  # going by their end words alone
    in_context: NDArray[np.float32]  # and by the lines around them

    @property
    def form(self) -> str:
        """The name of the stanza's form, or "" if it has none."""
        return form_name([self.scheme])

    @cached_property
    def pairs(self) -> tuple[Pair, ...]:
        """Each line with the next one that rhymes with it."""
        return tuple(self.pair(*lines) for lines in successive_pairs(self.scheme))

    @cached_property
    def readings(self) -> tuple[Phones, ...]:
        """How each end word is said here: its rhyme partners choose between `tear` and `tear`."""
        chosen = [end.phones if end else () for end in self.ends]
        for group in rhyme_groups(self.scheme):
            words = [(line, end) for line in group if (end := self.ends[line])]
            for place, (line, word) in enumerate(words):
                if len(word.readings) > 1:
                    nearby = words[max(place - 2, 0) : place + 3]
                    partners = [other for _, other in nearby if other.key != word.key]
                    chosen[line] = _best_reading(word, partners)
        return tuple(chosen)

    def pair(self, first: int, second: int) -> Pair:
        """Any two lines, the earlier first, whether or not they rhyme."""
        a, b = self.ends[first], self.ends[second]
        if a is None or b is None:
            return Pair(first, second, 0.0, "none")
        kind: PairKind = best_kind(a.readings, b.readings)
        gap = second - first - 1
        if gap >= self.in_context.shape[1]:
            return Pair(first, second, float(kind in ("identical", "perfect")) / 2, kind)
        if kind not in ("identical", "perfect", "near") and self.by_words[first, gap] > 0.5:
            if _spelt_alike(a.key, b.key):
                kind = "eye"
            elif kind == "none":
                kind = "historical"
        return Pair(first, second, float(self.in_context[first, gap]), kind)


@dataclass(frozen=True, eq=False)
class PoemDetection:
    stanzas: tuple[StanzaDetection, ...]

    @property
    def form(self) -> str:
        """The name of the poem's form, or "" if it has none."""
        return form_name([stanza.poem_scheme for stanza in self.stanzas])

    @property
    def shares_rhymes(self) -> bool:
        """Whether a rhyme runs from one stanza into another."""
        labels = [name for stanza in self.stanzas for name in set(stanza.poem_scheme)]
        return len(set(labels)) < len(labels)


def _best_reading(word: Word, partners: list[Word]) -> Phones:
    def distance(reading: Phones) -> int:
        # Anything looser than a near rhyme is no reason to leave the usual reading.
        loose = KINDS.index("near") + 1
        return sum(
            min(
                loose,
                *(
                    max(1, KINDS.index(rhyme_kind(*two)))
                    for two in product([reading], other.readings)
                ),
            )
            for other in partners
        )

    return min(word.readings, key=distance)


def _spelt_alike(a: str, b: str) -> bool:
    """Whether two words end in the same letters, from the last vowel that is not a mute e."""
    x, y = (re.search(r"[aeiouy]+[^aeiouy]*(e[sd]?)?$", word[-12:]) for word in (a, b))
    return bool(x and y and x[0] == y[0])
