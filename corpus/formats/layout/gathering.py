"""Make a section into a poem, and say what was left out of it."""

from collections.abc import Iterator
from itertools import groupby

from corpus.formats.layout import books, looks
from corpus.formats.layout.lines import Line, Role, blocks
from corpus.formats.layout.numbering import take_off_numbers
from corpus.formats.layout.sections import Section
from corpus.formats.layout.text import Text
from corpus.formats.poems import LONGEST_LINE, Poem, Problem, Stanza, fitted, from_margin

_KINDS = {
    Role.SUBHEADING: "a heading",
    Role.LABEL: "a label",
    Role.NOTE: "a note",
    Role.PROSE: "prose",
}


def as_poem(section: Section, text: Text, author: str) -> Poem:
    title = section.title
    poet = next((line.text for line in section.body if line.role is Role.BYLINE), author)
    stanzas = list(_stanzas(section.body))
    doubts = list(_doubts(section, stanzas, text))
    named, _, credit = title.rpartition(" by ")
    if named and not poet and " " in looks.person(credit):
        title, poet = named, looks.person(credit)
        doubts.append(Problem(section.first.number, f"“{poet}” was taken for the poet."))
    take_off_numbers(stanzas)
    verse = from_margin(map(_stanza, stanzas))
    return Poem(poet, title, verse, problems=tuple(_problems(section)), doubts=tuple(doubts))


def _doubts(section: Section, stanzas: list[list[Line]], text: Text) -> Iterator[Problem]:
    for line in section.headings + section.body:
        if line.doubt and line.role not in (Role.NOTE, Role.PROSE):
            yield Problem(line.number, line.doubt)
    if text.is_book or not stanzas:
        return
    first = section.first
    is_signed = section.body[-1].role is Role.BYLINE
    if first.is_verse and first is not text.lines[0] and not is_signed:
        yield Problem(first.number, f"{first.quoted} may go on with the poem above.")
    if looks.heads_notes(section.title):
        yield Problem(first.number, f"{first.quoted} may be no poem.")
    if sum(line.role is Role.TITLE for line in section.headings) > 1:
        yield Problem(first.number, f"{first.quoted} may be a heading above the title.")
    for lines in stanzas:
        if books.is_prose(text, lines):
            yield Problem(lines[0].number, f"{lines[0].quoted} may be prose.")
            return


def left_out(sections: list[Section]) -> Iterator[Problem]:
    """One report for a run of sections that are no poems."""
    lines = [line for section in sections for line in section.headings + section.body]
    shown = [line for line in lines if line.role not in (Role.FOOTNOTE, Role.AUTHOR)]
    if shown:
        extent = f" and what follows to line {lines[-1].number}" if len(lines) > 1 else ""
        message = f"{shown[0].quoted}{extent} is no poem, and was left out."
        yield Problem(shown[0].number, message)


def _stanzas(body: list[Line]) -> Iterator[list[Line]]:
    """Whatever is not verse parts stanzas, as a blank line does."""
    for is_verse, run in groupby(body, lambda line: line.is_verse):
        if is_verse:
            yield from blocks(run)


def _stanza(lines: list[Line]) -> Stanza:
    pieces = [(piece, line.indent) for line in lines for piece in fitted(line.text)]
    texts, indents = zip(*pieces, strict=True)
    start = lines[0].number
    broken = f"A paragraph of over {LONGEST_LINE:,} characters was broken at its sentences’ ends."
    problems = (Problem(start, broken),) if len(texts) > len(lines) else ()
    return Stanza(texts, problems=problems, source_line=start, indents=indents)


def _problems(section: Section) -> Iterator[Problem]:
    for role, run in groupby(section.body, lambda line: line.role):
        first = next(run)
        if role in _KINDS and looks.key(first.text) != looks.key(section.title):
            yield Problem(first.number, f"{first.quoted} is {_KINDS[role]}, and was left out.")
