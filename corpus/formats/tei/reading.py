"""A document, element by element. What is finished with is dropped, so that memory stays flat."""

from collections.abc import Iterable, Iterator

from corpus.formats.poems import Poem, Problem
from corpus.formats.tei import apparatus, headings, lines, paragraphs, poem, text, tree
from corpus.formats.tei.headings import DIVISIONS, DOCUMENTS, HEADERS
from corpus.formats.tei.names import name_in
from corpus.formats.tei.paragraphs import BLOCKS
from corpus.formats.tei.tree import Node
from corpus.formats.tei.writing import OUR_NAMESPACE

_STRUCTURE = DIVISIONS | DOCUMENTS | {"front", "back"}
_CREDITS = {"docauthor", "byline", "signed"}
_HEADS = {"head", "divheader", "doctitle"}
_OWNERS = _STRUCTURE - {"front"} | {"lg", "note", "epigraph", "cit", "argument", "figure"}
_WITH_LINE_BREAKS = BLOCKS | DIVISIONS | {"lg", "quote", "epigraph"}
_IN_TEXT = {"l", *_HEADS, *_CREDITS, *HEADERS}
_MAY_BE_TEXT = {"hi", "seg", "emph", "q", "gap", "bibl"}


def read(pieces: Iterable[str]) -> Iterator[Poem | Problem]:
    reader = _Reader()
    for node in tree.parse(pieces):
        yield from reader.finish(node)
    if prose := reader.paragraphs.prose:
        which = "A paragraph with line breaks was"
        if prose > 1:
            which = f"From here on, {prose:,} paragraphs with line breaks were"
        yield Problem(reader.paragraphs.first_prose_line, f"{which} taken for prose and left out.")


class _Reader:
    def __init__(self) -> None:
        self.paragraphs = paragraphs.Paragraphs()
        self._editor = apparatus.Editor()
        self._edition = poem.Edition()
        self._root: Node | None = None
        self._last_poet = ""

    def finish(self, node: Node) -> Iterator[Poem | Problem]:
        if self._root is None:
            *_, self._root = node.outwards()
            self._edition.is_ours = OUR_NAMESPACE in self._root.attributes.values()
        is_in_text = not node.within.isdisjoint(_IN_TEXT)
        yield from self._tidy(node, is_in_text)
        if node.parent and (node.tag in BLOCKS or node.tag in ("l", "lg")):
            node.parent.ends_in_prose = not node.verse
        if where := apparatus.aside(node) or _aside_around(node):
            if node.verse:
                yield apparatus.left_out(node, where)
            _drop(node)
        elif node.tag in HEADERS:
            self._take_header(node)
        elif node.tag in _CREDITS:
            self._take_credit(node)
        elif node.tag in _HEADS and not is_in_text:
            yield from self._take_head(node)
        elif not is_in_text and _can_stand_alone(node) and headings.is_poem(node):
            yield from self._poem(node)
            _drop(node)
        elif node.parent and _is_needed(node, node.parent):
            node.parent.verse += node.verse
            node.parent.breaks += node.breaks
        else:
            _drop(node)

    def _tidy(self, node: Node, is_in_text: bool) -> Iterator[Problem]:
        """Settle what it says, and count its lines."""
        if node.tag in ("ab", "seg") and node.type in ("l", "line") and not is_in_text:
            node.tag = "l"
        if node.tag in ("l", "line") or lines.is_copy(node):
            node.verse = 1
        elif paragraphs.is_break(node):
            node.breaks = 1
        elif node.tag in apparatus.VARIANTS:
            yield from self._editor.settle(node)
        elif node.tag == "label" or node.tag in _HEADS or node.tag in _CREDITS:
            if node.verse:
                yield apparatus.left_out(node, "a heading")
            if node.tag == "label":
                node.children = []
            node.verse = 0
        elif node.tag in (tree.UNKNOWN, "include") and node.within.isdisjoint(HEADERS):
            name = node.get("name") or node.get("href")
            yield Problem(node.line, f"“{name[:80]}” is kept outside this file, and was left out.")
        elif node.tag in _WITH_LINE_BREAKS and not node.verse and not is_in_text:
            is_bare = node.tag in DIVISIONS and not node.has_own_words()
            if (node.breaks and not is_bare) or (node.tag == "lg" and node.has_own_words()):
                self.paragraphs.find_verse(node)
                node.breaks = 0

    def _poem(self, node: Node) -> Iterator[Poem | Problem]:
        if not node.verse and "poem" in node.type:
            paragraphs.read_as_prose_poem(node)
        if node.verse:
            for found in poem.read(node, self._edition):
                if isinstance(found, Poem):
                    self._last_poet = found.poet
                yield found

    def _take_header(self, header: Node) -> None:
        headings.take_header(header.parent or header, header)
        distributor = header.first("distributor")
        self._edition.is_tokenised = bool(distributor and "GutenTag" in text.text_of(distributor))
        for rendition in header.descendants("rendition"):
            self._edition.renditions[rendition.get("id")] = text.text_of(rendition)
        _drop(header)

    def _take_credit(self, credit: Node) -> None:
        owner = _owner(credit)
        name = text.verbatim(credit) if self._edition.is_ours else name_in(credit)
        if name.lower().startswith("the same") and not self._edition.is_ours:
            name = self._last_poet
        if credit.tag == "signed":
            owner.signature = name
        elif not owner.poet and not _has_header(owner):
            owner.poet = name
        _drop(credit)

    def _take_head(self, head: Node) -> Iterator[Poem | Problem]:
        owner = _owner(head)
        (words,) = self._edition.texts([[head.first("titlepart") or _title_in(head)]])
        is_title = bool(words) or self._edition.is_ours
        if head.tag == "doctitle":
            is_title = is_title and not (_has_header(owner) and owner.parent and owner.parent.title)
        elif owner is not head.parent:
            is_title = False  # of a list or the like
        if is_title and owner.verse:
            is_part = headings.is_label(words) and not headings.is_label(owner.title)
            if is_part or headings.is_in_poem(owner) or not _can_stand_alone(owner):
                head.children = []  # it only parts stanzas
                return
            yield from self._poem(owner)  # poems that follow each other with no divisions
            owner.children, owner.verse, owner.title = [head], 0, None
        if is_title:
            headings.take_head(owner, head, words)
        _drop(head)


