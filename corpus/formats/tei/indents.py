"""How far an edition indents a line: by name, by CSS, or by the space that it starts with."""

import re

from corpus.formats.tei.tree import Node

_STEP = 2  # spaces to a level of indent
_SPACES_IN = {"ch": 1, "em": 2, "rem": 2, "ex": 1, "px": 1 / 8, "pt": 1 / 6, "%": 1 / 2}
_SPACES_IN |= {"in": 12, "cm": 5, "mm": 1 / 2}
_CSS = re.compile(
    r"(?:text-indent|(?:margin|padding)-(?:left|inline-start))\s*[:(]\s*"
    r"(-?\d{0,4}\.?\d{1,4})\s*([a-z%]*)"
)
_LEVEL = re.compile(
    r"(?<![a-z-])(?:(?:l|lg|line)?indent(?:ed)?[-_(: ]?(\d{1,2})?|(?:i|ti-)(\d))(?![a-z])"
)
_LONGEST_STYLE = 300  # characters: that of a stanza is read again for each line
_QUANTITY = re.compile(r"\d{1,3}")


def of_line(line: Node, renditions: dict[str, str]) -> int:
    """`renditions` has the CSS that the header gives to names."""
    spaces = _leading_space(line, renditions)
    for node in line.outwards():
        if node.tag in ("l", "lg"):
            spaces += _declared(node, renditions)
    return max(round(spaces), 0)


def _declared(node: Node, renditions: dict[str, str]) -> float:
    if level := _QUANTITY.fullmatch(node.get("indent")):
        return _STEP * int(level[0])
    if not node.attributes:
        return 0
    names = (name.lstrip("#") for name in node.get("rendition")[:_LONGEST_STYLE].split())
    styles = [node.get("rend"), node.get("style"), *(renditions.get(name, name) for name in names)]
    style = ";".join(part[:_LONGEST_STYLE] for part in styles).lower()
    if lengths := _CSS.findall(style):
        return sum(float(number) * _SPACES_IN.get(unit, _STEP) for number, unit in lengths)
    named = _LEVEL.search(style)
    return _STEP * int(named[1] or named[2] or 1) if named else 0


def _leading_space(line: Node, renditions: dict[str, str]) -> float:
    spaces = 0.0
    for child in line.children:
        if isinstance(child, str):
            words = child.lstrip()
            spaces += _typed(child[: len(child) - len(words)])
            if words:
                break
        elif child.tag == "space":
            spaces += _width(child)
        elif child.children:
            return spaces + _declared(child, renditions)
    return spaces


def _typed(space: str) -> int:
    """One stray space is no indent, and nor is the layout of the XML."""
    fixed = space.count("\xa0") + space.count("\u2002") + _STEP * space.count("\u2003")
    plain = space.expandtabs(2 * _STEP).count(" ")
    return fixed + (plain if plain > 1 and "\n" not in space else 0)


def _width(space: Node) -> float:
    size = space.get("quantity") + " " + space.get("extent") + " " + space.get("unit")
    if not (number := _QUANTITY.search(size)):
        return _STEP
    unit = size[number.end() :].strip().removesuffix("s")
    return int(number[0]) * _SPACES_IN.get(unit, 1)
