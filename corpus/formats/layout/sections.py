"""Cut a marked text into sections: each poem, or each piece of a book that is no poem."""

import re
from dataclasses import dataclass, field
from itertools import pairwise

from corpus.formats.layout import looks
from corpus.formats.layout.contents import is_listed
from corpus.formats.layout.lines import HEADINGS, PAGE_BREAK, Line, Role
from corpus.formats.layout.text import Text

CONTINUES_TITLE = re.compile(r"(?:or|of|and|to the same)\b|\(", re.I)
_ESSAY = re.compile(
    r"\b(?:preface|prefatory|introduction|introductory|foreword|memoir|biographical|life of"
    r"|advertisement|appendix|note)\b",
    re.I,
)
_EDITORS_HEADING = re.compile(r"(?:the )?(?:argument|poem|text)\W*", re.I)
MOST_HEADINGS = 6  # lines of one title


@dataclass
class Section:
    headings: list[Line] = field(default_factory=list)
    body: list[Line] = field(default_factory=list)

    @property
    def first(self) -> Line:
        return (self.headings or self.body)[0]

    @property
    def verse(self) -> list[Line]:
        return [line for line in self.body if line.is_verse]

    @property
    def is_numbered(self) -> bool:
        return bool(self.headings) and self.headings[0].role is Role.NUMBER

    @property
    def title(self) -> str:
        title = ""
        for above, line in zip([None, *self.headings], self.headings, strict=False):
            is_one_phrase = above is None or above.role is Role.NUMBER or _is_wrapped(line)
            last_word = "".join(title.split()[-1:])
            if is_one_phrase or looks.last_mark(title) or CONTINUES_TITLE.match(line.text):
                title += f" {line.text}"
            else:
                title += (
                    f" {line.text}" if CONTINUES_TITLE.fullmatch(last_word) else f": {line.text}"
                )
        return _without_last_stop(title.strip())


def cut_into_sections(text: Text) -> list[Section]:
    _demote_subheadings(text)
    return _under_headings(text)


def _demote_subheadings(text: Text) -> None:
    """Where titles have more space than stanzas, a heading that has not is inside its poem."""
    if not text.is_book:
        return
    for above, line in pairwise(text.lines):
        if line.role is not Role.TITLE or is_listed(text, line) or looks.heads_notes(line.text):
            continue
        is_minor = line.gap <= text.stanza_gap < text.title_gap or (
            bool(text.contents) and 2 * line.gap < text.title_gap
        )
        if line.gap < PAGE_BREAK and _EDITORS_HEADING.fullmatch(line.text):
            line.role, line.doubt = Role.SUBHEADING, ""
        elif above.is_verse and is_minor:
            is_plain = looks.is_in_capitals(line.text) or not looks.last_mark(line.text)
            line.role, line.doubt = Role.SUBHEADING if is_plain else Role.VERSE, ""


def _under_headings(text: Text) -> list[Section]:
    """A section for each heading, and for what follows a page break without one."""
    sections = [Section()]
    page_gap = PAGE_BREAK if text.is_book else min(text.title_gap, PAGE_BREAK)
    page_gap = max(page_gap, text.stanza_gap + 2)
    for line in text.lines:
        last = sections[-1]
        is_empty = not last.headings and not last.body
        if line.role in HEADINGS:
            has_room = 0 < len(last.headings) < MOST_HEADINGS
            is_same_heading = has_room and not last.body and not line.gap
            if not is_empty and not is_same_heading:
                sections.append(Section())
            sections[-1].headings.append(line)
            continue
        is_new_page = line.gap >= page_gap and not _awaits_verse(last, line)
        is_signed = line.is_verse and _roles(last.body[-2:]) == [Role.UNKNOWN, Role.BYLINE]
        is_new_poet = is_signed or (line.role is Role.AUTHOR and bool(last.verse))
        if not is_empty and (is_new_page or is_new_poet):
            sections.append(Section())
        sections[-1].body.append(line)
    return [section for section in sections if section.headings or section.body]


def _awaits_verse(section: Section, line: Line) -> bool:
    """Whether a heading reaches across a page break, to the line after it."""
    if not section.headings:
        return False
    if not section.body:
        return line.gap <= section.first.gap or not section.first.gap
    is_after_notes = section.body[-1].role is Role.PROSE and not section.verse
    return is_after_notes and not section.is_numbered and not is_essay(section)


def is_essay(section: Section) -> bool:
    return bool(_ESSAY.search(section.title))


def _roles(lines: list[Line]) -> list[Role]:
    return [line.role for line in lines]


def _is_wrapped(line: Line) -> bool:
    return not line.gap and looks.is_in_capitals(line.text)


def _without_last_stop(title: str) -> str:
    """Printers end titles with a stop or a comma. An initial keeps its own."""
    is_abbreviated = title.endswith("..") or re.search(r"\b(?:[A-Z]|etc|Esq)\.$", title, re.I)
    if is_abbreviated and not looks.is_numeral(title) and not looks.is_part(title):
        return title
    return title[:-1] if title.endswith((".", ",", ";")) else title
