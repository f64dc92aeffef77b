"""Verse that is marked only by line breaks, told from prose whose printed lines are marked."""

from collections.abc import Iterator
from itertools import groupby
from statistics import fmean

from corpus.formats.tei import headings, text
from corpus.formats.tei.tree import Node

BLOCKS = {"p", "ab"}

_MOST = 0.75
_FULL = 0.8  # of the longest line: prose fills each line but its last
_NARROWEST_PROSE = 35  # characters
_LONGEST_VERSE = 100  # on average
_FEWEST_WORDS = 3  # on average: fewer make an address or a list
_ENOUGH_LINES = 4  # to be sure of verse where the document has marked the lines of prose
_GUESS = "This was read as verse for its line breaks alone."


def is_break(node: Node) -> bool:
    return node.tag == "lb" or (node.tag == "milestone" and node.get("unit") in ("line", "ftln"))


class Paragraphs:
    """Judges a document's paragraphs, each in the light of those before it."""

    def __init__(self) -> None:
        self.prose = 0  # paragraphs with line breaks that were taken for prose
        self.first_prose_line = 0
        self._lead_of_prose = 0  # how many more ran on like prose than were verse

    def find_verse(self, block: Node) -> None:
        """If it is verse, put its text into <lg> and <l> elements."""
        lines = _lines(block)
        texts = text.texts([line] for line in lines)
        filled = [line for line in texts if line]
        if _is_declared(block) or (len(filled) > 1 and self._is_verse(block, filled)):
            self._lead_of_prose -= 1
            _regroup(
                block, [line if kept else None for line, kept in zip(lines, texts, strict=True)]
            )
        elif len(filled) > 1:
            self.prose += 1
            self.first_prose_line = self.first_prose_line or block.line

    def _is_verse(self, block: Node, lines: list[str]) -> bool:
        lengths = [len(line) for line in lines]
        marks = [node.get("ana") for node in block.descendants("milestone")]
        if fmean(lengths) > _LONGEST_VERSE or "#prose" in marks:
            return False
        is_expected = headings.is_in_poem(block) or bool(block.parent and block.parent.verse)
        is_in_body = block.within.isdisjoint(("front", "back"))
        has_capitals = fmean(map(_starts_with_capital, lines[1:])) >= _MOST
        if not has_capitals and _runs_on(block, lines):
            self._lead_of_prose += is_in_body
            return False
        if is_expected:
            return True
        if self._lead_of_prose > 0 and not (has_capitals and len(lines) >= _ENOUGH_LINES):
            return False
        if fmean(len(line.split()) for line in lines) < _FEWEST_WORDS:
            return False
        if not has_capitals:
            block.doubt = _GUESS
        return True


def read_as_prose_poem(poem: Node) -> None:
    """Make each paragraph a line. Short ones are the lines of one stanza."""
    blocks = list(poem.descendants(*BLOCKS))
    lengths = [len(found) for found in text.texts([block] for block in blocks) if found]
    if not lengths:
        return
    for block in blocks:
        if max(lengths) > _LONGEST_VERSE:
            _regroup(block, [Node("l", {}, block.line, children=block.children)])
        else:
            block.tag = "l"
    poem.verse = len(lengths)
    poem.doubt = "This poem marks no lines, so each paragraph was read as one."


def _is_declared(block: Node) -> bool:
    marks = [node.get("ana") for node in block.descendants("milestone")]
    kinds = {block.type, *block.get("rend").lower().split()}
    is_named = bool(kinds & {"verse", "stanza", "poem", "lg"})
    return block.tag == "lg" or is_named or "#verse" in marks or "#short" in marks


def _runs_on(block: Node, lines: list[str]) -> bool:
    """Whether the lines end wherever the page did, even inside a word."""
    ends = lines[:-1]
    if any(line[-1] in "-¬" and line[-2:-1].isalpha() for line in ends):
        return True
    if any(map(text.is_in_word, block.descendants("lb"))):
        return True
    is_full = min(map(len, ends)) >= max(_NARROWEST_PROSE, _FULL * max(map(len, lines)))
    return is_full and fmean(not line[-1].isalnum() for line in ends) < _MOST


def _starts_with_capital(line: str) -> bool:
    return next((letter.isupper() for letter in line if letter.isalpha()), False)


def _lines(block: Node) -> list[Node]:
    tag = "lb" if block.first("lb") else "milestone"
    lines = [Node("l", {}, block.line)]
    for child in _unwrapped(block):
        if isinstance(child, Node) and child.tag == tag and _starts_a_line(child):
            lines.append(Node("l", child.attributes, child.line))
        else:
            lines[-1].children.append(child)
    return lines


def _starts_a_line(node: Node) -> bool:
    return is_break(node) and not text.is_in_word(node)


def _unwrapped(node: Node) -> Iterator[Node | str]:
    """Its children, with those that a line break runs through replaced by their own."""
    for child in node.children:
        if isinstance(child, Node) and child.breaks and child.children:
            yield from _unwrapped(child)
        else:
            yield child


def _regroup(block: Node, lines: list[Node | None]) -> None:
    """None is a blank line, which parts stanzas."""
    runs = [list(filter(None, run)) for is_verse, run in groupby(lines, bool) if is_verse]
    block.children, block.verse = [], sum(map(len, runs))
    for run in runs:
        group = block
        if block.tag != "lg" or len(runs) > 1:
            group = Node("lg", {}, run[0].line, block)
            block.children.append(group)
        for line in run:
            line.parent = group
            group.children.append(line)
