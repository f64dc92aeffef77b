"""Find the words of a text, whatever its case, marks and Unicode form."""

import re
import unicodedata
from functools import lru_cache

from anyascii import anyascii

# Where a token starts and ends in the text, and its folded spelling.
Token = tuple[int, int, str]

_APOSTROPHES = "'‘’‛`´ʻʼ′"
_HYPHENS = "-‐‑"
_ACCENT = "[\u0300-\u036f]"
_LETTERS = "[a-z][a-z\u0300-\u036f]*"
_TOKEN = re.compile(
    rf"""
      (?:[a-z]\.){{2,}}                                     # u.s.a.
    | '?{_LETTERS}(?:(?:'-?|-'?){_LETTERS}){{0,7}}'?        # 'twas, star-cross'd, lovin'
    | [0-9]+⁄[0-9]+                                         # ½, once folded
    | [$£€]?[0-9]+(?:,[0-9]{{3}}(?![0-9]))*(?:\.[0-9]+)?    # $1,000.50
      (?:(?:st|nd|rd|th|'?s)(?![a-z]))?                     # 3rd, 1990s
    | &c(?![a-z]) | [&%+=@°$£€]
    | [^\x00-\x7f°£€⁄\u0300-\u036f][^\x00-\x7f°£€]*         # another script, or a picture
    """,
    re.VERBOSE,
)
_FIFTH = re.compile("[0-9]{0,2}[05]")
_SOUNDED_ENDING = re.compile("e[\u0300\u0301\u0308]d(?![a-z])")


def tokens(text: str) -> list[Token]:
    """
    >>> tokens("Phœbus—don’t")
    [(0, 6, 'phoebus'), (7, 12, "don't")]
    """
    if text.isascii():
        folded = text.lower().replace("`", "'")
        return [(match.start(), match.end(), match[0]) for match in _TOKEN.finditer(folded)]
    pieces = list(map(_fold, text))
    origins = [at for at, piece in enumerate(pieces) for _ in piece]
    return [
        (origins[match.start()], origins[match.end() - 1] + 1, match[0])
        for match in _TOKEN.finditer("".join(pieces))
    ]


def ends_in_line_number(text: str, found: list[Token]) -> bool:
    """Editions number every fifth line in the margin, set off from the line's last word.

    >>> [ends_in_line_number(t, tokens(t)) for t in ("I told a joke, 15", "I am only 15")]
    [True, False]
    """
    if len(found) < 4 or not _FIFTH.fullmatch(found[-1][2]):
        return False
    (_, before, word), (start, end, _) = found[-2:]
    is_set_off = start - before > 1 and text[start - 1].isspace()
    return is_set_off and not word.isdigit() and not text[end:].strip()


def without_accents(spelling: str) -> str:
    """Drop a token's accents, but for the one that adds a syllable to `blessèd`."""
    if spelling.isascii():
        return spelling
    return re.sub(_ACCENT, "", _SOUNDED_ENDING.sub("èd", spelling))


@lru_cache(maxsize=4096)
def _fold(character: str) -> str:
    """Lower-case ASCII for what has an equivalent, with accents as characters of their own."""
    if unicodedata.normalize("NFD", character) in _APOSTROPHES:
        return "'"
    decomposed = unicodedata.normalize("NFKD", character).casefold()
    return "".join(map(_fold_part, unicodedata.normalize("NFKD", decomposed)))


def _fold_part(character: str) -> str:
    category = unicodedata.category(character)
    if character in _APOSTROPHES:
        return "'"
    if character in _HYPHENS:
        return "-"
    if character.isascii():
        return character
    if category == "Cf":  # soft hyphens and joiners
        return ""
    if category == "Nd" or unicodedata.name(character, "").startswith("LATIN "):
        return anyascii(character).lower()
    return " " if category[0] in "PZ" or category in ("Cc", "Cs") else character
