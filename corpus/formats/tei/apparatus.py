"""One text out of an edition's many: which reading is followed, and what stands beside it."""

import re

from corpus.formats.poems import Problem
from corpus.formats.tei.tree import REMOVED, Node

# What is no part of a poem, and what to call it if it holds verse.
ASIDES = {
    "front": "the front matter",
    "back": "the back matter",
    "epigraph": "an epigraph",
    "argument": "an argument",
    "cit": "a quotation",
    "figure": "a figure",
    "stage": "a stage direction",
    "del": "a deletion",
    "surplus": "a passage marked as surplus",
    **dict.fromkeys(("note", "notegrp", "witdetail"), "a note"),
    **dict.fromkeys(("trailer", "closer", "opener", "salute", "dateline"), "an opener or closer"),
    **dict.fromkeys(("surface", "zone", "sourcedoc", "facsimile"), "a transcript of the page"),
    **dict.fromkeys(("listapp", "standoff", "castlist", "wit", "index"), "the apparatus"),
    **dict.fromkeys(("fw", "metamark", "speaker", "pageheader", "physnumber"), "a margin"),
    **dict.fromkeys(("desc", "certainty", "interp", "interpgrp", "spangrp"), "the apparatus"),
}
QUOTATIONS = {"quote", "q", "said"}
VARIANTS = {"app", "choice"}

_EDITED = ("corr", "reg", "expan", "ex", "supplied")
_AS_WRITTEN = ("sic", "orig", "abbr", "am")
_P4_ATTRIBUTES = {"sic": "corr", "orig": "reg", "abbr": "expan"}
_CERTAINTY = {"high": 0.9, "medium": 0.6, "low": 0.3}
_UNSTATED = 0.5
_NOTE_MARK = re.compile(r"\s*+[\[(]?(?:\d+|[*†‡§]+)[\])]?\s*")


def aside(node: Node) -> str:
    """What to call it, if this finished element is no part of a poem."""
    if node.tag == "del" and "restore" in node.within:
        return ""
    if node.tag in QUOTATIONS and node.verse and _is_quoted_from_elsewhere(node):
        return "a quotation"
    if node.tag == "am" and "expan" in node.within:
        return "an abbreviation"
    if node.tag == "ref" or (
        node.tag == "hi" and "sup" in node.get("rend") + node.get("rendition")
    ):
        mark = node.children[0] if len(node.children) == 1 else None
        if isinstance(mark, str) and _NOTE_MARK.fullmatch(mark):
            return "a note"
    return ASIDES.get(node.tag, "")


def left_out(node: Node, where: str) -> Problem:
    lines = "A line of verse" if node.verse == 1 else f"{node.verse:,} lines of verse"
    return Problem(
        node.line, f"{lines} in {where} {'was' if node.verse == 1 else 'were'} left out."
    )


def edited_in_p4(node: Node) -> str:
    """P4 has in an attribute what P5 has in a <choice>."""
    return node.get(_P4_ATTRIBUTES.get(node.tag, ""))


class Editor:
    """Chooses among variants. Where there is no lemma, it keeps to one witness."""

    def __init__(self) -> None:
        self._witness = ""

    def settle(self, node: Node) -> list[Problem]:
        """Leave an <app> or <choice> with one child, and report the verse of the others."""
        options = _options(node)
        if not options:
            return []
        chosen = self._reading(node, options) if node.tag == "app" else _choice(options)
        node.children = [chosen] if chosen else []
        node.verse, node.breaks = (chosen.verse, chosen.breaks) if chosen else (0, 0)
        others = (option for option in options if option.verse and option is not chosen)
        return [left_out(option, "another reading") for option in others]

    def _reading(self, app: Node, options: list[Node]) -> Node | None:
        lemma = next((option for option in options if option.tag == "lem"), None)
        if app.get("from") or (app.get("loc") and not lemma):
            return None  # it points at a text that stands outside it
        if lemma:
            return lemma
        app.doubt = "Some variants have no lemma, so the first witness was followed."
        for option in options:
            if self._witness in option.get("wit").split():
                return option
        if not self._witness and options[0].get("wit").split():
            self._witness = options[0].get("wit").split()[0]
        return options[0]


def _options(node: Node) -> list[Node]:
    options = []
    for child in node.elements():
        if child.tag == "rdggrp":
            options += _options(child)
        elif child.tag != REMOVED:
            options.append(child)
    return options


def _choice(options: list[Node]) -> Node:
    def merit(option: Node) -> tuple[bool, bool, bool, float]:
        says_something = bool(option.children) or option.tag == "corr"
        certainty = option.get("cert")
        is_number = re.fullmatch(r"[01]?\.?\d+", certainty)
        sureness = float(certainty) if is_number else _CERTAINTY.get(certainty, _UNSTATED)
        return says_something, option.tag in _EDITED, option.tag not in _AS_WRITTEN, sureness

    return max(options, key=merit)


def _is_quoted_from_elsewhere(quotation: Node) -> bool:
    """The same elements mark a poem's own speeches, which stand among its lines."""
    parent = quotation.parent
    if not parent or parent.tag in ("p", "item") or quotation.first("bibl"):
        return True
    if quotation.within & {"lg", "l", "sp"} or quotation.get("who") or quotation.tag == "said":
        return False
    is_motto = quotation.tag == "quote" and not parent.verse
    return parent.ends_in_prose or is_motto
