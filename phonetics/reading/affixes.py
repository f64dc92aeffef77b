"""Beginnings and endings: how they are cut from a spelling, and how they sound."""

from collections.abc import Iterator

from phonetics.phones import FEATURES, Phones


def _table(text: str) -> dict[str, Phones]:
    rows = [row.split() for row in text.split(",")]
    return {affix: tuple(phones) for affix, *phones in rows}


PREFIXES = _table(
    """
    un AH0 N, dis D IH0 S, mis M IH0 S, non N AA2 N, o'er AO2 R, over OW2 V ER0, out AW2 T,
    under AH2 N D ER0, fore F AO2 R, be B IH0, re R IY0, en EH0 N, up AH0 P,
    't T, th' DH, t' T, d' D, y' Y
    """
)
# Longer endings come before those that they end in.
SUFFIXES = _table(
    """
    's Z, s' Z, 'd D, 'st S T, 'll L, 've V, 're R, 't T, 'n AH0 N, n't AH0 N T, èd IH0 D,
    ness N AH0 S, less L AH0 S, ment M AH0 N T, ful F AH0 L, like L AY2 K, ship SH IH2 P,
    hood HH UH2 D, some S AH0 M, ward W ER0 D, able AH0 B AH0 L, ish IH0 SH,
    eth AH0 TH, est AH0 S T, ing IH0 NG, in' IH0 N, ed D, er ER0, ly L IY0, st S T, s Z, es Z,
    y IY0
    """
)
_HISSES = ("S", "Z", "SH", "ZH", "CH", "JH")
_VOWEL_LETTERS = "aeiouy"


def stems(spelling: str, suffix: str) -> Iterator[str]:
    """How the word may be spelled without its ending, the likeliest first.

    >>> list(stems("flameth", "eth")), list(stems("runneth", "eth"))
    (['flame'], ['runn', 'runne', 'run'])
    """
    stem = spelling.removesuffix(suffix)
    if stem.endswith("i") and suffix != "s":
        yield stem[:-1] + "y"
    if suffix[0] not in "aeièy" and suffix not in ("'d", "'st"):
        yield stem
    elif _is_open(stem):
        yield stem + "e"
        if suffix[0] == "'" or sum(letter in _VOWEL_LETTERS for letter in stem) > 1:
            yield stem
    elif stem.endswith(("th", "ng", "u", "c", "v")) and suffix != "ing":
        yield from (stem + "e", stem)
    else:
        yield from (stem, stem + "e")
        if stem[-1] == stem[-2]:
            yield stem[:-1]


def _is_open(stem: str) -> bool:
    """One vowel letter and one consonant, which would be doubled after a short vowel."""
    shape = ["V" if letter in _VOWEL_LETTERS else "C" for letter in f" {stem}"[-3:]]
    return shape == ["C", "V", "C"] and stem[-1] not in "wx"


def with_suffix(stem: Phones, suffix: str) -> Phones:
    """
    >>> with_suffix(("G", "R", "IY1", "F"), "s")
    ('G', 'R', 'IY1', 'F', 'S')
    """
    ending, last = SUFFIXES[suffix], stem[-1]
    voiceless = "vls" in FEATURES[last[:2]]
    if ending == ("Z",):
        ending = ("IH0", "Z") if last in _HISSES else ("S",) if voiceless else ending
    elif ending == ("D",):
        ending = ("IH0", "D") if last in ("T", "D") else ("T",) if voiceless else ending
    elif suffix in ("'ll", "'ve") and not last[-1].isdigit():
        ending = ("AH0", *ending)
    elif suffix == "ly" and last == "L":
        ending = ("IY0",)
    elif suffix == "ly" and last == "IY0":
        stem = (*stem[:-1], "AH0")
    return stem + ending
