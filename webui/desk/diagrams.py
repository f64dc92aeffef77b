"""A stanza's lines, with schemes beside them as letters and arcs."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from corpus.models import Line
from phonetics.ipa import to_ipa
from phonetics.schemes.notation import format_scheme, rhyme_groups
from phonetics.schemes.results import Pair, StanzaDetection
from phonetics.verse.line import Word

HUES = 6  # as many as site.css has


@dataclass(frozen=True)
class Letter:
    label: str
    hue: int | None  # none for a line that rhymes with no other


@dataclass(frozen=True)
class Arc:
    first: int
    second: int
    hue: int
    differs: bool  # the scheme that it is compared with does not join these lines

    @property
    def path(self) -> str:
        """In a box that is 100 wide, and 1 high for each line."""
        top, bottom = self.first + 0.5, self.second + 0.5
        bulge = min(24 + 18 * (self.second - self.first), 125)
        return f"M0 {top}C{bulge} {top} {bulge} {bottom} 0 {bottom}"


@dataclass(frozen=True)
class SchemeColumn:
    heading: str
    written: str
    letters: list[Letter]
    arcs: list[Arc]
    is_suggestion: bool = False


def column(
    heading: str,
    scheme: Sequence[str],
    against: Sequence[str],
    lines: int,
    is_suggestion: bool = False,
) -> SchemeColumn:
    """The first `lines` of a scheme, which may be missing or of the wrong length."""
    shown = [*scheme[:lines], *[""] * (lines - len(scheme))]
    groups = rhyme_groups(scheme[:lines])
    hues = {line: number % HUES for number, group in enumerate(groups) for line in group}
    arcs = [
        Arc(first, second, hues[first], second < len(against) and against[first] != against[second])
        for group in groups
        for first, second in pairwise(group)
    ]
    letters = [Letter(label, hues.get(line)) for line, label in enumerate(shown)]
    return SchemeColumn(heading, format_scheme(scheme), letters, arcs, is_suggestion)


@dataclass(frozen=True)
class Row:
    line: Line
    end: Word | None
    sound: str
    pairs: list[Pair]  # with the earlier lines that a scheme ties it to
    differs: bool

    @property
    def pieces(self) -> tuple[str, str, str]:
        """The text before the end word, the word, and what follows it."""
        text = self.line.text
        start, stop = (self.end.start, self.end.end) if self.end else (len(text), len(text))
        return text[:start], text[start:stop], text[stop:]


def rows(lines: list[Line], heard: StanzaDetection, columns: list[SchemeColumn]) -> list[Row]:
    arcs = [arc for each in columns for arc in each.arcs]
    differing = {line for arc in arcs if arc.differs for line in (arc.first, arc.second)}
    pairs: list[list[Pair]] = [[] for _ in lines]
    for first, second in sorted({(arc.first, arc.second) for arc in arcs}):
        pairs[second].append(heard.pair(first, second))
    return [
        Row(line, heard.ends[n], to_ipa(heard.readings[n]), pairs[n], n in differing)
        for n, line in enumerate(lines)
    ]
