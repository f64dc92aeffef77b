"""Give each stanza its share of the rhyme schemes that are typed beside the verse."""

from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean

from corpus.formats.poems import Problem, Stanza
from phonetics.errors import InputError
from phonetics.schemes.notation import (
    Scheme,
    canonical,
    length_mismatch,
    parse_scheme,
    split_labels,
)

_UNRHYMED = {"-", "x"}


def is_scheme(text: str) -> bool:
    """`abab` and `efef` are. `free verse`, `yes` and a rhyme word have letters too far apart."""
    labels = {label.lower() for label in _labels(text)}
    letters = [ord(label[0]) for label in labels - _UNRHYMED if label[0].isalpha()]
    return bool(labels) and (not letters or max(letters) - min(letters) < 2 * len(letters))


def with_schemes(stanzas: Sequence[Stanza], marks: Sequence[Sequence[str]]) -> list[Stanza]:
    """`marks` has, for each stanza, the scheme cells of the rows that it came from."""
    distinct = {mark for of_stanza in marks for mark in of_stanza if mark}
    if not distinct:
        return list(stanzas)
    typed = [_typed(of_stanza) for of_stanza in marks]
    if len(distinct) == 1 and (whole := distinct.pop()) in typed:
        if shared := _across(stanzas, whole):
            return shared
        if len(whole.split()) == len(stanzas) > 1 and len(_labels(whole)) > len(stanzas):
            typed = whole.split()
        elif typed.count(whole) > 1 and (reason := _why_not_each(stanzas, whole)):
            return [_flagged(stanzas[0], (), reason), *stanzas[1:]]
    # Stanzas that each start again at `a` say nothing of one another's rhymes.
    elif len({text[:1].lower() for text in typed} - _UNRHYMED) > 1:
        pairs = zip(typed, stanzas, strict=True)
        fit = all(len(_labels(text)) == len(stanza.lines) for text, stanza in pairs)
        if fit and (shared := _across(stanzas, " ".join(typed))):
            return shared
    return [_alone(stanza, text) for stanza, text in zip(stanzas, typed, strict=True)]


def _labels(text: str) -> list[str]:
    try:
        return split_labels(text.removesuffix("*"))
    except InputError:
        return []


def _typed(marks: Sequence[str]) -> str:
    """A stanza's scheme is a label on each row, or the whole scheme on any of them."""
    longest = max(marks, key=len)
    is_whole = len(marks) == 1 or (longest.isdigit() and len(longest) == len(marks) > 2)
    if not longest or is_whole or len(longest.rstrip("0123456789")) > 1:
        return longest
    return " ".join(mark or "-" for mark in marks)


def _across(stanzas: Sequence[Stanza], typed: str) -> list[Stanza]:
    """Nothing, unless the scheme has a label for each line of the poem."""
    if not is_scheme(typed):
        return []
    try:
        labels = parse_scheme(typed, sum(len(stanza.lines) for stanza in stanzas))
    except InputError:
        return []
    parts, start = [], 0
    for stanza in stanzas:
        parts.append(labels[start : start + len(stanza.lines)])
        start += len(stanza.lines)
    is_linked = sum(len(set(part)) for part in parts) > len(set(labels))
    return [
        replace(stanza, scheme=canonical(part), poem_scheme=part if is_linked else ())
        for stanza, part in zip(stanzas, parts, strict=True)
    ]


def _why_not_each(stanzas: Sequence[Stanza], typed: str) -> str:
    """Why a scheme that does not fit the poem cannot be meant for each stanza either."""
    if not is_scheme(typed):
        return _not_a_scheme(typed)
    labels, sizes = len(_labels(typed)), [len(stanza.lines) for stanza in stanzas]
    is_too_long = labels > min(max(sizes), 2 * fmean(sizes))
    return length_mismatch(labels, sum(sizes)) if is_too_long else ""


def _alone(stanza: Stanza, typed: str) -> Stanza:
    """A scheme of the wrong length is kept, and flagged."""
    if not typed:
        return stanza
    if not is_scheme(typed) and not all(map(is_scheme, typed.split())):
        return _flagged(stanza, (), _not_a_scheme(typed))
    try:
        return replace(stanza, scheme=parse_scheme(typed, len(stanza.lines)))
    except InputError as error:
        return _flagged(stanza, tuple(filter(str.isalnum, _labels(typed))), str(error))


def _not_a_scheme(typed: str) -> str:
    return f"“{typed[:40]}” is not a rhyme scheme, and was left out."


def _flagged(stanza: Stanza, scheme: Scheme, message: str) -> Stanza:
    problems = (*stanza.problems, Problem(stanza.source_line, message))
    return replace(stanza, scheme=scheme, problems=problems)
