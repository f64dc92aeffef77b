"""What a curator can do to a poem that was misread. No line, scheme or indent is lost."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import count

from corpus.formats.limits import LONGEST_POEM, LONGEST_STANZA
from corpus.formats.poems import LONGEST_LINE, Poem, Problem, Stanza, check_name, clean
from phonetics.errors import InputError
from phonetics.schemes.notation import Scheme, label


def renamed(poem: Poem, title: str, poet: str) -> Poem:
    title, poet = clean(title), clean(poet)
    check_name("The poet’s name", poet)
    if len(title) > LONGEST_LINE:
        raise InputError(f"A title may have at most {LONGEST_LINE:,} characters.")
    return replace(poem, title=title, poet=poet)


def title_as_verse(poem: Poem, stands_alone: bool) -> Poem:
    """The title becomes a stanza of its own, or the first line of the first."""
    if not poem.title:
        raise InputError("This poem has no title.")
    if not poem.stanzas:
        return _checked(replace(poem, title="", loose_lines=(poem.title, *poem.loose_lines)))
    first, *others = poem.stanzas
    if stands_alone:
        opening = [Stanza((poem.title,), source_line=first.source_line), first]
    else:
        longer = replace(
            first,
            lines=(poem.title, *first.lines),
            indents=(0, *first.indents) if first.indents else (),
            scheme=_after_unrhymed_line(first.scheme, first.scheme),
            poem_scheme=_after_unrhymed_line(first.poem_scheme, _poem_labels(poem)),
        )
        opening = [longer]
    return _checked(replace(poem, title="", stanzas=(*opening, *others)))


def first_line_as_title(poem: Poem) -> Poem:
    """In place of any title that it has."""
    if len(poem.lines) < 2:
        raise InputError("That is the poem’s only line.")
    title = poem.lines[0]
    if not poem.stanzas:
        return replace(poem, title=title, loose_lines=poem.loose_lines[1:])
    first, *others = poem.stanzas
    if len(first.lines) == 1:
        problems = poem.problems + first.problems
        return replace(poem, title=title, stanzas=tuple(others), problems=problems)
    lines = first.lines[1:]
    # A scheme that is one label short was written for the stanza without its title.
    scheme, poem_scheme = (
        labels if len(labels) == len(lines) else labels[1:]
        for labels in (first.scheme, first.poem_scheme)
    )
    is_mended = len(first.scheme) == len(lines) and len(poem_scheme) in (0, len(lines))
    shorter = replace(
        first,
        lines=lines,
        indents=first.indents[1:] if any(first.indents[1:]) else (),
        scheme=scheme,
        poem_scheme=poem_scheme,
        problems=() if is_mended else first.problems,
    )
    return replace(poem, title=title, stanzas=(shorter, *others))


def merged(upper: Poem, lower: Poem, were_one: bool = False) -> Poem:
    """Under the upper's title. Poem-wide labels rhyme across the join only if they `were_one`."""
    stanzas, loose_lines = upper.stanzas, upper.loose_lines
    if loose_lines and lower.stanzas:  # loose lines come last, so these would change places
        stanzas, loose_lines = (*stanzas, Stanza(loose_lines)), ()
    below = lower.stanzas if were_one else _relabelled(lower, _poem_labels(upper))
    whole = Poem(
        upper.poet or lower.poet,
        upper.title,
        stanzas + below,
        loose_lines + lower.loose_lines,
        upper.problems + lower.problems,
        upper.doubts + lower.doubts,
    )
    return _checked(whole)


def split(poem: Poem, stanza: int) -> tuple[Poem, Poem]:
    """The second starts at this stanza, counted from 0, and has no title. Loose lines count as a
    last stanza."""
    if not 0 < stanza < len(poem.stanzas) + bool(poem.loose_lines):
        raise InputError("A poem can be split only between two of its stanzas.")
    above, below = poem.stanzas[:stanza], poem.stanzas[stanza:]
    start = below[0].source_line if below else 0

    def is_below(problem: Problem) -> bool:
        return above[-1].source_line < start <= problem.line

    kept = tuple(problem for problem in poem.problems if not is_below(problem))
    moved = tuple(filter(is_below, poem.problems))
    first = replace(poem, stanzas=above, loose_lines=(), problems=kept)
    return first, Poem(poem.poet, "", below, poem.loose_lines, moved)


def _poem_labels(poem: Poem) -> list[str]:
    return [name for stanza in poem.stanzas for name in stanza.poem_scheme]


def _unused_labels(used: Iterable[str]) -> Iterator[str]:
    taken = set(used)
    return (name for name in map(label, count()) if name not in taken)


def _after_unrhymed_line(scheme: Scheme, used: Iterable[str]) -> Scheme:
    return (next(_unused_labels(used)), *scheme) if scheme else ()


def _relabelled(poem: Poem, used: list[str]) -> tuple[Stanza, ...]:
    if not used:
        return poem.stanzas
    new = dict(zip(dict.fromkeys(_poem_labels(poem)), _unused_labels(used), strict=False))
    return tuple(
        replace(stanza, poem_scheme=tuple(new[name] for name in stanza.poem_scheme))
        for stanza in poem.stanzas
    )


def _checked(poem: Poem) -> Poem:
    if len(poem.lines) > LONGEST_POEM:
        raise InputError(f"The poem would be over the limit of {LONGEST_POEM:,} lines.")
    if any(len(stanza.lines) > LONGEST_STANZA for stanza in poem.stanzas):
        raise InputError(f"A stanza would be over the limit of {LONGEST_STANZA:,} lines.")
    return poem
