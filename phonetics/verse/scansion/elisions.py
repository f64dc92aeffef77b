"""The syllables that verse may leave out or add. Each kind is named by a word that has it."""

import re

from phonetics.phones import Phones, is_vowel, stress_of, without_stress

# Syllables that everyday speech lacks: bless-ed, o-ce-an, and those of a word's rarer reading.
EXPANSIONS = ("blessed", "ocean", "rare")
# These are still heard, lightly, when the metre does not count them. Other kinds go unsaid.
SLURS = ("wandering", "radiant", "Romeo", "threatening", "delicate", "desire")
# Strict verse takes these as a matter of course, so a line that needs one is still sound.
CUSTOMARY = frozenset(
    (
        "the expense",
        "many a",
        "heaven",
        "flower",
        "hour",
        "fire",
        "being",
        "blessed",
        "radiant",
        "spirit",
    )
)

_SILENT_ED = re.compile(r"[^aeiou]ed$|ied$")
_ION = re.compile(r"(?:[cstgln]i[oae]|ce[ao])(?:n|us|nce|nt|l)s?$")
_FIRE, _HOUR = re.compile(r"[iy]r(?:e[sd]?|'d)$"), re.compile(r"ours?$")


def expanded(key: str, phones: Phones) -> tuple[Phones, dict[int, str]]:
    """With any syllable that verse may add, and its kind by the place of its vowel."""
    places = vowel_places(phones)
    last = places[-1] if places else len(phones)
    if _SILENT_ED.search(key) and last < len(phones) - 1 and phones[-2] not in ("IH0", "AH0"):
        return (*phones[:-1], "IH0", "D"), {len(phones) - 1: "blessed"}
    if _ION.search(key) and len(places) > 1 and places[-2] < last - 1 and phones[last] == "AH0":
        return (*phones[:last], "IY0", *phones[last:]), {last: "ocean"}
    if _FIRE.search(key) and phones[last : last + 2] == ("AY1", "R"):
        return (*phones[: last + 1], "ER0", *phones[last + 2 :]), {last + 1: "fire"}
    return phones, {}


def vowel_places(phones: Phones) -> list[int]:
    return [at for at, phone in enumerate(phones) if is_vowel(phone)]


def elision_within(key: str, phones: Phones, at: int) -> str:
    """The kind of elision that can take this vowel, or "" if none can."""
    before, after = phones[:at], phones[at + 1 :]
    if stress_of(phones[at]) != "0":
        return ""
    if not any(map(is_vowel, before)):
        return "toward" if key.startswith("toward") else ""
    vowel = without_stress(phones[at])
    if after and is_vowel(after[0]):
        if vowel == "ER" and is_vowel(before[-1]):
            return "fiery"
        if vowel == "ER":
            return "every" if key.startswith("every") else "wandering"
        return "radiant" if stress_of(after[0]) == "0" else "Romeo"
    if is_vowel(before[-1]):
        return "" if stress_of(before[-1]) == "0" and vowel != "ER" else _after_a_vowel(key, vowel)
    if any(map(is_vowel, after)):
        if after[0] in ("L", "N", "R") and is_vowel(after[1]):
            return "trembling" if re.search("[^aeioul]l[ie]", key) else "threatening"
        if after[0] == "W" and is_vowel(after[1]):
            return "radiant"  # sensual
        if before[-1] == "V" and after[0] == "N":
            return "heaven"
        is_between = vowel in ("AH", "IH") and stress_of(after[1]) == "0"
        return "delicate" if is_between else ""
    if before[-1] == "V" and (vowel == "ER" or after[:1] in (("N",), ("L",))):
        return "heaven" if after[:1] == ("N",) else "ever"
    if key.endswith(("sm", "sms", "thm")):
        return "heaven"
    return "spirit" if key.startswith("spirit") or key.endswith(("llen", "olen", "isen")) else ""


def elision_before_vowel(key: str, phones: Phones) -> str:
    """The kind that can take a word's last syllable, if the next word starts with a vowel."""
    if key in ("the", "to"):
        return f"{key} expense"
    if phones[-1] in ("IY0", "OW0", "UW0"):
        return "many a" if key == "many" else "glory of"
    return ""


def _after_a_vowel(key: str, vowel: str) -> str:
    if vowel != "ER":
        return "being"
    if _HOUR.search(key):
        return "hour"
    return "flower" if "wer" in key else "fire" if _FIRE.search(key) else "higher"
