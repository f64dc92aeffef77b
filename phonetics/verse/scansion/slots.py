"""Every syllable that a line could have, with those marked that verse may leave unsaid."""

import re
from typing import NamedTuple

from phonetics.caching import remember
from phonetics.phones import Phones, is_vowel, stress_of, stresses, syllable_count, without_stress
from phonetics.verse.line import SpokenLine, Word
from phonetics.verse.scansion.letters import Span, plain_letters, vowel_spans
from phonetics.verse.small_words import word_class

# Syllables that only verse says: bless-ed, o-ce-an, fi-re.
EXPANSIONS = ("ed", "ion", "ire")
_SILENT_ED = re.compile(r"[^aeiou]ed$|ied$")
_ION = re.compile(r"(?:[cstgln]i[oae]|ce[ao])(?:n|us|nce|nt|l)s?$")
_IRE = re.compile(r"(?:[iy]re|our)[sd]?$")
_STOP, _PAUSE = re.compile(r"[.;:!?—–]|--"), re.compile(r"[,()]")


class Slot(NamedTuple):
    vowel: Span  # its letters, within the word
    stress: str  # the dictionary's digit
    is_fixed: bool  # whether every reading that we know agrees on that
    elision: str  # why it may go unsaid, or "" if it may not
    features: tuple[str, ...]  # what the model knows of it


class PlacedSlot(NamedTuple):
    word: Word
    slot: Slot
    elision: str  # the slot's own, or one that the next word allows
    features: tuple[str, ...]

    @property
    def pause_follows(self) -> bool:
        return self.features[-2] in ("stop", "pause")


def line_slots(text: str, line: SpokenLine) -> list[PlacedSlot]:
    placed = []
    for word, following in zip(line.words, (*line.words[1:], None), strict=False):
        slots = word_slots(word.text, word.key, word.readings)
        pause = _pause(text[word.end : following.start if following else None])
        for slot in slots:
            elision, after = slot.elision, "within a word"
            if slot is slots[-1]:
                after = pause
                if following and not elision and is_vowel(following.phones[0]):
                    elision = _elision_before_vowel(word, slot)
            placed.append(PlacedSlot(word, slot, elision, (*slot.features, after, f"~{elision}")))
    return placed


@remember(megabytes=20, bytes_an_entry=2000)
def word_slots(written: str, key: str, readings: tuple[Phones, ...]) -> tuple[Slot, ...]:
    if key in ("th'", "t'"):
        return ()
    usual = syllable_count(readings[0])
    near = [phones for phones in readings if abs(syllable_count(phones) - usual) <= 1]
    phones, expansion, added = _expanded(key, max(near, key=syllable_count))
    places = [at for at, phone in enumerate(phones) if is_vowel(phone)]
    if not places:
        return ()
    elisions = [expansion if at == added else _elision(key, phones, at) for at in places]
    digits = stresses(phones)
    if not any(elisions) and len(set(map(syllable_count, near))) > 1 and "0" in digits:
        elisions[digits.rindex("0", 0, -1) if "0" in digits[1:-1] else digits.rindex("0")] = "listed"
    count = len(places) - bool(expansion)
    others = [stresses(other) for other in near if syllable_count(other) == count]
    spelling, slots = plain_letters(written), []
    for number, vowel in enumerate(vowel_spans(written, len(places))):
        if spelling[vowel[0]] == "'" and elisions[number]:
            continue  # the poet has left it out: wand'ring
        digit, at = digits[number], places[number]
        also = {other[number] for other in others if number < count} - {digit}
        is_closed = at + 1 < len(phones) and at + 1 not in places and at + 2 not in places
        features = (
            f"{word_class(key)} {digit if count > 1 else 'alone'}",
            f"{key} {number}",
            f"{digits[max(number - 1, 0) : number]}({digit}){digits[number + 1 : number + 2]}",
            f"{digit} or {''.join(sorted(also))}",
            f"{without_stress(phones[at])} {digit == '0'}",
            f"closed {is_closed} {digit}",
            f"{'compound' if '-' in key else 'simple'} {digit}",
            f"ends {key[-2:]}" if number == count - 1 else f"starts {key[:2]} {number == 0}",
        )
        slots.append(Slot(vowel, digit, not also, elisions[number], features))
    return tuple(slots)


def _expanded(key: str, phones: Phones) -> tuple[Phones, str, int | None]:
    """With a syllable that verse may add, its kind, and where its vowel is."""
    places = [at for at, phone in enumerate(phones) if is_vowel(phone)]
    last = places[-1] if places else len(phones)
    if _SILENT_ED.search(key) and last < len(phones) - 2:
        return (*phones[:-1], "IH0", "D"), "ed", len(phones) - 1
    if _ION.search(key) and len(places) > 1 and places[-2] < last - 1 and phones[last] == "AH0":
        return (*phones[:last], "IY0", *phones[last:]), "ion", last
    if _IRE.search(key) and phones[last : last + 2] in (("AY1", "R"), ("AW1", "R")):
        return (*phones[: last + 1], "ER0", *phones[last + 2 :]), "ire", last + 1
    return phones, "", None


def _elision(key: str, phones: Phones, at: int) -> str:
    """The kind of elision that can take this vowel, named by a word that has it."""
    if stress_of(phones[at]) != "0":
        return ""
    vowel, before, after = without_stress(phones[at]), phones[:at], phones[at + 1 :]
    if not any(map(is_vowel, before)):
        return ""
    if after and is_vowel(after[0]) and vowel in ("ER", "IY", "UW", "OW", "AH"):
        kind = "wandering" if vowel == "ER" else "radiant"
        return kind if stress_of(after[0]) == "0" else f"{kind}, before a stress"
    if is_vowel(before[-1]):
        if stress_of(before[-1]) == "0":
            return ""
        if vowel == "ER":
            return "flower" if "wer" in key else "fire" if _IRE.search(key) else "higher"
        return "being"
    if any(map(is_vowel, after[1:])):
        if after[0] in ("L", "N", "R") and is_vowel(after[1]):
            return "threatening"
        is_between = is_vowel(after[1]) and stress_of(after[1]) == "0"
        return "delicate" if is_between and vowel in ("AH", "IH") else ""
    if before[-1] == "V" and (vowel == "ER" or after[:1] in (("N",), ("L",))):
        return "heaven" if after[:1] == ("N",) else "ever"
    if key.startswith("spirit") or key.endswith(("llen", "olen", "isen")):
        return "spirit"
    return ""


def _elision_before_vowel(word: Word, slot: Slot) -> str:
    if word.key in ("the", "to"):
        return f"{word.key} expense"
    if slot.stress == "0" and word.phones[-1] in ("IY0", "OW0", "UW0"):
        return "many a" if word.key == "many" else "glory of"
    return ""


def _pause(between: str) -> str:
    if between == " ":
        return "no pause"
    return "stop" if _STOP.search(between) else "pause" if _PAUSE.search(between) else "no pause"
