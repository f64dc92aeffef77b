"""The text that a Word paragraph shows, with its tracked changes accepted."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from corpus.formats.typeset import Look
from corpus.formats.word_styles import Element, Properties, Styles, W, child, is_on, measure, value

LINE_BREAK, PAGE_BREAK = "\n", "\f"
CONTENTS = "tables of contents and indexes"

_COMPATIBLE = "{http://schemas.openxmlformats.org/markup-compatibility/2006}"
_MATHS = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"
_CHARACTERS = {W + "tab": "\t", W + "ptab": "\t", W + "cr": LINE_BREAK, W + "noBreakHyphen": "-"}
_SPELLINGS = str.maketrans({"\n": " ", "\r": " ", "\u2011": "-", "\u2028": LINE_BREAK, "\xad": ""})
_NOT_VERSE = {
    W + "del": "tracked deletions",
    W + "moveFrom": "tracked deletions",
    W + "commentReference": "comments",
    W + "footnoteReference": "footnotes",
    W + "endnoteReference": "endnotes",
    W + "sym": "characters in symbol fonts",
    W + "altChunk": "embedded documents",
    W + "object": "embedded documents",
    W + "rt": "glosses above words",
    _MATHS + "oMath": "equations",
}
_DRAWINGS = (W + "drawing", W + "pict")
_PASSED_OVER = (W + "pPr", W + "rPr", W + "sdtPr", W + "sdtEndPr", _COMPATIBLE + "Fallback")
_LISTING_FIELDS = ("TOC", "INDEX")
_SHORTEST_INSTRUCTION = 20  # characters that are enough to name a field


@dataclass
class _Field:
    instruction: str = ""
    is_shown: bool = False  # its instruction comes first, and then its result
    is_in_shown: bool = True  # whether the fields around it let it be seen


@dataclass
class Runs:
    """Reads paragraphs in order, since a field may run through many."""

    styles: Styles
    leave_out: Callable[[str], None]
    boxes: list[Element] = field(default_factory=list)  # the text boxes met so far
    _fields: list[_Field] = field(default_factory=list)

    @property
    def is_shown(self) -> bool:
        return not self._fields or self._fields[-1].is_shown

    def within(self, parent: Element, *tags: str) -> Iterator[Element]:
        """The elements with these tags, through links, controls and insertions around them."""
        for element in parent:
            if element.tag in tags:
                yield element
            elif element.tag in _NOT_VERSE:
                self.leave_out(_NOT_VERSE[element.tag])
            elif element.tag in _DRAWINGS:
                boxes = list(self._boxes(element))
                self.boxes += boxes
                if not boxes:
                    self.leave_out("pictures")
            elif element.tag == W + "sdt" and (kind := _unread_control(element)):
                self.leave_out(kind)
            elif element.tag not in _PASSED_OVER:
                yield from self.within(element, *tags)

    def pieces(self, parent: Element, paragraph: Properties) -> Iterator[tuple[str, Look]]:
        """Each piece of text, or break, with how it looks."""
        is_centred = paragraph.get("jc") == "center"
        for run in self.within(parent, W + "r"):
            set_in = self.styles.of_run(child(run, "rPr"), paragraph)
            text = "".join(self._texts(run))
            if text and is_on(set_in, "vanish"):
                self.leave_out("hidden words")
            elif text.strip() and (is_on(set_in, "strike") or is_on(set_in, "dstrike")):
                self.leave_out("struck-out words")
            elif text:
                size = measure(set_in, "sz")
                yield text, Look(size, is_on(set_in, "b"), is_on(set_in, "u"), is_centred)

    def _texts(self, run: Element) -> Iterator[str]:
        tags = (W + "t", W + "br", W + "fldChar", W + "instrText", *_CHARACTERS)
        for element in self.within(run, *tags):
            if element.tag in (W + "fldChar", W + "instrText"):
                self._follow_field(element)
            elif not self.is_shown:
                continue
            elif element.tag == W + "t":
                yield (element.text or "").translate(_SPELLINGS)
            elif element.tag == W + "br":
                yield PAGE_BREAK if element.get(W + "type") == "page" else LINE_BREAK
            else:
                yield _CHARACTERS[element.tag]

    def _follow_field(self, element: Element) -> None:
        step = element.get(W + "fldCharType")
        if step == "begin":
            self._fields.append(_Field(is_in_shown=self.is_shown))
        elif not self._fields:
            return
        elif step == "end":
            self._fields.pop()
        elif step == "separate":
            last = self._fields[-1]
            is_listing = last.instruction.upper().startswith(_LISTING_FIELDS)
            last.is_shown = last.is_in_shown and not is_listing
            if is_listing:
                self.leave_out(CONTENTS)
        else:
            instruction = self._fields[-1].instruction + (element.text or "")
            self._fields[-1].instruction = instruction.lstrip()[:_SHORTEST_INSTRUCTION]

    def _boxes(self, drawing: Element) -> Iterator[Element]:
        for element in drawing:
            if element.tag == W + "txbxContent":
                yield element
            elif element.tag not in _PASSED_OVER:
                yield from self._boxes(element)


def _unread_control(control: Element) -> str:
    properties = child(control, "sdtPr")
    if value(child(properties, "docPartObj"), "docPartGallery") == "Table of Contents":
        return CONTENTS
    return "" if child(properties, "showingPlcHdr") is None else "prompts in unfilled fields"
