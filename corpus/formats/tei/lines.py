"""A poem's elements as whole lines in whole stanzas, however the edition has cut them up."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from corpus.formats.poems import Problem
from corpus.formats.tei import text
from corpus.formats.tei.headings import DIVISIONS
from corpus.formats.tei.paragraphs import BLOCKS
from corpus.formats.tei.tree import Node

Line = list[Node]  # its parts

_GROUPS = {"lg", "ab", *DIVISIONS}
_MOST_COPIES = 10  # times the size of a poem, so that it stays in proportion to its file
_LONGEST_RUN = 1_000  # lines outside any <lg>, after which they go on in another stanza


@dataclass
class Run:
    group: Node  # the element that makes a stanza of these lines
    lines: list[Line] = field(default_factory=list)


def is_stanza_break(node: Node) -> bool:
    if node.tag == "milestone":
        return node.get("unit").lower() in ("stanza", "strophe", "para", "paragraph", "lg")
    return node.tag in ("head", "label") or (node.tag == "space" and node.get("dim") == "vertical")


def is_copy(node: Node) -> bool:
    """A refrain may be written once, and after that only pointed at."""
    return node.tag in ("l", "lg") and bool(_original(node)) and not node.children


class Gathering:
    def __init__(self, poem: Node):
        self.runs: list[Run] = []
        self.problems: list[Problem] = []
        self._written: dict[str, Node] = {}  # by id
        self._awaited: dict[str, Line] = {}  # by the id of a part, or of the one to come next
        self._last: Line = []
        self._is_parted = True
        self._copies_allowed = _MOST_COPIES * _size(poem)
        self._walk(poem, poem)

    def _walk(self, node: Node, group: Node) -> None:
        if node.tag in BLOCKS and not node.verse:
            self._report(node, "A paragraph of prose", text.text_of(node))
            return
        if node.tag == "lg" and node.has_own_words():
            words = [child for child in node.children if isinstance(child, str)]
            self._report(node, "Text outside any line", " ".join(" ".join(words).split()))
        for child in node.elements():
            if is_copy(child):
                self._copy(child, group)
            elif child.tag == "l":
                self._add(child, group)
            elif child.tag == "gap":
                self.problems.append(Problem(child.line, "The edition leaves something out here."))
            elif is_stanza_break(child):
                self._is_parted |= group.tag != "lg"
            else:
                self._walk(child, self._group(child, group))
            if child.get("id") and child.children:
                self._written[child.get("id")] = child

    def _group(self, node: Node, outer: Node) -> Node:
        goes_on = node.get("part") in ("M", "F") or node.get("prev")
        if node.tag == "lg" and goes_on and self.runs:
            self._is_parted = False
            return self.runs[-1].group
        return node if node.tag in _GROUPS else outer

    def _add(self, part: Node, group: Node) -> None:
        if not part.elements() and not part.has_own_words():
            self._is_parted |= group.tag != "lg"
            return
        line = self._begun(part)
        if not line:
            is_full = self.runs and len(self.runs[-1].lines) >= _LONGEST_RUN and group.tag != "lg"
            if self._is_parted or is_full or self.runs[-1].group is not group:
                self.runs.append(Run(group))
            line = []
            self.runs[-1].lines.append(line)
        line.append(part)
        self._last, self._is_parted = line, False
        for name in (part.get("id"), part.get("next").lstrip("#")):
            if name:
                self._awaited[name] = line

    def _begun(self, part: Node) -> Line | None:
        """The line that this element goes on with, if any."""
        for name in (part.get("prev").lstrip("#"), part.get("id")):
            line = self._awaited.get(name)
            if line and (name != part.get("id") or line[-1].get("next").lstrip("#") == name):
                return line
        is_open = bool(self._last) and self._last[-1].get("part").upper() != "F"
        return self._last if is_open and part.get("part").upper() in ("M", "F") else None

    def _copy(self, copy: Node, group: Node) -> None:
        original = self._written.get(_original(copy))
        if not original or self._copies_allowed < 0:
            self._report(copy, "A repeat of other verse", _original(copy))
            return
        self._copies_allowed -= _size(original)
        group = copy if copy.tag == "lg" else group
        for line in _lines_in(original):
            self._add(Node("l", {}, copy.line, copy.parent, line.children), group)

    def _report(self, node: Node, what: str, words: str) -> None:
        if words:
            self.problems.append(Problem(node.line, f"{what} was left out: “{words[:40]}”."))


def _size(node: Node) -> int:
    return 1 + sum(len(c) if isinstance(c, str) else _size(c) for c in node.children)


def _original(copy: Node) -> str:
    return (copy.get("copyof") or copy.get("sameas")).lstrip("#")


def _lines_in(node: Node) -> Iterator[Node]:
    return iter([node]) if node.tag == "l" else node.descendants("l")
