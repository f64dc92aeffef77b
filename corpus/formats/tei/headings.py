"""Where a poem starts and ends, what it is called, and whose it is."""

import re

from corpus.formats.layout.looks import NUMBER_WORDS, ROMAN
from corpus.formats.tei.names import name_in
from corpus.formats.tei.text import text_of
from corpus.formats.tei.tree import Node

DIVISIONS = {"body", "div", *(f"div{depth}" for depth in range(8))}
DOCUMENTS = {"tei", "tei.2", "teicorpus", "teicorpus.2", "text", "group", "floatingtext"}
HEADERS = {"teiheader", "header", "ramheader"}

_POEM_TYPES = {"poem", "sonnet", "song", "ode", "ballad", "elegy", "hymn", "epigram", "epitaph"}
_POEM_TYPES |= {"lyric", "haiku", "limerick", "villanelle", "sestina", "prose-poem", "prosepoem"}
_STANZA_TYPES = {"stanza", "strophe", "antistrophe", "epode", "chorus", "refrain", "couplet"}
_STANZA_TYPES |= {"tercet", "quatrain", "sestet", "octave", "envoi", "envoy", "linegroup"}
_ROMAN = rf"(?:{ROMAN})j?"  # old printers end a numeral with a j
_NUMBER = re.compile(rf"\W*(?:no\W+)?(?:\d+|{_ROMAN})\W*", re.I)
_COUNT = rf"(?:\W+(?:the )?(?:\d+|{_ROMAN}|{NUMBER_WORDS}))"
_PART = re.compile(
    rf"\W*(?:the )?(?:(?:{NUMBER_WORDS}) )?(?:stanza|st|verse|part|(?:anti)?strophe|epode|chorus|"
    rf"refrain|burden|(?:l['’] ?)?envo[iy]|recitative|moral){_COUNT}?\W*",
    re.I,
)
_CANTO = re.compile(rf"(?:canto|book|fit|section){_COUNT}\W*", re.I)
_LONGEST_LABEL = 40  # characters


def is_number(head: str | None) -> bool:
    return _matches(_NUMBER, head)


def is_label(head: str | None) -> bool:
    """Whether a head only marks a part of a poem, as “II.” and “Chorus” do."""
    return is_number(head) or _matches(_PART, head)


def is_marked_as_poem(node: Node) -> bool:
    return node.type in _POEM_TYPES and (node.tag == "lg" or node.tag in DIVISIONS)


def is_in_poem(node: Node) -> bool:
    return any(map(is_marked_as_poem, node.outwards()))


def is_poem(node: Node) -> bool:
    """One marked as such or, outside those, the innermost division or titled group of lines."""
    parent = node.parent
    if parent is None or node.tag in DOCUMENTS:
        return True
    if node.tag != "lg" and node.tag not in DIVISIONS:
        return False
    if node.tag == "body":
        return True
    if is_in_poem(parent):
        has_own_title = node.title is not None and not is_label(node.title)
        return node.type == "poem" and (has_own_title or node.tag != "lg" or parent.tag != "lg")
    if is_marked_as_poem(node):
        return True
    if node.type in _STANZA_TYPES:
        return False
    if node.tag != "lg":
        is_numbered_part = node.type in ("part", "section") and is_number(node.title)
        return not (parent.title and (is_numbered_part or _matches(_PART, node.title)))
    if node.title is not None and not is_label(node.title):
        return True
    return parent.tag == "body" and parent.title is None and node.first("lg") is not None


def take_head(owner: Node, head: Node, text: str) -> None:
    """Of several heads, the first that is neither a number nor a subtitle is the title."""
    is_weak = is_number(text) or head.type.startswith(("sub", "desc"))
    if owner.title is None or (owner.is_title_weak and not is_weak):
        owner.title, owner.is_title_weak = text, is_weak


def take_header(owner: Node, header: Node) -> None:
    statement = header.first("titlestmt") or header
    titles = list(statement.descendants("title"))
    main = [title for title in titles if title.type == "main"]
    owner.title = next(filter(None, map(text_of, main + titles)), None)
    source = header.first("sourcedesc")
    authors = [*statement.descendants("author"), *(source.descendants("author") if source else ())]
    owner.poet = next(filter(None, map(name_in, authors)), "")


def title_of(poem: Node) -> str:
    """Its own, or else that of what holds it. A mere number is added to that of its sequence."""
    own = poem.title
    if own is not None and not is_number(own) and not _matches(_CANTO, own):
        return own
    outer = next((node for node in poem.outwards() if node.title and node is not poem), None)
    if outer is None:
        return own or ""
    title, number = outer.title or "", poem.get("n")
    in_sequence = outer.tag == "lg" or outer.tag in DIVISIONS  # rather than under a book's title
    if own:
        return f"{title.rstrip('.')}, {own}" if in_sequence else own
    if _matches(_CANTO, canto := f"{poem.get('subtype') or poem.type} {number}"):
        return f"{title.rstrip('.')}, {canto}"
    return f"{title.rstrip('.')}, {number}" if in_sequence and is_number(number) else title


def poet_of(poem: Node) -> str:
    return next((node.poet for node in poem.outwards() if node.poet), poem.signature)


def _matches(pattern: re.Pattern[str], head: str | None) -> bool:
    return head is not None and len(head) <= _LONGEST_LABEL and bool(pattern.fullmatch(head))
