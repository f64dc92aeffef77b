"""Beginnings and endings: how they are cut from a spelling, and how they sound."""

import re

from phonetics.phones import FEATURES, Phones, is_vowel, without_stress


def phone_table(text: str) -> dict[str, Phones]:
    rows = [row.split() for row in text.split(",")]
    return {spelling: tuple(phones) for spelling, *phones in rows}


PREFIXES = phone_table(
    """
    un AH0 N, dis D IH0 S, mis M IH0 S, non N AA2 N, over OW2 V ER0, out AW2 T, up AH0 P,
    under AH2 N D ER0, fore F AO2 R, be B IH0, re R IY0
    """
)
# These may stand before the shortest words, as in `whereof` and `t'other`.
PROCLITICS = phone_table("where W EH0 R, there DH EH0 R, th' DH, t' T, d' D, y' Y")
# No other ending can follow these. In both tables, longer endings come before their own tails.
LAST_SUFFIXES = phone_table(
    """
    's Z, s' Z, 'd D, 'st S T, 'll L, 'l L, 've V, 're R, 'rt R T, n't AH0 N T, 't T, 'n AH0 N,
    èd IH0 D, eth AH0 TH, est AH0 S T, ed D, st S T, s Z, es Z
    """
)
INNER_SUFFIXES = phone_table(
    """
    ness N AH0 S, less L AH0 S, ment M AH0 N T, ful F AH0 L, like L AY2 K, ship SH IH2 P,
    hood HH UH2 D, some S AH0 M, ward W ER0 D, able AH0 B AH0 L, ish IH0 SH, ing IH0 NG, er ER0,
    ly L IY0, y IY0
    """
)
SUFFIXES = INNER_SUFFIXES | LAST_SUFFIXES
_HISSES = ("S", "Z", "SH", "ZH", "CH", "JH")
# What the letters before an ending must be like, if it is to be taken for one.
_BEFORE = {
    "s": re.compile("[^siu]$"),
    "st": re.compile("[dlmnrwy]$"),
    "ly": re.compile("(?<!ed)(?<!ical)(?<!ari)$"),  # these change the stem's sound
    "y": re.compile("([aeiou].|[^l])$"),
}
# One vowel letter and one consonant, which would be doubled after a short vowel.
_OPEN = re.compile("(^|[^aeiou]|qu)[aeiouy][^aeiouwxy]$")
_SYLLABLES = re.compile("[aeiouy]+")


def stems(spelling: str, suffix: str) -> list[str]:
    """How the word may be spelled without its ending, the likeliest first.

    >>> stems("flameth", "eth"), stems("runneth", "eth")
    (['flame'], ['runn', 'runne', 'run'])
    """
    stem = spelling.removesuffix(suffix)
    shortest = 2 if "'" in suffix or suffix == "eth" else 3
    if len(stem) < shortest or (suffix in _BEFORE and not _BEFORE[suffix].search(stem)):
        return []
    if stem.endswith("i"):
        return [stem[:-1] + "y", stem + "e", stem]
    if suffix[0] not in "aeièy" and suffix not in ("'d", "'st"):
        return [stem]
    if _OPEN.search(stem):
        may_be_short = suffix[0] == "'" or len(_SYLLABLES.findall(stem)) > 1
        return [stem + "e", stem] if may_be_short else [stem + "e"]
    if stem.endswith(("th", "u", "c", "v")):
        return [stem + "e", stem]
    return [stem, stem + "e", stem[:-1]] if stem[-1] == stem[-2] else [stem, stem + "e"]


def with_suffix(stem: Phones, suffix: str) -> Phones:
    """
    >>> with_suffix(("G", "R", "IY1", "F"), "s")
    ('G', 'R', 'IY1', 'F', 'S')
    """
    ending, last = SUFFIXES[suffix], stem[-1]
    voiceless = "vls" in FEATURES[without_stress(last)]
    if ending == ("Z",):
        ending = ("IH0", "Z") if last in _HISSES else ("S",) if voiceless else ending
    elif ending == ("D",):
        ending = ("IH0", "D") if last in ("T", "D") else ("T",) if voiceless else ending
    elif suffix in ("'ll", "'l", "'ve") and not is_vowel(last):
        ending = ("AH0", *ending)
    elif suffix == "ly" and last == "L":
        ending = ("IY0",)
    elif suffix == "ly" and last == "IY0":
        stem = (*stem[:-1], "AH0")
    return stem + ending
