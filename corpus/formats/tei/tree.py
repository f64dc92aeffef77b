"""XML as a tree that is pruned while it grows.

Expat parses it because it reads no DTD or other outside file, yet hands over the entities that
those would declare. Names lose their prefixes and their capitals, which vary between editions.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from html.entities import html5
from xml.parsers import expat

from phonetics.errors import InputError

UNKNOWN = "#entity"  # the tag of a node that stands for an entity that could not be had
REMOVED = "#removed"  # and of one that stands where a note or the like was
_DEEPEST = 150  # elements inside each other, well within Python's limit on recursion


@dataclass(eq=False, slots=True)
class Node:
    tag: str
    attributes: dict[str, str]
    line: int
    parent: "Node | None" = None
    children: "list[Node | str]" = field(default_factory=list)
    within: frozenset[str] = frozenset()  # the tags of its ancestors
    # The rest is what the reader has found in it so far.
    verse: int = 0  # lines
    breaks: int = 0  # marks of a new printed line
    ends_in_prose: bool = False
    title: str | None = None
    is_title_weak: bool = False  # a number or a subtitle, which a later head may replace
    poet: str = ""
    signature: str = ""
    doubt: str = ""

    def get(self, attribute: str) -> str:
        return self.attributes.get(attribute, "")

    @property
    def type(self) -> str:
        return self.get("type").lower()

    def outwards(self) -> "Iterator[Node]":
        """Itself, and then its ancestors."""
        node: Node | None = self
        while node:
            yield node
            node = node.parent

    def elements(self) -> "list[Node]":
        return [child for child in self.children if isinstance(child, Node)]

    def descendants(self, *tags: str) -> "Iterator[Node]":
        for child in self.children:
            if isinstance(child, Node):
                if not tags or child.tag in tags:
                    yield child
                yield from child.descendants(*tags)

    def first(self, *tags: str) -> "Node | None":
        return next(self.descendants(*tags), None)

    def clear(self) -> None:
        """Part it from all that it holds, which is then freed without waiting for the collector."""
        for child in self.elements():
            child.clear()
        self.children = []

    def has_own_words(self) -> bool:
        return any(isinstance(child, str) and child.strip() for child in self.children)


@dataclass(slots=True)
class _Start:
    name: str
    attributes: dict[str, str]
    line: int


_Event = _Start | str | None  # None ends an element


def declared_encoding(start: bytes) -> str:
    """What an XML declaration names, if not one of the defaults that outlive a change."""
    declared = re.match(
        rb"""<\?xml [^>]{0,40}encoding=["'](?!(?i:utf|us-ascii|iso-8859-1\b))([\w-]+)""", start
    )
    return declared[1].decode() if declared else ""


def parse(pieces: Iterable[str]) -> Iterator[Node]:
    """Each element at its end, when it is the last child of its parent."""
    node: Node | None = None
    surroundings: list[frozenset[str]] = [frozenset()]
    texts: list[str] = []
    for event in _events(pieces):
        if isinstance(event, str):
            texts.append(event)
            continue
        if texts and node:
            node.children.append("".join(texts))
        texts.clear()
        if event:
            if len(surroundings) > _DEEPEST:
                raise InputError(f"On line {event.line}, the XML is nested over {_DEEPEST} deep.")
            attributes = {_local(name): value for name, value in event.attributes.items()}
            child = Node(_local(event.name), attributes, event.line, node, [], surroundings[-1])
            surroundings.append(child.within | {child.tag})
            if node:
                node.children.append(child)
            node = child
        elif node:
            surroundings.pop()
            yield node
            node = node.parent


def _local(name: str) -> str:
    return name.rpartition(":")[2].lower()


def _events(pieces: Iterable[str]) -> Iterator[_Event]:
    events: list[_Event] = []
    parser = _parser(events)
    has_begun = False
    try:
        for piece in pieces:
            if not has_begun:  # XML allows no space before its declaration, but pasting adds it
                piece = piece.lstrip()
                has_begun = bool(piece)
            parser.Parse(piece)
            yield from events
            events.clear()
    except expat.ExpatError as error:
        raise InputError(f"The XML is damaged: {error}.") from error
    if not has_begun:
        return
    try:
        parser.Parse("", True)
    except expat.ExpatError as error:
        raise InputError(f"The XML is damaged: it is cut short on line {error.lineno}.") from error
    yield from events


def _parser(events: list[_Event]) -> expat.XMLParserType:
    parser = expat.ParserCreate()

    def start(name: str, attributes: dict[str, str]) -> None:
        events.append(_Start(name, attributes, parser.CurrentLineNumber))

    def unknown(name: str) -> None:
        start(UNKNOWN, {"name": name})
        events.append(None)

    def undeclared(name: str, is_in_dtd: bool) -> None:
        if is_in_dtd:
            return
        if character := html5.get(f"{name};"):  # HTML took its names from the same ISO sets
            events.append(character)
        else:
            unknown(f"&{name};")

    def outside(context: str | None, _base: object, address: str | None, _name: object) -> int:
        if context is None:  # a part of the DTD: taken as empty, so that later parts still count
            parser.ExternalEntityParserCreate(None).Parse("", True)
        else:
            unknown(address or "")
        return 1

    parser.UseForeignDTD(True)
    parser.SetParamEntityParsing(expat.XML_PARAM_ENTITY_PARSING_ALWAYS)
    parser.StartElementHandler = start
    parser.EndElementHandler = lambda _name: events.append(None)
    parser.CharacterDataHandler = events.append
    parser.SkippedEntityHandler = undeclared
    parser.ExternalEntityRefHandler = outside
    return parser
