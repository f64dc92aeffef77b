"""Cut a marked text into sections: each poem, or each piece of a book that is no poem."""

import re
from dataclasses import dataclass, field
from math import inf
from statistics import median_low

from corpus.formats.layout import looks
from corpus.formats.layout.contents import is_listed
from corpus.formats.layout.lines import HEADINGS, PAGE_BREAK, Line, Role, blocks
from corpus.formats.layout.text import Text
from phonetics.verse.fixed_forms import SONNET_LINES

_CONTINUES = re.compile(r"(?:or|of|and|to the same)\b|\(", re.I)
_ESSAY = re.compile(
    r"\b(?:preface|prefatory|introduction|introductory|foreword|memoir|biographical|life of"
    r"|advertisement|appendix|note)\b",
    re.I,
)
_MOST_HEADINGS = 6  # lines of one title
_FEWEST_IN_A_SEQUENCE = 6  # numbered parts, to tell by their shapes what they are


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
            if is_one_phrase or looks.last_mark(title) or _CONTINUES.match(line.text):
                title += f" {line.text}"
            else:
                title += f" {line.text}" if _CONTINUES.fullmatch(last_word) else f": {line.text}"
        return _without_last_stop(title.strip())


def find_sections(text: Text, book_title: str = "") -> list[Section]:
    _demote_subheadings(text)
    sections = _under_headings(text)
    sections = _with_parts_joined(sections, text, book_title)
    return _with_subtitles_joined(sections, text, book_title)


def _demote_subheadings(text: Text) -> None:
    """Where titles have more space than stanzas, a heading that has not is inside its poem."""
    if not text.is_book or text.title_gap <= text.stanza_gap:
        return
    for above, line in zip(text.lines, text.lines[1:], strict=False):
        is_minor = line.gap <= text.stanza_gap or (text.contents and 2 * line.gap < text.title_gap)
        if line.role is Role.TITLE and above.is_verse and is_minor and not is_listed(text, line):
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
            has_room = 0 < len(last.headings) < _MOST_HEADINGS
            is_same_heading = has_room and not last.body and not line.gap
            if not is_empty and not is_same_heading:
                sections.append(Section())
            sections[-1].headings.append(line)
            continue
        is_new_page = line.gap >= page_gap and not _awaits_verse(last, line)
        is_new_poet = line.role is Role.AUTHOR and any(map(_is_verse, reversed(last.body)))
        if not is_empty and (is_new_page or is_new_poet):
            sections.append(Section())
        sections[-1].body.append(line)
    return [section for section in sections if section.headings or section.body]


def _awaits_verse(section: Section, line: Line) -> bool:
    """Whether a heading reaches across a page break, to the line after it."""
    if not section.headings:
        return False
    if not section.body:
        return line.gap <= max(section.first.gap, PAGE_BREAK)
    is_after_notes = section.body[-1].role in (Role.PROSE, Role.NOTE) and not section.verse
    return is_after_notes and not section.is_numbered and not is_essay(section)


def is_essay(section: Section) -> bool:
    return bool(_ESSAY.search(section.title))


def _is_verse(line: Line) -> bool:
    return line.is_verse


def _with_parts_joined(sections: list[Section], text: Text, book_title: str) -> list[Section]:
    """The numbers under a title belong to its parts, unless they are those of separate poems."""
    joined: list[Section] = []
    at = 0
    while at < len(sections):
        owner, at = sections[at], at + 1
        joined.append(owner)
        if not owner.headings or (owner.is_numbered and not looks.is_part(owner.first.text)):
            continue
        # A numbered poem's own title has parts only if they stand closer than its number did.
        has_number = len(joined) > 1 and _is_lone_numeral(joined[-2])
        widest = joined[-2].first.gap if has_number else inf
        end = at
        while end < len(sections) and _is_bare_number(sections[end]):
            if sections[end].first.gap >= widest:
                break
            end += 1
        parts = sections[at:end]
        if not parts:
            continue
        is_whole_book = _is_book_title(owner, book_title)
        if has_number or not _are_poems(owner, parts, is_whole_book, sections[end : end + 1]):
            for part in parts:
                for line in part.headings:
                    line.role = Role.NUMBER
                owner.body += [*part.headings, *part.body]
            at = end
    return joined


