"""Word documents (.docx): their styles and spacing, turned into titles and stanzas."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, pairwise

from docx.document import Document as WordDocument
from docx.opc.constants import RELATIONSHIP_TYPE

from corpus.formats import typeset
from corpus.formats.poems import Poem, Problem, clean
from corpus.formats.typeset import Document, Line
from corpus.formats.word_paragraphs import Paragraph, Paragraphs, all_text
from corpus.formats.word_styles import Styles, child
from phonetics.errors import InputError
from phonetics.pronouncer import Pronouncer

_STANZA_SPACE = 60  # twips: three points more than between lines can be seen
_LONGEST_HEADING = 3  # lines. More of them are verse, for which a heading's style was borrowed.
_PROSE = 200  # characters in a paragraph that fills several lines
_MARGINS = (RELATIONSHIP_TYPE.HEADER, RELATIONSHIP_TYPE.FOOTER)


def read(source: WordDocument, pronouncer: Pronouncer) -> Iterator[Poem | Problem]:
    document = Document()
    body = child(source.element, "body")
    try:
        styles = Styles(source.styles.element)
    except (AttributeError, ValueError) as error:
        raise InputError("Its styles are damaged. Open it, and save it again.") from error
    paragraphs = [] if body is None else list(Paragraphs(body, styles, document))
    _demote_verse(paragraphs)
    _part_stanzas(paragraphs)
    for paragraph in paragraphs:
        _add(paragraph, document, pronouncer)
    for link in source.part.rels.values():
        if link.reltype in _MARGINS and not link.is_external:
            margin = getattr(link.target_part, "element", None)
            if margin is not None and any(letter.isalpha() for letter in all_text(margin)):
                document.leave_out_all(1, "headers and footers")
    return typeset.read(document, pronouncer)


def _demote_verse(paragraphs: list[Paragraph]) -> None:
    for _, like in groupby(paragraphs, lambda found: (found.style, found.level)):
        run = list(like)
        if sum(len(paragraph.lines) for paragraph in run) > _LONGEST_HEADING:
            for paragraph in run:
                paragraph.level, paragraph.role = 0, ""


def _add(paragraph: Paragraph, document: Document, pronouncer: Pronouncer) -> None:
    lines = document.lines
    first, *others = paragraph.lines
    is_under_title = any(line.level for line in lines[-1:]) and not first.starts_page
    is_lone_subtitle = paragraph.role == "subtitle" and not is_under_title
    if is_lone_subtitle and not typeset.under_title(first.text, pronouncer).poet:
        paragraph.level = 2
    if paragraph.level:
        lines.append(heading := replace(first, level=paragraph.level))
        for line in others:
            if typeset.under_title(line.text, pronouncer).poet:
                lines.append(_in_plain_type(line, line.text))
            else:
                heading.text += " " + clean(line.text)
    elif paragraph.role in ("subtitle", "author"):
        for line in paragraph.lines:
            if typeset.under_title(line.text, pronouncer).poet:
                lines.append(_in_plain_type(line, line.text))
            elif paragraph.role == "author":
                lines.append(_in_plain_type(line, f"Author: {clean(line.text)}"))
            else:
                document.leave_out(line.number, "A subtitle", line.text)
    else:
        lines += paragraph.lines


def _in_plain_type(line: Line, text: str) -> Line:
    """So that a byline is never taken for a title."""
    return Line(line.number, text, line.gap, starts_page=line.starts_page)


def _part_stanzas(paragraphs: list[Paragraph]) -> None:
    """Put a blank line where one paragraph's end is a stanza's, and not just a line's."""
    has_blank_lines = any(
        _is_stanza(above) and _is_stanza(below) and below.lines[0].gap
        for above, below in pairwise(paragraphs)
    )
    was_parted = False
    for run in _unbroken(paragraphs):
        openings = list(_stanza_openings(run, has_blank_lines))
        for paragraph in openings:
            paragraph.lines[0].gap = 1
        if was_parted and openings:  # so an empty paragraph is a wider gap than a stanza's
            run[0].lines[0].gap += 1
        was_parted = bool(openings)


def _unbroken(paragraphs: list[Paragraph]) -> Iterator[list[Paragraph]]:
    """Runs of paragraphs with no empty one, heading or page break among them."""
    run: list[Paragraph] = []
    for paragraph in paragraphs:
        first = paragraph.lines[0]
        if run and (first.gap or first.starts_page or _is_apart(paragraph) or _is_apart(run[-1])):
            if _is_apart(run[-1]) and not paragraph.role:
                first.gap = max(first.gap, 1)
            yield run
            run = []
        run.append(paragraph)
    if run:
        yield run


def _stanza_openings(run: list[Paragraph], has_blank_lines: bool) -> Iterator[Paragraph]:
    spaces = [_space_between(above, below) for above, below in pairwise(run)]
    if not spaces:
        return
    between_lines = sorted(spaces)[len(spaces) // 4]  # even couplets have it every other time
    in_stanzas = sum(max(len(found.lines), 2) for found in run if _is_stanza(found))
    are_stanzas = in_stanzas > sum(not _is_stanza(found) for found in run)
    for (above, below), space in zip(pairwise(run), spaces, strict=True):
        if are_stanzas or (_is_stanza(above) and _is_stanza(below)):
            is_between_stanzas = _is_stanza(above) and _is_stanza(below)
            if space >= _STANZA_SPACE or (is_between_stanzas and not has_blank_lines):
                yield below
        elif space >= between_lines + _STANZA_SPACE:
            yield below


def _is_apart(paragraph: Paragraph) -> bool:
    return bool(paragraph.level or paragraph.role)


def _is_stanza(paragraph: Paragraph) -> bool:
    return len(paragraph.lines) > 1 or len(paragraph.lines[0].text) > _PROSE


def _space_between(above: Paragraph, below: Paragraph) -> int:
    are_alike = above.style == below.style
    after = 0 if are_alike and above.is_close_to_like else above.after
    before = 0 if are_alike and below.is_close_to_like else below.before
    return after + before
