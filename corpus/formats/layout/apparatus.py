"""Tell a section's own verse from what an editor or a signature has put around it."""

import re
from itertools import groupby, pairwise

from corpus.formats.layout import looks
from corpus.formats.layout.contents import is_listed
from corpus.formats.layout.lines import Line, Role, assign, blocks
from corpus.formats.layout.sections import Section, is_essay
from corpus.formats.layout.text import Text

_LEADS_IN = re.compile(r"\b(?:the following|as follows|I (?:here )?give)\b", re.I)
_LONGEST_EPIGRAPH = 6  # lines
_MOST = 0.8
_FEWEST_LISTED = 6  # lines in title case, for a publisher's list
_SHORTEST_LONE_POEM = 9  # words


def mark_epigraph(section: Section) -> None:
    """A few lines at the head of a poem that end with their source."""
    stanzas = list(blocks(line for line in section.body if line.is_verse or _is_source(line)))
    quoted: list[Line] = []
    for stanza in stanzas[:-1][:2]:
        quoted += stanza
        if 1 < len(quoted) <= _LONGEST_EPIGRAPH + 1 and _is_source(quoted[-1]):
            assign(quoted, Role.NOTE)
            return


def _is_source(line: Line) -> bool:
    if line.role is Role.VERSE or not line.is_verse:
        return False
    source = line.text[1:-1] if looks.is_bracketed(line.text) else looks.attribution(line.text)
    is_a_cry = " " not in source and not looks.is_name(source.strip("."))  # `—Goodbye`
    return (looks.is_title_case(source) or looks.is_date(source)) and not is_a_cry


def mark_signature(section: Section, text: Text) -> None:
    """The date, the place and the poet's name at the foot of a poem."""
    for above, line in reversed(list(pairwise(section.verse))):
        if line.role is Role.VERSE:
            return
        is_apart = line.gap > 0 or (above.gap > 0 and bool(_signed_by(above)))
        is_date = looks.is_date(line.text) and (is_apart or len(looks.words(line.text)) < 2)
        poet = _signed_by(line)
        is_bare = not looks.byline(line.text) and not looks.attribution(line.text)
        if poet and line.gap and is_bare and text.is_book:
            line.role, line.doubt = Role.NOTE, ""  # where few are signed, it is a place
        elif poet and (line.gap or (looks.person(poet) and looks.ends_sentence(above.text))):
            line.text, line.role = poet, Role.BYLINE
            line.doubt = f"{line.quoted} was taken for the poet." if is_bare else ""
        elif is_date:
            line.role, line.doubt = Role.NOTE, ""
        else:
            return


def _signed_by(line: Line) -> str:
    if named := looks.byline(line.text) or looks.as_name(looks.attribution(line.text)):
        return named
    name = looks.person(line.text)
    return name if " " in name else ""  # one word is more likely a call to someone


def mark_quotations(section: Section, text: Text) -> None:
    """What an editor quotes between paragraphs, or before the poem itself, goes with the prose."""
    _mark_head_notes(section)
    passages = _passages(section, text)
    longest = max((lines for lines in passages if lines[0].is_verse), key=len, default=[])
    is_annotated = any(lines[0].role is Role.PROSE for lines in passages)
    is_head, is_led_into = True, False
    for above, passage, below in zip([[], *passages], passages, [*passages[1:], []], strict=False):
        first = passage[0]
        if first.role is Role.PROSE:
            is_led_into = _leads_in(passage)
        if not first.is_verse:
            continue
        follows_prose = bool(above) and above[0].role is Role.PROSE
        is_enclosed = bool(below) and below[0].role is Role.PROSE
        if passage is not longest and follows_prose and (_leads_in(above) or is_enclosed):
            assign(passage, Role.PROSE)
            continue
        follows_notes = bool(above) and above[0].role in (Role.PROSE, Role.FOOTNOTE)
        is_set_off = is_annotated and bool(above) and above[0].role is not Role.NUMBER
        if is_led_into if is_head else follows_notes or is_set_off:
            first.doubt = f"{first.quoted} may be an editor’s words or quotation."
        is_head = False


def _mark_head_notes(section: Section) -> None:
    """Above indented verse, a line or two at the margin are the editor's."""
    stanzas = list(blocks(section.verse))
    indented = sum(len(stanza) for stanza in stanzas if all(line.indent for line in stanza))
    if indented < _MOST * sum(map(len, stanzas)):
        return
    for stanza in stanzas:
        if len(stanza) > 2:
            return
        if not any(line.indent for line in stanza):
            assign(stanza, Role.PROSE)


def _leads_in(prose: list[Line]) -> bool:
    *_, paragraph = blocks(prose)
    words = " ".join(line.text for line in paragraph)
    return looks.last_mark(words) in (":", "-", "—", ",") or bool(_LEADS_IN.search(words))


def _passages(section: Section, text: Text) -> list[list[Line]]:
    """The runs of each kind of line. A wider gap than a stanza's parts those of verse."""
    passages: list[list[Line]] = []
    lines = (line for line in section.body if line.role is not Role.NOTE)
    for _, run in groupby(lines, lambda line: line.is_verse or line.role):
        passages.append([])
        for line in run:
            if line.is_verse and line.gap > text.stanza_gap and passages[-1]:
                passages.append([])
            passages[-1].append(line)
    return passages


def is_poem(section: Section, text: Text, follows_essay: bool) -> bool:
    """Of a book's section, once its quotations are marked."""
    verse, title = section.verse, section.title
    if looks.heads_notes(title):
        return False
    prose = sum(line.role is Role.PROSE for line in section.body)
    is_vouched_for = any(is_listed(text, line) for line in section.headings)
    if prose and follows_essay and (not title or section.is_numbered) and not is_vouched_for:
        return False
    if prose > len(verse) / 2 and (not title or is_essay(section)):
        return False
    if prose > 4 * len(verse) and not is_vouched_for:
        return False
    names = sum(looks.is_title_case(line.text) or looks.is_date(line.text) for line in verse)
    if 3 * names > 2 * len(verse) and (names >= _FEWEST_LISTED or not is_vouched_for):
        return False  # a title page, or a publisher's list
    return any(
        len(stanza) > 1 or (title and len(stanza[0].text.split()) >= _SHORTEST_LONE_POEM)
        for stanza in blocks(verse)
    )


def is_apparatus(section: Section) -> bool:
    """Whether the lesser headings after it are its own."""
    has_text = any(line.is_verse or line.role is Role.PROSE for line in section.body)
    return has_text or looks.heads_notes(section.title)
