"""Poems as files hold them: what every reader yields and every writer takes."""

from dataclasses import dataclass

# One label a line. Lines with equal labels rhyme; an unrhymed line has a label of its own.
Scheme = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Problem:
    """Something odd in a file that was read all the same."""

    line: int
    message: str


@dataclass(frozen=True, slots=True)
class Stanza:
    lines: tuple[str, ...]
    scheme: Scheme = ()  # as given, shorthand expanded; may be missing or of the wrong length
    poem_scheme: Scheme = ()  # labels that hold across the poem's stanzas, where given
    problems: tuple[Problem, ...] = ()
    source_line: int = 0  # where it starts in its file


@dataclass(frozen=True, slots=True)
class Poem:
    poet: str
    title: str
    stanzas: tuple[Stanza, ...] = ()
    loose_lines: tuple[str, ...] = ()  # lines that belong to no stanza
    problems: tuple[Problem, ...] = ()
