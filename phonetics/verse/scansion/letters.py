"""Which letters of a word spell each of its syllables."""

import re
import unicodedata
from itertools import pairwise

Span = tuple[int, int]

# Vowel letters, or an apostrophe that stands for them. The u of `quit` and `guard`, and the y of
# `yet` and `beyond`, are consonants.
_VOWELS = re.compile(
    r"(?:[aeioè]|(?<![qg])u|u(?![aeioy])|(?<=[^\W\daeiou])y|y(?![aeiou]))+(?:w(?![aeiou]))?"
    r"|(?<=\w)'(?=[rn]|l(?!l))"
)
_OFTEN_SILENT = (
    re.compile(r"(?<![^aeiouyl]l)(?<![bcgt]r)u?e(?=(?:s|d|'s)?\b)"),  # hope, but not table
    re.compile(r"e(?=ly|ful|less|ness|ment|some|[^aeiouy]{2})"),  # lonely
    re.compile(r"e"),
    re.compile(r"."),
)
# Where two syllables meet with no consonant letter between them: the match starts the second.
_MEETINGS = (
    re.compile(r"(?<=[aeiouy])(?:ing|è|est\b)"),
    re.compile(r"(?<=[aeiou][yi])[aeiou]|(?<=[iuy])[aou]|(?<=[iuo])e(?=\w)|(?<=e)o"),
    re.compile(r"(?<=ou)r|(?<=[iy])re|(?<=[sh])m|n't"),  # hour, fire, rhythm
    re.compile(r"(?<=[aeiouy])[aeiouy]"),
)
_ONSET = re.compile(
    r"(?:(?<=-)\w+|[cpstw]h|[bcfgp]l|[bcdfgpt]r|[qg]u|(?!(?<=c)k|x|(?<=g)h|(?<=[aeo])w|(?<=[ao])y)\w)$"
)


def vowel_spans(written: str, count: int) -> list[Span]:
    """The vowel letters of each of so many syllables. A numeral is shared out evenly.

    >>> vowel_spans("lonely", 2), vowel_spans("quiet", 2)
    ([(1, 2), (5, 6)], [(2, 3), (3, 4)])
    """
    spelling = plain_letters(written)
    spans = [match.span() for match in _VOWELS.finditer(spelling)]
    for silent in _OFTEN_SILENT:
        for span in reversed(spans[1:]):
            if len(spans) > count and silent.match(spelling, span[0]):
                spans.remove(span)
    for meeting in _MEETINGS:
        for match in meeting.finditer(spelling):
            if len(spans) < count:
                spans = _parted(spans, match.start())
    if len(spans) == count:
        return spans
    starts = [len(written) * number // count for number in range(count)]
    return [(start, start + 1) for start in starts]


def syllable_spans(written: str, vowels: list[Span]) -> list[Span]:
    """The whole word, cut before the consonants that lead to each of these vowels.

    >>> syllable_spans("seasons", vowel_spans("seasons", 2))
    [(0, 3), (3, 7)]
    """
    spelling = plain_letters(written)
    cuts = [0]
    for (_, after), (vowel, _) in pairwise(vowels):
        onset = _ONSET.search(spelling, after, vowel)
        cuts.append(onset.start() if onset else vowel)
    # `1914` has more syllables than it has room for, so some share a character.
    return [(start, max(end, start + 1)) for start, end in pairwise([*cuts, len(written)])]


def plain_letters(written: str) -> str:
    """In lower case and without accents, but as long as it was."""
    if written.isascii():
        return written.lower()
    letters = [unicodedata.normalize("NFD", letter.lower())[0] for letter in written]
    return "".join(letters).replace("’", "'").replace("æ", "e").replace("œ", "e")


def _parted(spans: list[Span], at: int) -> list[Span]:
    for number, (start, end) in enumerate(spans):
        if start == at:
            return spans
        if start < at < end:
            return [*spans[:number], (start, at), (at, end), *spans[number + 1 :]]
    return sorted([*spans, (at, at + 1)])