def _title_in(head: Node) -> Node:
    return (head.first("title") or head) if head.tag == "divheader" else head


def _owner(node: Node) -> Node:
    return next(outer for outer in node.outwards() if outer.tag in _OWNERS or not outer.parent)


def _has_header(owner: Node) -> bool:
    """A header names the poet better than a title page does."""
    parent = owner.parent
    return owner.tag == "text" and bool(parent and parent.tag != "group" and parent.poet)


def _aside_around(node: Node) -> str:
    """Front and back matter may be long, so their divisions go one at a time."""
    if node.tag not in DIVISIONS:
        return ""
    asides = (apparatus.ASIDES.get(outer.tag) for outer in node.outwards())
    return next(filter(None, asides), "")


def _can_stand_alone(node: Node) -> bool:
    """Not while something around it may yet be left out. A floating text is a whole work."""
    if node.tag != "lg" and node.tag not in _STRUCTURE and node.parent:
        return False
    if not node.within.isdisjoint([*apparatus.ASIDES, *apparatus.VARIANTS]):
        return False
    return "floatingtext" in node.within or node.within.isdisjoint(apparatus.QUOTATIONS)


def _is_needed(node: Node, parent: Node) -> bool:
    """Whether a poem may yet be made of it."""
    if node.verse or parent.tag not in _STRUCTURE or node.tag in _MAY_BE_TEXT:
        return True
    if node.tag in BLOCKS:
        return headings.is_in_poem(node)
    if parent.breaks or (parent.verse and lines.is_stanza_break(node)):
        return True
    before = parent.children[-2] if len(parent.children) > 1 else ""
    return isinstance(before, str) and bool(before.strip())  # a division that holds bare text


def _drop(node: Node) -> None:
    parent = node.parent
    if parent is None:
        return
    node.clear()
    parent.children.pop()
    if parent.tag not in _STRUCTURE:
        parent.children.append(Node(tree.REMOVED, {"was": node.tag}, node.line))
    elif parent.children and isinstance(space := parent.children[-1], str) and space.isspace():
        parent.children.pop()
