"""Join the sections that make one poem: a title with its subtitle, and with its numbered parts."""

import re
from math import inf

from corpus.formats.layout import looks
from corpus.formats.layout.contents import is_listed
from corpus.formats.layout.lines import PAGE_BREAK, Role, blocks
from corpus.formats.layout.sections import (
    CONTINUES_TITLE,
    MOST_HEADINGS,
    Section,
    cut_into_sections,
)
from corpus.formats.layout.text import Text
from phonetics.verse.fixed_forms import SONNET_LINES

_NUMBERED_TITLE = re.compile(rf"{looks.NUMBER}[.)] ")
_FEWEST_IN_A_SEQUENCE = 6  # numbered parts, to tell by their shapes what they are


def find_sections(text: Text, book_title: str = "") -> list[Section]:
    sections = _with_parts_joined(cut_into_sections(text), book_title)
    return _with_subtitles_joined(sections, text, book_title)


def _with_parts_joined(sections: list[Section], book_title: str) -> list[Section]:
    """The numbers under a title belong to its parts, unless they are those of separate poems."""
    joined: list[Section] = []
    at = 0
    while at < len(sections):
        owner, at = sections[at], at + 1
        joined.append(owner)
        if not owner.headings or (owner.is_numbered and not looks.is_part(owner.first.text)):
            continue
        # A numbered poem has parts only if they start at once, and stand closer than its number.
        has_number = len(joined) > 1 and _is_lone_numeral(joined[-2])
        if has_number and owner.verse:
            continue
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
    if 0 < owner.first.gap < PAGE_BREAK <= parts[0].first.gap and not owner.verse:
        return True  # the heading is the last line of a title page
    if owner.verse and _NUMBERED_TITLE.match(owner.title):
        return True  # `2. The Owl`, and then `3.`
    if looks.is_part(parts[0].first.text):
        return owner.is_numbered
    if any(section.is_numbered and looks.is_numeral(section.first.text) for section in following):
        return not owner.verse  # the count goes on, to a poem that has a title as well
    if len(parts) > 1 and all(part.first.gap >= PAGE_BREAK for part in parts[1:]):
        return True
    shapes = [[len(stanza) for stanza in blocks(part.verse)] for part in parts]
    if len(parts) >= _FEWEST_IN_A_SEQUENCE:
        if 2 * sum(sum(shape) == SONNET_LINES for shape in shapes) > len(parts):
            return True
        if len(shapes[0]) == 1 and 2 * shapes.count(shapes[0]) > len(parts):
            return False  # numbered stanzas
    return is_whole_book


def _with_subtitles_joined(sections: list[Section], text: Text, book_title: str) -> list[Section]:
    """A heading straight above another is part of its title, or else it heads a group of poems."""
    titled_poems = sum(bool(section.headings and section.verse) for section in sections)
    joined: list[Section] = []
    for section in sections:
        outer = joined[-1] if joined else Section()
        if 0 < len(outer.headings) < MOST_HEADINGS and not outer.verse and section.headings:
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
    if text.is_book and (looks.heads_notes(last.text) or looks.heads_notes(first.text)):
        return False
    if last.role is Role.NUMBER:
        return first.gap < PAGE_BREAK
    if first.gap > max(outer.first.gap, text.stanza_gap) and outer.first is not text.lines[0]:
        return False
    if any(line.role in (Role.BYLINE, Role.AUTHOR, Role.CONTENTS) for line in outer.body):
        return False
    if (
        is_listed(text, first)
        and not is_listed(text, last)
        and not CONTINUES_TITLE.match(first.text)
    ):
        return False
    if text.title_gap <= text.stanza_gap:  # spacing says nothing
        return titled_poems == 1 or bool(CONTINUES_TITLE.match(first.text))
    return first.gap <= text.stanza_gap or (first.gap < text.title_gap >= outer.first.gap)
