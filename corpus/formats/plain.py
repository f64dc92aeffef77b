"""The one reader of verse text: files, pasted poems, a spreadsheet's cells and printed books."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice, takewhile

from corpus.formats.layout import apparatus, books, looks, marks
from corpus.formats.layout.contents import is_listed, mark_contents
from corpus.formats.layout.gathering import as_poem, left_out
from corpus.formats.layout.headings import mark_titles
from corpus.formats.layout.joining import find_sections
from corpus.formats.layout.lines import HEADINGS, PAGE_BREAK, Role, filled_lines
from corpus.formats.layout.sections import Section
from corpus.formats.layout.signatures import mark_signatures
from corpus.formats.layout.songs import mark_songs
from corpus.formats.layout.text import Text
from corpus.formats.poems import Poem, Problem, clean
from phonetics.pronouncer import Pronouncer

NumberedLines = Iterable[tuple[int, str]]

# So many lines are weighed together, and memory stays flat. A book needs more, for its contents.
_TYPED_WINDOW = 2_000
_BOOK_WINDOW = 25_000
_LONGEST_WINDOW = 50_000  # a poem that is longer still goes on in another
_LICENCE = re.compile(
    r"\W*END OF (?:TH\w+ )?(?:COPYRIGHTED )?PROJECT GUTENBERG|\W*START: FULL LICENSE", re.I
)


def read(lines: Iterable[str], pronouncer: Pronouncer) -> Iterator[Poem | Problem]:
    """Typed text, which may hold many poems."""
    author = ""
    for section, text in _typed_sections(_before_licence(enumerate(lines, 1)), pronouncer):
        apparatus.mark_epigraph(section)
        apparatus.mark_signature(section, text)
        author = _author(section) or author
        if section.verse:
            yield as_poem(section, text, author)
        else:
            yield from left_out([section])


def read_one(text: str, pronouncer: Pronouncer, title: str = "", poet: str = "") -> Poem:
    """Text that is known to be one poem, as a cell is. It may turn out to have no lines."""
    numbered = list(enumerate(text.splitlines(), 1))
    if title:
        numbered[:0] = [(0, f"# {title}"), (0, "")]
    marked = prepared(numbered, pronouncer)
    mark_titles(marked, is_one_poem=True)
    section = Section()
    for line in marked.lines:
        if line.role in HEADINGS and not section.headings and not section.verse:
            section.headings.append(line)
            continue
        if line.role is Role.TITLE:
            line.role = Role.SUBHEADING
        section.body.append(line)
    apparatus.mark_epigraph(section)
    apparatus.mark_signature(section, marked)
    poem = as_poem(section, marked, _author(section))
    return replace(poem, title=title or poem.title, poet=poet or poem.poet)


def read_book(
    lines: NumberedLines, pronouncer: Pronouncer, title: str, author: str
) -> Iterator[Poem | Problem]:
    """A printed book's poems, without its title page, contents, prefaces and notes."""
    for window in _book_windows(_before_licence(lines)):
        text = prepared(window, pronouncer, is_book=True)
        mark_titles(text)
        is_in_apparatus = False
        passed_over: list[Section] = []
        for section in find_sections(text, title):
            is_listed_title = any(is_listed(text, line) for line in section.headings)
            follows_essay, gap = is_in_apparatus, section.first.gap
            if gap >= min(PAGE_BREAK, text.title_gap) or (is_listed_title and gap > 1):
                is_in_apparatus = False
            if not is_in_apparatus:
                yield from left_out(passed_over)
                passed_over = []
            marked = (line.text for line in section.body if line.role is Role.AUTHOR)
            author = next(marked, author or _author(section))
            may_be_poem = bool(section.verse) and not is_in_apparatus
            if may_be_poem:
                apparatus.mark_quotations(section, text)
                apparatus.mark_epigraph(section)
                apparatus.mark_signature(section, text)
            if may_be_poem and apparatus.is_poem(section, text, follows_essay):
                poem = as_poem(section, text, author)
                is_authors = looks.key(poem.poet) == looks.key(author)
                yield replace(poem, poet=author) if is_authors else poem
            else:
                is_in_apparatus |= apparatus.is_apparatus(section)
                passed_over.append(section)
        yield from left_out(passed_over)


def prepared(numbered: NumberedLines, pronouncer: Pronouncer, is_book: bool = False) -> Text:
    """With all marked that can be known before the titles are."""
    lines = filled_lines(numbered)
    marks.mark_sure_verse(lines)
    marks.close_up(lines)
    if is_book:
        lines = books.mark_asides(lines)
    text = Text(marks.mark_headings(mark_songs(lines), is_book), pronouncer, is_book)
    mark_contents(text)
    if is_book:
        books.mark_prose(text)
        books.join_turnovers(text)
    mark_signatures(text)
    return text


def _author(section: Section) -> str:
    """The poet from here on: one who is marked so, or named under a heading with no verse."""
    roles = (Role.AUTHOR,) if section.verse else (Role.AUTHOR, Role.BYLINE)
    return next((line.text for line in section.body if line.role in roles), "")


def _before_licence(lines: NumberedLines) -> Iterator[tuple[int, str]]:
    return takewhile(lambda numbered: not _LICENCE.match(clean(numbered[1])), lines)


def _typed_sections(
    lines: Iterator[tuple[int, str]], pronouncer: Pronouncer
) -> Iterator[tuple[Section, Text]]:
    """A window's last section may be unfinished, so it is read again at the head of the next."""
    window: list[tuple[int, str]] = []
    is_last = False
    while not is_last:
        size = min(max(_TYPED_WINDOW, 2 * len(window)), _LONGEST_WINDOW)
        window += islice(lines, size - len(window))
        is_last = len(window) < size
        text = prepared(window, pronouncer)
        mark_titles(text)
        sections = find_sections(text)
        is_endless = size == _LONGEST_WINDOW and all(
            section.first.number <= window[0][0] for section in sections[-1:]
        )
        if is_last or is_endless or not sections:
            window = []
        else:
            start = sections.pop().first.number
            window = [(number, line) for number, line in window if number >= start]
        for section in sections:
            yield section, text


def _book_windows(lines: NumberedLines) -> Iterator[list[tuple[int, str]]]:
    """Cut at a page break, if one comes in time."""
    window: list[tuple[int, str]] = []
    blanks = 0
    for number, line in lines:
        is_blank = not line.strip()
        is_between_poems = not is_blank and blanks >= PAGE_BREAK
        if len(window) >= (_BOOK_WINDOW if is_between_poems else _LONGEST_WINDOW):
            yield window
            window = [(number, "")] * min(blanks, PAGE_BREAK)
        window.append((number, line))
        blanks = blanks + 1 if is_blank else 0
    yield window
