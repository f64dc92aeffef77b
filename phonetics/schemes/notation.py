"""Rhyme schemes as people write them, and the groups of lines that they stand for."""

import re
from collections.abc import Collection, Hashable, Iterable, Sequence
from itertools import pairwise
from string import ascii_lowercase

from phonetics.errors import InputError

# One label a line. Lines with equal labels rhyme; an unrhymed line has a label of its own.
Scheme = tuple[str, ...]

_STRAY = re.compile(r"[^A-Za-z0-9\s,;./|-]")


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
    return tuple(label(seen.setdefault(old, len(seen))) for old in labels)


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
    pattern, repeats = text.strip().removesuffix("*"), text.strip().endswith("*")
    if stray := _STRAY.search(pattern):
        raise InputError(
            f"A scheme is letters or numbers, like abab, and cannot hold {stray[0]!r}."
        )
    labels = _split(pattern, lines)
    if not labels:
        raise InputError("Type one letter for each line, like abab.")
    if repeats and lines % len(labels):
        raise InputError(f"A pattern of {len(labels)} does not repeat evenly in {_lines(lines)}.")
    if not repeats and len(labels) != lines:
        raise InputError(length_mismatch(len(labels), lines))

    # Capitals and x are ordinary labels only in a scheme long enough to need them.
    if "z" not in labels:
        labels = [name.lower() for name in labels]
    unrhymed = {"-"} if "w" in labels or "x" in shown else {"-", "x"}
    return canonical(
        line if name in unrhymed else (line // len(labels), name)
        for line, name in enumerate(labels * (lines // len(labels)))
    )


def length_mismatch(labels: int, lines: int) -> str:
    return f"The scheme is for {_lines(labels)}, but there {'is' if lines == 1 else 'are'} {lines}."


def _lines(count: int) -> str:
    return "1 line" if count == 1 else f"{count} lines"


def _split(pattern: str, lines: int) -> list[str]:
    if pattern.isdigit():
        return list(pattern)
    marks: list[str] = re.findall(r"[A-Za-z]\d*|\d+|-", pattern)
    labels = [mark for mark in marks if mark != "-"]
    # Dashes separate labels in a-b-a-b and abab-cdcd, but stand for lines in -a-a and aa-a.
    alternating = len(marks) % 2 == 1 and marks[::2] == labels
    inside = bool(labels) and "-" not in (marks[0], marks[-1])
    return labels if alternating or (inside and len(labels) == lines) else marks
