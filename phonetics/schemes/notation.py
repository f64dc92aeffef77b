"""Rhyme schemes as people write them, and the groups of lines that they stand for."""

import re
from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Sequence
from functools import lru_cache
from itertools import chain, islice, pairwise
from math import comb
from string import ascii_lowercase

from phonetics.errors import InputError

# One label a line. Lines with equal labels rhyme; an unrhymed line has a label of its own.
Scheme = tuple[str, ...]

_STRAY = re.compile(r"[^A-Za-z0-9\s,;./|-]")
_MARK = re.compile(r"[A-Za-z]\d*|\d+|-")
_LABELS_KEPT = 10_000
_EMPTY = "Type one letter for each line, like abab."


@lru_cache(maxsize=_LABELS_KEPT)
def label(index: int) -> str:
    """
    >>> label(0), label(25), label(26), label(53)
    ('a', 'z', 'a1', 'b2')
    """
    lap, letter = divmod(index, len(ascii_lowercase))
    return f"{ascii_lowercase[letter]}{lap or ''}"


def canonical(labels: Iterable[Hashable]) -> Scheme:
    """Relabel in order of appearance, so that schemes that mean the same are equal.

    >>> canonical([7, 2, 7, 2])
    ('a', 'b', 'a', 'b')
    """
    seen: dict[Hashable, int] = {}
    return tuple(map(label, [seen.setdefault(old, len(seen)) for old in labels]))


def relabelled(stanzas: Sequence[Sequence[Hashable]]) -> list[Scheme]:
    """`canonical`, for labels that hold across stanzas.

    >>> relabelled([[7, 2], [2, 5]])
    [('a', 'b'), ('b', 'c')]
    """
    labels = iter(canonical(chain.from_iterable(stanzas)))
    return [tuple(islice(labels, len(stanza))) for stanza in stanzas]


def rhyme_groups(scheme: Sequence[Hashable]) -> list[list[int]]:
    """Each set of two or more lines that rhyme, counting lines from 0.

    >>> rhyme_groups("aabab")
    [[0, 1, 3], [2, 4]]
    """
    groups: dict[Hashable, list[int]] = {}
    for line, name in enumerate(scheme):
        groups.setdefault(name, []).append(line)
    return [group for group in groups.values() if len(group) > 1]


def successive_pairs(scheme: Sequence[Hashable]) -> list[tuple[int, int]]:
    """Each line with the next one that rhymes with it: the arcs that draw a scheme.

    >>> successive_pairs("aabab")
    [(0, 1), (1, 3), (2, 4)]
    """
    return sorted(pair for group in rhyme_groups(scheme) for pair in pairwise(group))


def pair_count(labels: Iterable[Hashable]) -> int:
    """How many pairs of lines rhyme, successive or not."""
    return sum(comb(lines, 2) for lines in Counter(labels).values())


def repeated(scheme: Sequence[str], lines: int) -> Scheme:
    """Stanza after stanza, each with fresh letters, for so many lines.

    >>> format_scheme(repeated("aba", 5))
    'abacd'
    """
    size = len(scheme)
    return canonical((line // size, scheme[line % size]) for line in range(lines))


def format_scheme(scheme: Sequence[str]) -> str:
    """
    >>> format_scheme(("a", "b", "a")), format_scheme(("z", "a1", "z"))
    ('aba', 'z a1 z')
    """
    return ("" if all(len(name) == 1 for name in scheme) else " ").join(scheme)


def parse_scheme(text: str, lines: int, shown: Collection[str] = ()) -> Scheme:
    """The canonical form of a scheme typed for so many lines.

    `x` or `-` marks an unrhymed line, and a closing `*` repeats the pattern with fresh letters.
    `shown` has the labels that the typist had before them, and an `x` among those stays a rhyme.

    >>> [format_scheme(parse_scheme(text, 4)) for text in ("1 2 1 2", "a-b-a-b", "xaxa", "aa*")]
    ['abab', 'abab', 'abcb', 'aabb']
    """
    pattern, repeats = _without_star(text)
    labels = split_labels(pattern, lines)
    if not labels:
        raise InputError(_EMPTY)
    if repeats and lines % len(labels):
        raise InputError(f"A pattern of {len(labels)} does not repeat evenly in {_lines(lines)}.")
    if not repeats and len(labels) != lines:
        raise InputError(length_mismatch(len(labels), lines))
    return repeated(_interpreted(labels, shown), lines)


def parse_stanza(text: str, most_lines: int) -> Scheme:
    """A scheme that says for itself how many lines it has, and is to be repeated.

    >>> [format_scheme(parse_stanza(text, 8)) for text in ("-a-a", "aa-a", "a-b-a-b", "abab-cdcd")]
    ['abcb', 'aaba', 'abab', 'ababcdcd']
    """
    labels = split_labels(_without_star(text)[0])
    if not labels:
        raise InputError(_EMPTY)
    if len(labels) > most_lines:
        raise InputError(f"A scheme can have at most {most_lines} lines here. It repeats.")
    return _interpreted(labels)


def split_labels(text: str, lines: int | None = None) -> list[str]:
    """The labels as typed, and `-` for an unrhymed line. `lines` settles what a dash means.

    >>> split_labels("c D-c1", 3), split_labels("c D-c1", 4)
    (['c', 'D', 'c1'], ['c', 'D', '-', 'c1'])
    """
    if stray := _STRAY.search(text):
        raise InputError(
            f"A scheme is letters or numbers, like abab, and cannot hold {stray[0]!r}."
        )
    if text.isdigit():
        return list(text)
    marks: list[str] = _MARK.findall(text)
    labels = [mark for mark in marks if mark != "-"]
    # Dashes separate labels in a-b-a-b and abab-cdcd, but stand for lines in -a-a and aa-a.
    if len(marks) % 2 == 1 and marks[::2] == labels:
        return labels
    if lines is None:
        separates = all(len(_MARK.findall(part)) > 1 for part in text.split("-"))
    else:
        separates = len(labels) == lines and "-" not in marks[:1] + marks[-1:]
    return labels if separates else marks


def length_mismatch(labels: int, lines: int) -> str:
    return f"The scheme is for {_lines(labels)}, but there {'is' if lines == 1 else 'are'} {lines}."


def _lines(count: int) -> str:
    return "1 line" if count == 1 else f"{count} lines"


def _without_star(text: str) -> tuple[str, bool]:
    return text.strip().removesuffix("*"), text.strip().endswith("*")


def _interpreted(labels: list[str], shown: Collection[str] = ()) -> Scheme:
    # Capitals and x are ordinary labels only in a scheme long enough to need them.
    if "z" not in labels:
        labels = [name.lower() for name in labels]
    unrhymed = {"-"} if "w" in labels or "x" in shown else {"-", "x"}
    return canonical(line if name in unrhymed else name for line, name in enumerate(labels))
