"""Poems as files hold them: what every reader yields and every writer takes."""

import re
import textwrap
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from phonetics.errors import InputError
from phonetics.schemes.notation import Scheme, length_mismatch

LONGEST_LINE = 2_000  # characters in a line of verse, a title or a name
LONGEST_NAME = 2_000  # bytes. Names are indexed, and Postgres allows an entry about 2,700.
DEEPEST_INDENT = 40  # spaces

# What neither Postgres nor XML can hold, and the marks that editors and terminals leave unseen.
_INVISIBLE = re.compile(
    r"\x1b\[[\d;]*m|"
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\ud800-\udfff\ufeff\ufffe\uffff]"
)
_SENTENCE_END = re.compile(r"""[.!?…]["'”’)\]]{0,3} (?=["'“‘(\[]{0,3}[^\W\d_a-z])""")
_ABBREVIATION = re.compile(r"\b(?:Mrs?|Ms|Dr|St|Mt|[A-HJ-Z])\. $")


@dataclass(frozen=True, slots=True)
class Problem:
    """Something odd in a file. A reader yields one alone for what it left out between poems."""

    line: int
    message: str


@dataclass(frozen=True, slots=True)
class History:
    """What curators have made of a stanza. Only JSON Lines holds it, and no reader trusts it."""

    status: str
    imported_scheme: Scheme
    reviews: tuple[dict[str, Any], ...]


@dataclass(frozen=True, slots=True)
class Stanza:
    lines: tuple[str, ...]
    scheme: Scheme = ()  # as given, shorthand expanded; may be missing or of the wrong length
    poem_scheme: Scheme = ()  # labels that hold across the poem's stanzas, where given
    problems: tuple[Problem, ...] = ()
    source_line: int = 0  # where it starts in its file
    history: History | None = None
    indents: tuple[int, ...] = ()  # of each line, in spaces; none if every line is flush


@dataclass(frozen=True, slots=True)
class Poem:
    poet: str
    title: str
    stanzas: tuple[Stanza, ...] = ()
    loose_lines: tuple[str, ...] = ()  # lines that belong to no stanza
    problems: tuple[Problem, ...] = ()
    doubts: tuple[Problem, ...] = ()  # guesses that a curator should check before it is stored

    @property
    def lines(self) -> list[str]:
        return [*(line for stanza in self.stanzas for line in stanza.lines), *self.loose_lines]

    @property
    def all_problems(self) -> list[Problem]:
        return [*self.problems, *(found for stanza in self.stanzas for found in stanza.problems)]


def clean(text: str) -> str:
    """One spelling for a line, title or name, however its file spaced and composed it."""
    if not text.isprintable():
        text = _INVISIBLE.sub("", text)
    return " ".join(unicodedata.normalize("NFC", text).split())


def fitted(text: str) -> list[str]:
    """A line itself or, for a prose poem's paragraph over `LONGEST_LINE`, its sentences."""
    if len(text) <= LONGEST_LINE:
        return [text]
    start, sentences = 0, []
    for end in _SENTENCE_END.finditer(text):
        if not _ABBREVIATION.search(text, max(end.start() - len("Mrs"), 0), end.end()):
            sentences.append(text[start : end.end()])
            start = end.end()
    sentences.append(text[start:])
    lines = []
    for sentence in sentences:
        lines += textwrap.wrap(sentence.strip(), LONGEST_LINE, break_on_hyphens=False)
    return lines


def check_name(kind: str, name: str) -> None:
    if (size := len(name.encode())) > LONGEST_NAME:
        raise InputError(
            f"{kind} that starts “{name[:40]}” takes {size:,} bytes in UTF-8, "
            f"and the limit is {LONGEST_NAME:,}."
        )


def annotated(
    lines: Iterable[str], scheme: Scheme, source_line: int, poem_scheme: Scheme = ()
) -> Stanza:
    """A stanza with the scheme that its file gave it, flagged if that doesn't fit."""
    lines = tuple(lines)
    problems = tuple(
        Problem(source_line, length_mismatch(len(given), len(lines)))
        for given in (scheme, poem_scheme)
        if given and len(given) != len(lines)
    )
    return Stanza(lines, scheme, poem_scheme, problems[:1], source_line)


def from_margin(stanzas: Iterable[Stanza]) -> tuple[Stanza, ...]:
    """A poem's stanzas, with their indents counted from its leftmost line."""
    stanzas = tuple(stanzas)
    margin = min((min(stanza.indents, default=0) for stanza in stanzas), default=0)
    moved = []
    for stanza in stanzas:
        indents = tuple(min(indent - margin, DEEPEST_INDENT) for indent in stanza.indents)
        moved.append(replace(stanza, indents=indents if any(indents) else ()))
    return tuple(moved)