def _is_lone_numeral(section: Section) -> bool:
    return section.is_numbered and looks.is_numeral(section.first.text) and not section.verse


def _is_bare_number(section: Section) -> bool:
    """With no title of its own."""
    return section.is_numbered and len(section.headings) == 1 and bool(section.body)


def _is_book_title(section: Section, book_title: str) -> bool:
    key = looks.key(section.title)
    return bool(key) and f" {key} " in f" {looks.key(book_title)} "


def _are_poems(
    owner: Section, parts: list[Section], is_whole_book: bool, following: list[Section]
) -> bool:
    if looks.is_part(parts[0].first.text):
        return owner.is_numbered
    if any(section.is_numbered and looks.is_numeral(section.first.text) for section in following):
        return not owner.verse  # the count goes on, to a poem that has a title as well
    shapes = [[len(stanza) for stanza in blocks(part.verse)] for part in parts]
    if len(parts) >= _FEWEST_IN_A_SEQUENCE:
        if 2 * sum(sum(shape) == SONNET_LINES for shape in shapes) > len(parts):
            return True
        if len(shapes[0]) == 1 and 2 * shapes.count(shapes[0]) > len(parts):
            return False  # numbered stanzas
    has_pages = median_low(part.first.gap for part in parts[-2:]) >= PAGE_BREAK
    return is_whole_book or (has_pages and len(parts) > 1)


def _with_subtitles_joined(sections: list[Section], text: Text, book_title: str) -> list[Section]:
    """A heading straight above another is part of its title, or else it heads a group of poems."""
    titled_poems = sum(bool(section.headings and section.verse) for section in sections)
    joined: list[Section] = []
    for section in sections:
        outer = joined[-1] if joined else Section()
        if 0 < len(outer.headings) < _MOST_HEADINGS and not outer.verse and section.headings:
            heads_all = titled_poems > 1 and _is_book_title(outer, book_title)
            if not heads_all and _is_one_title(outer, section, text, titled_poems):
                joined.pop()
                section = Section(outer.headings + section.headings, outer.body + section.body)
        joined.append(section)
    return joined


def _is_one_title(outer: Section, inner: Section, text: Text, titled_poems: int) -> bool:
    last, first = outer.headings[-1], inner.headings[0]
    if inner.is_numbered or looks.starts_with_part(last.text) or looks.is_date(last.text):
        return False
    if last.role is Role.NUMBER:
        return first.gap < PAGE_BREAK
    if first.gap > max(outer.first.gap, text.stanza_gap) and outer.first is not text.lines[0]:
        return False
    if any(line.role in (Role.BYLINE, Role.AUTHOR, Role.CONTENTS) for line in outer.body):
        return False
    if is_listed(text, first) and not is_listed(text, last) and not _CONTINUES.match(first.text):
        return False
    if text.title_gap <= text.stanza_gap:  # spacing says nothing
        return titled_poems == 1 or bool(_CONTINUES.match(first.text))
    return first.gap <= text.stanza_gap or (first.gap < text.title_gap >= outer.first.gap)


def _is_wrapped(line: Line) -> bool:
    return not line.gap and looks.is_in_capitals(line.text)


def _without_last_stop(title: str) -> str:
    """Printers end titles with a stop or a comma. An initial keeps its own."""
    is_abbreviated = title.endswith("..") or re.search(r"\b(?:[A-Z]|etc|Esq)\.$", title, re.I)
    if is_abbreviated and not looks.is_numeral(title):
        return title
    return title[:-1] if title.endswith((".", ",", ";")) else title
