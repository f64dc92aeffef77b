"""Every syllable that a line could have, with those marked that verse may leave unsaid."""

import re
from typing import NamedTuple

from phonetics.caching import remember
from phonetics.phones import Phones, is_vowel, stresses, syllable_count, without_stress
from phonetics.verse.line import SpokenLine, Word
from phonetics.verse.scansion.elisions import (
    elision_before_vowel,
    elision_within,
    expanded,
    vowel_places,
)
from phonetics.verse.scansion.letters import Span, plain_letters, vowel_spans
from phonetics.verse.small_words import word_class

STOP, PAUSE, NO_PAUSE, WITHIN_WORD = "stop", "pause", "no pause", "within a word"
_STOP, _PAUSE = re.compile(r"[.;:!?—–]|--"), re.compile(r"[,()]")
_CLIPPED = frozenset(("th", "t", "s", "m", "d", "ll", "ve", "re"))


class Slot(NamedTuple):
    vowel: Span  # its letters, within the word
    stress: str  # the dictionary's digit
    is_fixed: bool  # whether the word's readings agree on that
    elision: str  # why it may go unsaid, or "" if it may not
    features: tuple[str, ...]  # what the model knows of it


class PlacedSlot(NamedTuple):
    word: Word
    slot: Slot
    elision: str  # the slot's own, or one that its place in the line allows
    pause: str  # after it

    @property
    def features(self) -> tuple[str, ...]:
        return (*self.slot.features, self.pause, f"~{self.elision}")


def line_slots(text: str, line: SpokenLine) -> list[PlacedSlot]:
    placed = []
    for word, following in zip(line.words, (*line.words[1:], None), strict=False):
        slots = _word_slots(word.text, word.key, word.readings)
        if not slots or _is_clipped(text, word):
            continue
        placed += [PlacedSlot(word, slot, slot.elision, WITHIN_WORD) for slot in slots[:-1]]
        elision = slots[-1].elision
        if following is None and elision == "fire":
            elision = "desire"
        elif following and not elision and is_vowel(following.phones[0]):
            elision = elision_before_vowel(word.key, word.phones)
        pause = _pause(text[word.end : following.start if following else None])
        placed.append(PlacedSlot(word, slots[-1], elision, pause))
    return placed


@remember(megabytes=20, bytes_an_entry=2000)
def _word_slots(written: str, key: str, readings: tuple[Phones, ...]) -> tuple[Slot, ...]:
    phones, elisions = _fullest(key, readings)
    places, digits = vowel_places(phones), stresses(phones)
    count = len(places) - sum(kind in ("blessed", "ocean") for kind in elisions.values())
    others = [stresses(other) for other in readings if syllable_count(other) == count]
    spelling, slots = plain_letters(written), []
    for number, vowel in enumerate(vowel_spans(written, len(places)) if places else ()):
        digit, at = digits[number], places[number]
        if spelling[vowel[0]] == "'" and digit == "0":
            continue  # the poet has left it out: wand'ring
        also = {other[number] for other in others if number < count} - {digit}
        is_closed = at + 1 < len(phones) and at + 1 not in places and at + 2 not in places
        features = (
            f"{word_class(key)} {digit if count > 1 else 'alone'}",
            f"{key} {number}",
            f"{digits[max(number - 1, 0) : number]}({digit}){digits[number + 1 : count][:1]}",
            f"{digit} or {''.join(sorted(also))}",
            f"{without_stress(phones[at])} {digit == '0'}",
            f"closed {is_closed} {digit}",
            f"{'compound' if '-' in key else 'simple'} {digit}",
            f"ends {key[-2:]}" if number == count - 1 else f"starts {key[:2]} {number == 0}",
        )
        slots.append(Slot(vowel, digit, not also, elisions[at], features))
    return tuple(slots)


def _fullest(key: str, readings: tuple[Phones, ...]) -> tuple[Phones, dict[int, str]]:
    """The word with every syllable that it may have, and each vowel's kind of elision."""
    usual = readings[0]
    for phones in readings:
        # Not `us` as U.S.: the extra syllable must be one that can be elided.
        if syllable_count(phones) == syllable_count(usual) + 1:
            elisions = _elisions(key, phones)
            for at, kind in elisions.items():
                if kind:
                    return phones, elisions | {at: "rare" if kind == "being" else kind}
    phones, added = expanded(key, usual)
    elisions = _elisions(key, usual if "blessed" in added.values() else phones)
    return phones, elisions | added


def _elisions(key: str, phones: Phones) -> dict[int, str]:
    return {at: elision_within(key, phones, at) for at in vowel_places(phones)}


def _is_clipped(text: str, word: Word) -> bool:
    """Whether it is a consonant that leans on a neighbour: `th' expense`, `'t is`, `I 'm`."""
    touches = text[max(word.start - 1, 0) : word.end + 1]
    return word.key.strip("'") in _CLIPPED and ("'" in touches or "’" in touches)


def _pause(between: str) -> str:
    if between == " ":
        return NO_PAUSE
    return STOP if _STOP.search(between) else PAUSE if _PAUSE.search(between) else NO_PAUSE
