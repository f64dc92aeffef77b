"""Rhyme schemes in TEI's terms: `rhyme` on a stanza or around it, or a label on each line."""

import re
from collections.abc import Hashable, Iterator
from itertools import count, groupby

from corpus.formats.limits import LONGEST_STANZA
from corpus.formats.poems import Stanza
from corpus.formats.tei.tree import Node
from phonetics.schemes.notation import Scheme, canonical, format_scheme, label, rhyme_groups

# TEI has no place for a second scheme on a stanza, so RHYME-POEM gets an attribute of our own.
POEM_SCHEME = "poemRhyme"
_UNRHYMED = "-"

Labelled = tuple[Node, list[str]]  # what makes a stanza, and each of its lines' own label


def read(stanzas: list[Labelled], is_ours: bool) -> Iterator[tuple[Scheme, Scheme]]:
    """Each stanza's scheme, and its labels across the poem where the file gives those."""
    for source, sharing in groupby(stanzas, lambda stanza: _source(stanza[0])):
        members = list(sharing)
        total = sum(len(labels) for _, labels in members)
        pattern = _marks(source.get("rhyme"), total) if source else []
        fits_each = all(_fits(pattern, len(labels)) for _, labels in members)
        runs_on = not fits_each and _fits(pattern, total)
        across = iter(_repeated(pattern, total) if runs_on else ())
        for group, labels in members:
            shared = tuple(next(across) for _ in labels) if runs_on else ()
            is_own = group.tag == "lg" and group is source and len(members) == 1
            # Our own files spell each scheme out, so one that is too short must stay so.
            if is_own and is_ours:
                scheme = _repeated(pattern, len(pattern))
            elif not is_own and set(labels) != {_UNRHYMED}:
                scheme = _repeated(labels, len(labels))
            elif runs_on:
                scheme = canonical(shared)
            else:
                whole = min(len(pattern), LONGEST_STANZA)
                scheme = _repeated(pattern, len(labels) if _fits(pattern, len(labels)) else whole)
            yield scheme, tuple(group.get(POEM_SCHEME.lower()).split()) or shared


def line_label(line: Node) -> str:
    labels = [rhyme.get("label") for rhyme in line.descendants("rhyme")]
    return (labels[-1] if labels else "") or line.get("rhyme") or _UNRHYMED


def notation(stanza: Stanza) -> str:
    """A hyphen for an unrhymed line, and never an x."""
    rhyming = {line for group in rhyme_groups(stanza.scheme) for line in group}
    fits = len(stanza.scheme) == len(stanza.lines)
    fresh = (name for name in map(label, count()) if not name.startswith("x"))
    names: dict[Hashable, str] = {}
    for line, old in enumerate(stanza.scheme):
        if old not in names:
            names[old] = _UNRHYMED if fits and line not in rhyming else next(fresh)
    return format_scheme([names[old] for old in stanza.scheme])


def _source(group: Node) -> Node | None:
    return next((node for node in group.outwards() if "rhyme" in node.attributes), None)


def _fits(pattern: list[str], lines: int) -> bool:
    return bool(pattern) and lines % len(pattern) == 0


def _marks(notation: str, lines: int) -> list[str]:
    if notation.isdigit():
        return list(notation)
    marks: list[str] = re.findall(r"[^\W\d_]\d*|\d+|-", notation)
    is_hyphenated = len(marks) == 2 * lines - 1 and set(marks[1::2]) == {"-"}
    return marks[::2] if is_hyphenated else marks


def _repeated(pattern: list[str], lines: int) -> Scheme:
    """The pattern over so many lines, with fresh labels on each lap and each unrhymed line."""
    unrhymed = {_UNRHYMED, "X"} if "w" in pattern else {_UNRHYMED, "X", "x"}
    places = (divmod(line, len(pattern)) for line in range(lines))
    return canonical((lap, at if pattern[at] in unrhymed else pattern[at]) for lap, at in places)
