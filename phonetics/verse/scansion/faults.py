"""Where a line breaks its metre, and why, in a poet's words."""

from collections.abc import Sequence
from dataclasses import dataclass

from num2words import num2words

from phonetics.verse.line import Word
from phonetics.verse.scansion.slots import PAUSE, STOP, PlacedSlot
from phonetics.verse.small_words import ENCLITICS, word_class


@dataclass(frozen=True)
class Fault:
    word: Word  # where the line goes wrong
    reason: str


def wrong_feet(said: Sequence[PlacedSlot], beats: str, feet: int) -> Fault | None:
    places = [at for at, mark in enumerate(beats) if mark == "+"]
    if len(places) == feet:
        return None
    where = places[feet] if len(places) > feet else -1
    return Fault(said[where].word, _too_many_or_few(len(places) - feet, "foot", "feet"))


def wrong_syllables(said: Sequence[PlacedSlot], beats: str, feet: int, foot: str) -> Fault | None:
    """In iambics or trochaics that count their syllables."""
    if foot == "iambic":
        # A slack syllable after the last foot is a feminine ending.
        extra = max(len(beats.rstrip("-")), min(len(beats), 2 * feet)) - 2 * feet
    else:
        extra = max(len(beats) - 2 * feet, 0) + min(len(beats) - (2 * feet - 1), 0)
    if not extra:
        return None
    if extra % 2 == 0 and beats.count("+") - feet == extra // 2:
        return wrong_feet(said, beats, feet)
    reason = _too_many_or_few(extra, "syllable", "syllables")
    if abs(extra) == 1 and (stress := wrong_stress(said, foot)):
        reason = f"{reason}, so {stress.reason}"
    return Fault(said[_stumble(beats, foot)].word, reason)


def wrong_ending(said: Sequence[PlacedSlot], beats: str) -> Fault | None:
    """Only a light syllable makes a feminine ending."""
    last = said[-1]
    if beats.endswith("+-") and last.slot.stress == "1" and last.word is not said[-2].word:
        is_light = word_class(last.word.key) != "content" or last.word.key in ENCLITICS
        return None if is_light else Fault(last.word, _too_many_or_few(1, "syllable", "syllables"))
    return None


def wrong_stress(said: Sequence[PlacedSlot], foot: str, spared: int = 1) -> Fault | None:
    """The first word whose stress goes against plain iambs or trochees, if over `spared` do.

    Any poet inverts one foot now and then, and freely at the start of a line or after a pause.
    """
    found = []
    for at in range(2 if foot == "iambic" else 1, len(said), 2):
        before, own = said[at - 1], said[at]
        if own.slot.stress != "1" or not own.slot.is_fixed or before.pause in (STOP, PAUSE):
            continue
        within = [other for other in said[at - 1 : at + 2] if other.word is own.word]
        if word_class(own.word.key) == "content" and any(o.slot.stress == "0" for o in within):
            found.append(Fault(own.word, f"the stress of “{own.word.text}” falls on a weak beat"))
    return found[0] if len(found) > spared else None


def _stumble(beats: str, foot: str) -> int:
    """Where the beats leave the metre's, never to return."""
    first = 1 if foot == "iambic" else 0
    stumble = len(beats) - 1
    for at in reversed(range(len(beats))):
        if beats[at] == "+":
            if at % 2 == first:
                break
            stumble = at
    return max(stumble - 1, 0)


def _too_many_or_few(extra: int, one: str, many: str) -> str:
    amount = f"a {one}" if abs(extra) == 1 else f"{num2words(abs(extra))} {many}"
    return f"{amount} too {'many' if extra > 0 else 'few'}"
