"""How Word sets a paragraph or a run of text: its own properties over those of its styles."""

import re
from typing import Any

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"

Element = Any  # lxml has no types
# Each attribute under a name such as "spacing after", and `w:val` under its element's name.
Properties = dict[str, str]

_OFF = ("0", "false", "off", "none")
_LONGEST_DESCENT = 20  # styles based on one another; a damaged file may have a ring of them
_BODY_LEVEL = 9  # the outline level of text that is no heading
_TWIPS = {"pt": 20, "pc": 240, "pi": 240, "in": 1440, "cm": 567, "mm": 56.7}
_MEASURE = re.compile(r"(-?\d{1,9}(?:\.\d+)?)([a-z]{2})?")
# A file names Word's own styles in English, whatever language shows them.
_ROLES = {
    "title": re.compile("title"),
    "subtitle": re.compile("subtitle"),
    "author": re.compile("author|poet|byline"),
    "contents": re.compile(r"(?:toc|contents|index) (?:\d|heading)"),
    "caption": re.compile("caption"),
}
_HEADING = re.compile(r"heading ([1-9])")
_READ = ("b", "u", "sz", "vanish", "strike", "dstrike", "jc", "ind", "spacing", "outlineLvl")
_READ_TAGS = [W + name for name in (*_READ, "contextualSpacing", "pageBreakBefore", "framePr")]


class Styles:
    def __init__(self, root: Element):
        self._styles = {style.get(W + "styleId"): style for style in root.iterfind(W + "style")}
        self._known: dict[tuple[str, str], Properties] = {}
        self._defaults = {
            kind: _own(root.find(f"{W}docDefaults/{W}{kind}Default/{W}{kind}"))
            for kind in ("pPr", "rPr")
        }
        self._usual = ""
        for name, style in self._styles.items():
            if style.get(W + "type") == "paragraph" and style.get(W + "default", "0") not in _OFF:
                self._usual = name

    def of_paragraph(self, paragraph: Element) -> Properties:
        """With its "style", and the "role" that the style gives it, if any."""
        own = child(paragraph, "pPr")
        style = value(own, "pStyle") or self._usual
        return self._defaults["pPr"] | self._inherited(style, "pPr") | _own(own) | {"style": style}

    def of_run(self, own: Element | None, paragraph: Properties) -> Properties:
        return (
            self._defaults["rPr"]
            | self._inherited(paragraph["style"], "rPr")
            | self._inherited(value(own, "rStyle"), "rPr")
            | _own(own)
        )

    def _inherited(self, name: str, kind: str) -> Properties:
        if (name, kind) not in self._known:
            found: Properties = {}
            style = self._styles.get(name)
            for _ in range(_LONGEST_DESCENT):
                if style is None:
                    break
                found = _named(value(style, "name").lower()) | _own(child(style, kind)) | found
                style = self._styles.get(value(style, "basedOn"))
            self._known[name, kind] = found
        return self._known[name, kind]


def child(parent: Element | None, name: str) -> Element | None:
    return None if parent is None else next(parent.iterchildren(W + name), None)


def value(parent: Element | None, name: str) -> str:
    found = child(parent, name)
    return "" if found is None else str(found.get(W + "val", ""))


def is_on(properties: Properties, name: str) -> bool:
    return properties.get(name, "0") not in _OFF


def measure(properties: Properties, name: str) -> int:
    """A number, or a length in twentieths of a point."""
    found = _MEASURE.fullmatch(properties.get(name, ""))
    return round(float(found[1]) * _TWIPS.get(found[2], 1)) if found else 0


def heading_level(paragraph: Properties) -> int:
    """1 for a document's title, 2 for its first level of headings, and 0 for other text."""
    if role := paragraph.get("role"):
        return 1 if role == "title" else 0
    if "outlineLvl" in paragraph and 0 <= (level := measure(paragraph, "outlineLvl")) < _BODY_LEVEL:
        return level + 2
    # LibreOffice takes the outline level away from a style that is based on a heading.
    return int(paragraph["heading"]) + 1 if "heading" in paragraph else 0


def _named(name: str) -> Properties:
    if heading := _HEADING.fullmatch(name):
        return {"role": "", "heading": heading[1]}
    for role, names in _ROLES.items():
        if names.fullmatch(name):
            return {"role": role}
    return {}


def _own(properties: Element | None) -> Properties:
    found: Properties = {}
    for element in () if properties is None else properties.iterchildren(*_READ_TAGS):
        name = element.tag.removeprefix(W)
        found[name] = element.get(W + "val", "1")
        for attribute, text in element.items():
            found[f"{name} {attribute.removeprefix(W)}"] = text
    if "ind firstLine" in found:  # either one cancels the other in a style beneath
        found.setdefault("ind hanging", "0")
    return found
