"""The text of a line or a heading, out of the markup inside it."""

import re
from collections.abc import Iterable, Iterator

from corpus.formats.poems import clean
from corpus.formats.tei import apparatus, spacing
from corpus.formats.tei.spacing import Gap, Piece
from corpus.formats.tei.tree import REMOVED, UNKNOWN, Node

MISSING = "[…]"

_XML_SPACE = " \t\r\n"
_TOKENS = ("w", "pc", "c")
_MILESTONES = {"pb": Gap.TIGHT, "cb": Gap.TIGHT, "milestone": Gap.TIGHT, "lb": Gap.TURN}
_EMPTY = {"sb": Gap.SYLLABLE, "caesura": Gap.LOOSE, "space": Gap.INNER, REMOVED: Gap.TIGHT}
_IN_WORD = re.compile(r"hyphen|inword|worddiv|nobreak", re.I)
_INITIAL = re.compile(r"init|drop", re.I)
_OLD_TYPE = str.maketrans(
    {"ſ": "s", "ﬅ": "st", "ﬆ": "st", "ﬁ": "fi", "ﬂ": "fl", "ﬀ": "ff", "∣": ""}
)
_MISSING_RUN = re.compile(rf"{re.escape(MISSING)}(?: ?{re.escape(MISSING)})+")


def texts(lines: Iterable[Iterable[Node]]) -> list[str]:
    """The texts of a poem's lines, each of which may come in several parts."""
    lines = [list(parts) for parts in lines]
    found = spacing.joined(_line_pieces(parts) for parts in lines)
    return [_tidy(text, parts[0]) for text, parts in zip(found, lines, strict=True)]


def text_of(node: Node) -> str:
    return texts([[node]])[0]


def verbatim(node: Node) -> str:
    """For our own files, whose lines must come back just as they went out."""
    is_plain = all(isinstance(child, str) for child in node.children)
    return clean("".join(map(str, node.children))) if is_plain else text_of(node)


def is_in_word(milestone: Node) -> bool:
    said = milestone.get("rend") + milestone.type
    return milestone.get("break") == "no" or bool(_IN_WORD.search(said))


def _line_pieces(parts: list[Node]) -> Iterator[Piece]:
    for part in parts:
        yield from _content(part)
        yield Gap.TURN


def _tidy(text: str, line: Node) -> str:
    text = clean(text)
    if not text.isascii():
        text = _MISSING_RUN.sub(MISSING, text.translate(_OLD_TYPE))
    if text[:2].isupper() and text[2:3].islower() and _has_initial(line):
        return text[0] + text[1].lower() + text[2:]  # printers set "THe" after a large T
    return text


def _has_initial(line: Node) -> bool:
    marks = (node.get("rend") + node.get("rendition") + node.type for node in line.descendants())
    return any(map(_INITIAL.search, marks))


def _content(node: Node) -> Iterator[Piece]:
    last = len(node.children) - 1
    for place, child in enumerate(node.children):
        if isinstance(child, Node):
            yield from _element(child)
        elif words := child.strip(_XML_SPACE):
            lead, _, trail = child.partition(words)
            if lead:
                yield _edge(lead, is_inner=place == 0)
            yield words
            if trail:
                yield _edge(trail, is_inner=place == last)
        else:
            yield Gap.LAYOUT if "\n" in child else Gap.SPACE


def _edge(space: str, is_inner: bool) -> Gap:
    if "\n" not in space:
        return Gap.INNER if is_inner else Gap.SPACE
    return Gap.SPACE if space.startswith(" ") else Gap.LOOSE


def _element(node: Node) -> Iterator[Piece]:
    tag = node.tag
    if tag in _MILESTONES:
        yield Gap.JOIN if is_in_word(node) else _MILESTONES[tag]
    elif tag in _EMPTY:
        yield _EMPTY[tag]
        yield from _content(node)
    elif tag == "g" and "eol" in node.get("ref").lower():  # a hyphen at the end of a printed line
        yield Gap.JOIN
    elif tag in ("gap", UNKNOWN) or (tag == "g" and not node.children):
        yield MISSING
    elif tag == "c" and not node.has_own_words() and not node.elements():
        yield Gap.SPELT
    elif edited := apparatus.edited_in_p4(node):
        yield edited
    elif tag == "subst":
        for child in node.elements():  # white space here is never text
            yield from _element(child)
    else:
        yield from _with_edges(node)


def _with_edges(node: Node) -> Iterator[Piece]:
    edges = [Gap.WORD] if node.tag in ("w", "pc") else [Gap.TURN] if node.tag == "l" else []
    join, part = node.get("join"), node.get("part") if node.tag in _TOKENS else ""
    yield from edges
    if join in ("left", "both") or part in ("M", "F"):
        yield Gap.JOIN
    yield from _content(node)
    if join in ("right", "both") or part in ("I", "M"):
        yield Gap.JOIN
    yield from edges
