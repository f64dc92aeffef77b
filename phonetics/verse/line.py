"""A line as it is spoken: its words, syllables and stresses, and how it ends.

Queries, drafts and stored verse are all read into this, so every feature hears them alike.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

from phonetics.caching import remember
from phonetics.phones import Phones, stresses, syllable_count, weakened, without_first_h
from phonetics.verse.small_words import ENCLITICS, GRAMMAR_WORDS

Source = Literal["curator", "dictionary", "derived", "guessed"]

_LONGEST_RUN = 40  # phones: more than any word that could rhyme with a line's end has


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

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def is_given(self) -> bool:
        """Whether its phones were typed between slashes."""
        return self.text.endswith("/")

    @property
    def spelling(self) -> str:
        """As written, without the phones chosen for it."""
        return self.text.partition("/")[0] or self.text

    def written_as(self, query: str, phones: Phones) -> str:
        """The query that it came from, changed so that this word has these phones."""
        chosen = with_phones(self.text.partition("/")[0], phones)
        return query[: self.start] + chosen + query[self.end :]


@dataclass(frozen=True)
class LineEnd:
    """All that a rhyme with a line can rest on. `phonetics.rhyme.kinds.rhyme_between` judges it."""

    key: str  # of the last word
    word_readings: tuple[Phones, ...]
    guessed: bool = False
    # The last two words said as one, where the last can lean on the other: `know it`, as `poet`.
    leaning: Phones = ()
    before: tuple[Word, ...] = field(default=(), compare=False)

    @property
    def readings(self) -> tuple[Phones, ...]:
        """The ways in which the line can end, the likeliest first."""
        return (*self.word_readings[:2], self.leaning) if self.leaning else self.word_readings

    @cached_property
    def runs(self) -> tuple[Phones, ...]:
        """The last word's readings after the sounds before it, as in `door hinge`."""
        return tuple(map(self.after_the_rest, strong_forms(self.word_readings)))

    def after_the_rest(self, phones: Phones) -> Phones:
        lead = (phone for word in self.before[-_LONGEST_RUN:] for phone in word.phones)
        return (*lead, *phones)[-_LONGEST_RUN:]


@dataclass(frozen=True, slots=True)
class SpokenLine:
    words: tuple[Word, ...]
    unspoken: tuple[str, ...] = ()  # pieces that are neither punctuation nor pronounceable

    @property
    def phones(self) -> Phones:
        return tuple(phone for word in self.words for phone in word.phones)

    @property
    def syllables(self) -> int:
        return sum(syllable_count(word.phones) for word in self.words)

    @property
    def word_stresses(self) -> list[str]:
        """For each word, a digit a syllable, as it is said in this line and not alone."""
        digits = [_stresses_in_speech(word.key, word.phones) for word in self.words]
        # A small word ends `I give it all to thee` with a stress, and `I love thee` without.
        if digits[-1:] == ["0"]:
            follows_stress = "".join(digits[:-1]).endswith(("1", "2"))
            if not (follows_stress and self.words[-1].key in ENCLITICS):
                digits[-1] = "1"
        return digits

    @property
    def stresses(self) -> str:
        return "".join(self.word_stresses)

    def in_first_readings(self) -> "SpokenLine":
        words = (replace(word, readings=word.readings[:1]) for word in self.words)
        return replace(self, words=tuple(words))

    @property
    def end(self) -> LineEnd | None:
        """None for a line with nothing to pronounce."""
        if not self.words:
            return None
        before, last = self.words[:-1], self.words[-1]
        readings = last.readings[:1] if last.is_given else last.readings
        can_lean = bool(before) and last.key in ENCLITICS
        leaning = before[-1].phones + weakened(without_first_h(last.phones)) if can_lean else ()
        return LineEnd(last.key, readings, last.source == "guessed", leaning, before)


def with_phones(spelling: str, phones: Phones) -> str:
    """As a query chooses a word's reading."""
    return f"{spelling}/{' '.join(phones)}/"


def strong_forms(readings: Sequence[Phones]) -> Sequence[Phones]:
    """Without the weak forms of words like `and` and `to`, which no rhyme rests on."""
    if len(readings) == 1:
        return readings
    return [phones for phones in readings if stresses(phones).strip("0")] or readings


@remember(megabytes=20)
def _stresses_in_speech(key: str, phones: Phones) -> str:
    digits = stresses(phones)
    return "0" if key in GRAMMAR_WORDS and len(digits) == 1 else digits
