"""A Word document's paragraphs in reading order, each as the lines that it shows."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from corpus.formats.poems import DEEPEST_INDENT, Problem, clean
from corpus.formats.typeset import Document, Line, Look
from corpus.formats.word_runs import CONTENTS, LINE_BREAK, PAGE_BREAK, Runs
from corpus.formats.word_styles import (
    Element,
    Properties,
    Styles,
    W,
    child,
    heading_level,
    is_on,
    measure,
    value,
)

_TAB = 4  # spaces. Word's tab stops are half an inch apart,
_TWIPS_A_SPACE = 180  # and so is its step of indent.
_AUTOMATIC_SPACING = 280  # twips
_BREAK = re.compile(f"([{LINE_BREAK}{PAGE_BREAK}])")
_UNREAD_ROLES = {"contents": CONTENTS, "caption": "captions"}
_SAME_PAGE = ("continuous", "nextColumn")


@dataclass(slots=True)
class Paragraph:
    lines: list[Line]  # at least one. The gap above the first counts empty paragraphs.
    style: str
    role: str
    level: int
    before: int  # the space around it, in twips
    after: int
    is_close_to_like: bool  # has no such space next to a paragraph of its own style


class Paragraphs:
    """Lines are numbered as Word would count them, if none were wrapped."""

    def __init__(self, body: Element, styles: Styles, document: Document):
        self._body, self._styles, self._document = body, styles, document
        self._runs = Runs(styles, lambda kind: document.leave_out_all(self._number + 1, kind))
        self._number = self._gap = 0
        self._starts_page = False
        self._carried: list[tuple[str, Look]] = []  # from a paragraph that runs into the next
        # How a section starts is stated at its end.
        self._next_sections = iter(body.xpath(".//w:sectPr[not(parent::w:sectPrChange)]")[1:])
        in_boxes = body.xpath("count(.//w:t[ancestor::w:txbxContent])")
        self._is_in_boxes = in_boxes > body.xpath("count(.//w:t)") - in_boxes

    def __iter__(self) -> Iterator[Paragraph]:
        yield from self._blocks(self._body)
        yield from self._finished({"style": ""})

    def _blocks(self, parent: Element) -> Iterator[Paragraph]:
        for element in self._runs.within(parent, W + "p", W + "tbl"):
            if element.tag == W + "tbl":
                yield from self._table(element)
            else:
                yield from self._paragraph(element)
            boxes, self._runs.boxes = self._runs.boxes, []
            for box in boxes:
                yield from self._box(box)

    def _paragraph(self, element: Element) -> Iterator[Paragraph]:
        properties, own = self._styles.of_paragraph(element), child(element, "pPr")
        pieces = list(self._runs.pieces(element, properties))
        if kind := _UNREAD_ROLES.get(properties.get("role", "")):
            self._document.leave_out_all(self._number + 1, kind)
        else:
            self._carried += pieces
            self._starts_page |= is_on(properties, "pageBreakBefore")
            if not self._runs_on(child(own, "rPr"), properties):
                yield from self._finished(properties)
        if child(own, "sectPr") is not None:
            self._starts_page |= value(next(self._next_sections, None), "type") not in _SAME_PAGE

    def _runs_on(self, mark: Element | None, properties: Properties) -> bool:
        """Whether the paragraph's end is deleted or hidden, or it is a dropped capital."""
        return (
            child(mark, "del") is not None
            or child(mark, "moveFrom") is not None
            or is_on(properties, "framePr dropCap")
            or (not self._carried and is_on(self._styles.of_run(mark, properties), "vanish"))
        )

    def _finished(self, properties: Properties) -> Iterator[Paragraph]:
        pieces, self._carried = self._carried, []
        left = measure(properties, "ind left") or measure(properties, "ind start")
        first = -measure(properties, "ind hanging") or measure(properties, "ind firstLine")
        lines = []
        for text, look, end in _split(pieces):
            self._number += 1
            if clean(text):
                spaces = min(max(round((left + first) / _TWIPS_A_SPACE), 0), DEEPEST_INDENT)
                text = text.lstrip() if look.is_centred else " " * spaces + text.expandtabs(_TAB)
                lines.append(Line(self._number, text, self._gap, look, 0, self._starts_page))
                self._gap, self._starts_page = 0, False
            else:
                self._gap += 1
            self._starts_page |= end == PAGE_BREAK
            first = 0
        if lines:
            yield Paragraph(
                lines,
                properties["style"],
                properties.get("role", ""),
                heading_level(properties),
                _space(properties, "before"),
                _space(properties, "after"),
                is_on(properties, "contextualSpacing"),
            )

    def _table(self, table: Element) -> Iterator[Paragraph]:
        """Cell by cell, or down each column if it has a line in each cell."""
        rows = [
            list(self._runs.within(row, W + "tc")) for row in self._runs.within(table, W + "tr")
        ]
        cells = [cell for row in rows for cell in row]
        groups = [[cell] for cell in cells]
        if all(_has_one_line(cell) for cell in cells):
            columns: dict[int, list[Element]] = {}
            for row in rows:
                for place, cell in enumerate(row):
                    columns.setdefault(place, []).append(cell)
            groups = list(columns.values())
        start, read = 0, 0
        for group in groups:
            self._gap = max(self._gap, 1)
            paragraphs = [found for cell in group for found in self._blocks(cell)]
            texts = [line.text for paragraph in paragraphs for line in paragraph.lines]
            if texts and all(text.strip(" .").isdigit() for text in texts) and len(group) > 1:
                self._document.leave_out_all(self._number, "columns of numbers")
            elif texts:
                start, read = start or paragraphs[0].lines[0].number, read + 1
                yield from paragraphs
            self._gap = 1
        if read > 1 and max(map(len, rows)) > 1:
            doubt = "This was in a table of several columns, so its parts may be out of order."
            self._document.doubts.append(Problem(start, doubt))

    def _box(self, box: Element) -> Iterator[Paragraph]:
        """A box floats outside the order of the text, so it is read only if most text is boxed."""
        if self._is_in_boxes:
            self._gap = max(self._gap, 1)
            doubt = "This was in a text box, so its parts may be out of order."
            for index, paragraph in enumerate(self._blocks(box)):
                if index == 0:
                    self._document.doubts.append(Problem(paragraph.lines[0].number, doubt))
                yield paragraph
            self._gap = max(self._gap, 1)
        elif text := all_text(box):
            self._document.leave_out(self._number, "A text box", text)


def all_text(parent: Element) -> str:
    texts = (element.text or " " for element in parent.iter(W + "t"))
    return clean("".join(texts))


def _has_one_line(cell: Element) -> bool:
    return sum(1 for _ in cell.iter(W + "p", W + "br")) <= 1


def _space(properties: Properties, side: str) -> int:
    if is_on(properties, f"spacing {side}Autospacing"):
        return _AUTOMATIC_SPACING
    return measure(properties, f"spacing {side}")


def _split(pieces: Iterable[tuple[str, Look]]) -> Iterator[tuple[str, Look, str]]:
    """Each line, the look that all its words share, and the break that ends it."""
    texts: list[str] = []
    looks: set[Look] = set()
    for piece, look in (*pieces, (LINE_BREAK, Look())):
        for text in _BREAK.split(piece):
            if text in (LINE_BREAK, PAGE_BREAK):
                shared = Look(*map(min, zip(*looks, strict=True))) if looks else look
                yield "".join(texts), shared, text
                texts, looks = [], set()
            else:
                texts.append(text)
                if any(letter.isalnum() for letter in text):
                    looks.add(look)
