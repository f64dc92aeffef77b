"""What the scanner finds in a line, a stanza and a poem."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from phonetics.verse.scansion.faults import Fault
from phonetics.verse.scansion.feet import feet_of, variations
from phonetics.verse.scansion.letters import Span, syllable_spans
from phonetics.verse.scansion.metres import Metre
from phonetics.verse.scansion.slots import PlacedSlot
from phonetics.verse.scansion.speech import SLURRED


@dataclass(frozen=True)
class LineScansion:
    said: Sequence[PlacedSlot]
    beats: str  # for each syllable, `+` if its position is strong, `-` if weak, or SLURRED
    stresses: str  # the same for speech, which may pass over a beat or stress a weak position
    foot: str  # "" in free verse
    fault: Fault | None

    @property
    def positions(self) -> str:
        """The beats of just the syllables that the metre counts."""
        return self.beats.replace(SLURRED, "")

    @property
    def word_stresses(self) -> dict[int, str]:
        """By where each word starts in the line."""
        found: defaultdict[int, str] = defaultdict(str)
        for placed, stress in zip(self.said, self.stresses, strict=True):
            found[placed.word.start] += stress
        return dict(found)

    @property
    def spans(self) -> list[Span]:
        """Each syllable's letters in the line. An elided `the` is in none."""
        spans = []
        for word, slots in groupby(self.said, lambda placed: placed.word):
            for start, end in syllable_spans(word.text, [placed.slot.vowel for placed in slots]):
                spans.append((word.start + start, word.start + end))
        return spans

    @property
    def feet(self) -> list[str]:
        """The stresses of the counted syllables, foot by foot."""
        marks = zip(self.stresses, self.beats, strict=True)
        counted = "".join([stress for stress, beat in marks if beat != SLURRED])
        return feet_of(self.positions, counted, self.foot) if self.foot else []

    @property
    def variations(self) -> list[str]:
        return variations(self.positions, self.feet, self.foot) if self.foot else []


@dataclass(frozen=True)
class StanzaScansion:
    metre: Metre | None
    lines: list[LineScansion]


@dataclass(frozen=True)
class PoemScansion:
    metre: Metre | None  # none for free verse
    stanzas: list[StanzaScansion]

    @property
    def lines(self) -> list[LineScansion]:
        return [line for stanza in self.stanzas for line in stanza.lines]
