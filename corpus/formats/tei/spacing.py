"""Which white space parts words, and which only lays out the XML.

Editions that put each element on a line of its own either spell their spaces inside elements
(`<seg>ry sails </seg>`, `<c> </c>`) or leave the layout to stand for them. A poem's lines show
which. Where the markup leaves doubt, the frequencies of words decide.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, auto

from phonetics.lexicon import frequency


class Gap(Enum):
    """What lies between two pieces of text. There may be several at one place."""

    JOIN = auto()  # the markup says that the word goes on
    SPELT = auto()  # a space that has an element of its own
    INNER = auto()  # a space just inside an element
    SPACE = auto()  # any other that was typed
    SYLLABLE = auto()  # a boundary inside a word
    TURN = auto()  # a new printed line
    WORD = auto()  # the edge of an element that holds one word
    LAYOUT = auto()  # a new line of the file, between two tags
    LOOSE = auto()  # probably a space, as a new line of the file between a tag and text is
    TIGHT = auto()  # probably none, as where a note was taken out


@dataclass(frozen=True)
class _Habits:
    """How a poem's encoder worked."""

    has_space_elements: bool
    spells_spaces: bool
    marks_syllables: bool


Piece = str | Gap
_Run = tuple[set[Gap], str]  # some text, and the gaps before it

_TYPED = {Gap.SPELT, Gap.INNER, Gap.SPACE}
_HYPHENS = "-‐¬⸗\xad"
_SPELLING_SHARE = 0.25  # of a poem's new lines between tags, that must have a space beside them
# Two pieces are one word if it is this many times commoner than chance would make the pair:
# "fer|ry" is, by millions, and "a|way" and "sun|light" are not.
_BEYOND_CHANCE = 10_000
_SLIP = 0.01  # of a pair's uses: one run together more rarely, like "ofthe", is no word
_PREFIXES = {"un", "re", "en", "em", "dis", "mis", "im", "de", "pre", "con", "o'er", "o’er"}
_SUFFIXES = {"less", "ness", "ing", "ings", "ly", "ed", "er", "ers", "est", "eth", "ful", "y", "s"}
_RAREST_WORD = 2e-7  # anything rarer may be a scrap of a word
_EVERYDAY_WORD = 3e-5
_LONGEST_WORD = 40  # letters
_WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)?")
_CLOSING = re.compile(r"[,.;:!?)\]”]|(?:['’](?:s|d|m|ll|re|ve|st)|n['’]t)\b")
_STRAY_SPACE = re.compile(rf" (?={_CLOSING.pattern})|(?<=[(\[“]) ")


def joined(lines: Iterable[Iterable[Piece]]) -> list[str]:
    """The texts of lines that were encoded alike."""
    runs = [list(_runs(pieces)) for pieces in lines]
    inside = [gaps for line in runs for gaps, _ in line[1:]]
    laid_out = [gaps for gaps in inside if Gap.LAYOUT in gaps]
    spaced = sum(Gap.INNER in gaps for gaps in laid_out)
    habits = _Habits(
        has_space_elements=any(Gap.SPELT in gaps for gaps in inside),
        spells_spaces=spaced > _SPELLING_SHARE * len(laid_out),
        marks_syllables=any(Gap.SYLLABLE in gaps for gaps in inside),
    )
    return [_line(line, habits) for line in runs]


def without_stray_spaces(text: str) -> str:
    """For text that a tokeniser has left with spaces around its punctuation."""
    return _STRAY_SPACE.sub("", text)


def _runs(pieces: Iterable[Piece]) -> Iterator[_Run]:
    before: set[Gap] = set()
    texts: list[str] = []
    for piece in pieces:
        if isinstance(piece, str):
            texts.append(piece)
        elif texts:
            yield before, "".join(texts)
            before, texts = {piece}, []
        else:
            before.add(piece)
    if texts:
        yield before, "".join(texts)


def _line(runs: list[_Run], habits: _Habits) -> str:
    parts = [text for _, text in runs[:1]]
    before = parts[0] if parts else ""
    for gaps, text in runs[1:]:
        before = before[-_LONGEST_WORD:]
        is_turned = bool(gaps & {Gap.TURN, Gap.JOIN}) and text[0].isalpha()
        if is_turned and before[-1] in _HYPHENS and before[-2:-1].isalpha():
            if before[-1] != "-" or not _are_two_words(before[:-1], text):
                parts[-1], before = parts[-1][:-1], before[:-1]
        elif _is_space(gaps, before, text, habits):
            text = " " + text
        parts.append(text)
        before += text
    return "".join(parts)


def _is_space(gaps: set[Gap], before: str, after: str, habits: _Habits) -> bool:
    if Gap.JOIN in gaps:
        return False
    if habits.has_space_elements and Gap.WORD in gaps:
        return bool(gaps & {Gap.SPELT, Gap.INNER, Gap.TURN})
    if gaps & _TYPED:
        return Gap.WORD not in gaps or not _is_attached(before, after)
    if Gap.SYLLABLE in gaps or _is_attached(before, after):
        return False
    if before[-1] in ",.;:!?" and after[0] not in "'’\"—-":
        return True
    if Gap.WORD in gaps:
        return gaps != {Gap.WORD} or (before[-1].isalnum() and after[0].isalnum())
    if gaps & {Gap.TURN, Gap.LOOSE} or (Gap.LAYOUT in gaps and not habits.spells_spaces):
        return not _is_one_word(before, after)
    # An encoder who spells spaces may forget one, but may also cut a word without marking it.
    may_be_cut = Gap.LAYOUT in gaps and not habits.marks_syllables
    return _are_two_words(before, after, _EVERYDAY_WORD if may_be_cut else _RAREST_WORD)


def _is_attached(before: str, after: str) -> bool:
    is_compound = after == "-" or (before[-1] == "-" and before[-2:-1].isalpha())
    return is_compound or before[-1] in "([“‘" or bool(_CLOSING.match(after))


def _is_one_word(before: str, after: str) -> bool:
    left, right = _words_that_meet(before, after)
    if not (left and right) or (right[0].isupper() and len(left) > 1 and not left.isupper()):
        return False
    whole = frequency(left + right)
    return whole > _RAREST_WORD and whole > _BEYOND_CHANCE * frequency(left) * frequency(right)


def _are_two_words(before: str, after: str, rarest: float = _RAREST_WORD) -> bool:
    left, right = _words_that_meet(before, after)
    if not (left and right):
        return False
    if left.lower() in _PREFIXES or right.lower() in _SUFFIXES:
        return False
    apart = frequency(left), frequency(right)
    is_no_word = frequency(left + right) < _SLIP * apart[0] * apart[1]
    return is_no_word and min(apart) > rarest


def _words_that_meet(before: str, after: str) -> tuple[str, str]:
    left, right = _WORD.match(before[::-1]), _WORD.match(after[:_LONGEST_WORD])
    return left[0][::-1] if left else "", right[0] if right else ""
