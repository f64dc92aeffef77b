"""A poem from its rows. What is a label, a title or an indent is for `plain` to say."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from corpus.formats import ndjson, plain
from corpus.formats.poems import Poem, Problem, Stanza, clean, fitted
from corpus.formats.spreadsheet.cells import has_lines
from corpus.formats.spreadsheet.gathering import Entry, Gathered, Habits, gather
from corpus.formats.spreadsheet.schemes import with_schemes
from phonetics.pronouncer import Pronouncer

_LONGEST_UNTITLED_RUN = 200  # rows. More, with no title or break, are a list of lines.
_MOST_LEFT_OUT = 10  # labels and chords between two lines of a stanza

_Source = tuple[str, Entry]  # a line of the poem's text, and the row that it came from


def make_poems(
    entries: Iterable[Entry | Problem], habits: Habits, pronouncer: Pronouncer
) -> Iterator[Poem | Problem]:
    if habits.lists_lines_by_book:
        yield from ndjson.by_book(_books_lines(entries))
        return
    for found in gather(entries, habits):
        yield found if isinstance(found, Problem) else _poem(found, pronouncer)


def _books_lines(entries: Iterable[Entry | Problem]) -> Iterator[tuple[str, str] | Problem]:
    for entry in entries:
        if isinstance(entry, Problem):
            yield entry
        else:
            yield from ((entry.book, line) for line in fitted(clean(entry.verse)))


def _poem(gathered: Gathered, pronouncer: Pronouncer) -> Poem | Problem:
    if _is_list_of_lines(gathered):
        return _loose_lines(gathered)
    sources: list[_Source] = []
    for entries in gathered.stanzas:
        if sources:
            sources.append(("", entries[0]))
        for entry in entries:
            sources += [(line, entry) for line in entry.verse.lstrip("\n").splitlines()]
    text = "\n".join(line for line, _ in sources)
    poem = plain.read_one(text, pronouncer, gathered.title, gathered.poet)
    if not poem.lines:
        name = (gathered.title or clean(text))[:80]
        return Problem(gathered.first.line, f"No verse was found in “{name}”, which was left out.")

    stanzas = list(poem.stanzas)
    marks = []
    if any(entry.scheme for _, entry in sources):
        marks = [_marks(stanza, sources) for stanza in stanzas]
    for at, stanza in enumerate(poem.stanzas):
        start = _file_line(stanza.source_line, sources)
        problems = _in_file(stanza.problems, sources)
        stanzas[at] = replace(stanza, source_line=start, problems=problems)
    return replace(
        poem,
        stanzas=tuple(with_schemes(stanzas, marks)),
        problems=_in_file(poem.problems, sources),
        doubts=(*gathered.doubts, *_in_file(poem.doubts, sources)),
    )


def _is_list_of_lines(gathered: Gathered) -> bool:
    first = gathered.first
    if gathered.title or first.stanza or first.scheme or has_lines(first.verse):
        return False
    return gathered.rows > _LONGEST_UNTITLED_RUN * len(gathered.stanzas)


def _loose_lines(gathered: Gathered) -> Poem:
    lines = []
    for entries in gathered.stanzas:
        for entry in entries:
            lines += fitted(clean(entry.verse))
    return Poem(gathered.poet, "", loose_lines=tuple(lines), doubts=tuple(gathered.doubts))


def _marks(stanza: Stanza, sources: Sequence[_Source]) -> list[str]:
    """The scheme cell of each of its rows. Some rows, or words of them, may have been left out."""
    entries: list[Entry] = []
    at = max(stanza.source_line - 1, 0)
    for line in stanza.lines:
        near = sources[at : at + _MOST_LEFT_OUT] or sources[-1:]
        words = set(line.split())
        shared = [len(words.intersection(clean(text).split())) for text, _ in near]
        found = shared.index(max(shared))
        if not entries or near[found][1] is not entries[-1]:
            entries.append(near[found][1])
        at += found + 1
    return [entry.scheme for entry in entries]


def _file_line(line: int, sources: Sequence[_Source]) -> int:
    """Where the row starts that has this line of the poem's text."""
    return sources[min(max(line, 1), len(sources)) - 1][1].line


def _in_file(problems: Iterable[Problem], sources: Sequence[_Source]) -> tuple[Problem, ...]:
    return tuple(replace(problem, line=_file_line(problem.line, sources)) for problem in problems)
