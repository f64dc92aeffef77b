"""Markdown as poets keep it for Jekyll, Hugo and Obsidian: a line in the file is one of verse."""

import html
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.footnote import footnote_plugin

from corpus.formats import front_matter, typeset
from corpus.formats.limits import MEGABYTE
from corpus.formats.markdown_extras import without_extras
from corpus.formats.markdown_html import Page
from corpus.formats.poems import Poem, Problem
from corpus.formats.typeset import Document, Line
from phonetics.errors import InputError
from phonetics.pronouncer import Pronouncer

LONGEST_TEXT = 10 * MEGABYTE  # characters. It is parsed whole.

_LONGEST_PIECE = 5_000  # characters. On more at once, the parser's time outgrows its text.
_TAB = 4
_BULLET = re.compile(r"^([ \t]*+)(?:[-*+]|\|)(?: |$)")
_VERSE_FENCES = {"", "text", "txt", "plain", "plaintext", "none", "nohighlight", "markdown", "md"}
_VERSE_FENCES |= {"poem", "poetry", "verse", "lyrics"}
_UNREAD = {"footnote_reference": "footnotes", "table": "tables"}


def read(lines: Iterable[str], pronouncer: Pronouncer) -> Iterator[Poem | Problem]:
    text, document = _whole(lines), Document()
    front = front_matter.read(text)
    if front.is_damaged:
        damaged = "Its front matter is damaged, so any title and poet in it were left out."
        document.left_out.append(Problem(1, damaged))
    start = text.count("\n", 0, front.length) + 1
    numbered = list(without_extras(text[front.length :], start, front, document))
    _parse([line for _, line in numbered], [number for number, _ in numbered], document)
    if front.title:
        _entitle(document.lines, front.title)
    for found in typeset.read(document, pronouncer):
        yield replace(found, poet=found.poet or front.poet) if isinstance(found, Poem) else found


def _whole(lines: Iterable[str]) -> str:
    kept, size = [], 0
    for line in lines:
        kept.append(line)
        size += len(line)
        if size > LONGEST_TEXT:
            excess = f"over the limit of {LONGEST_TEXT:,} characters for Markdown"
            raise InputError(f"It is {excess}. Split it, or read it as plain text.")
    return "".join(kept)


def _parser() -> MarkdownIt:
    # In verse, an indent is not code, and a dash or a number does not start a list.
    parser = MarkdownIt("commonmark", {"inline_definitions": True}).disable(["code", "list"])
    parser.enable(["strikethrough", "table"])
    parser.use(footnote_plugin, inline=False, move_to_end=False)
    return parser.disable("footnote_ref")  # notes' marks are cut beforehand


_INLINE_PARSER = _parser()
_BLOCK_PARSER = _parser().disable("inline")


def _parse(source: list[str], numbers: list[int], document: Document) -> None:
    definitions: dict[str, Any] = {}
    tokens = _BLOCK_PARSER.parse("\n".join(source), definitions)
    page, unread, quotes = Page(document, numbers), 0, []
    is_all_quoted = True
    for index, token in enumerate(tokens):
        row = token.map[0] if token.map else 0
        if kind := _UNREAD.get(token.type.rpartition("_")[0]):
            unread += token.nesting
            document.leave_out_all(numbers[row], kind)
        elif unread:
            continue
        elif token.type == "blockquote_open":
            quotes.append(numbers[row])
        elif token.type == "fence" and token.info.strip().lower() not in _VERSE_FENCES:
            document.leave_out(numbers[row], "A block of code", token.content)
        elif token.type == "definition" and not re.search("[/.#]", token.meta["url"]):
            document.leave_out(numbers[row], "A link’s definition", source[row])
        elif shown := _html(token, tokens[index - 1], source, definitions):
            page.show(shown, row, _gap_above(source, row))
            is_all_quoted &= token.level > 1 or tokens[index - 1].type == "heading_open"
    if not is_all_quoted:
        doubt = "A block quote was read as verse, but may be an epigraph or a note."
        document.doubts += [Problem(number, doubt) for number in quotes]


def _html(token: Token, opening: Token, source: list[str], definitions: dict[str, Any]) -> str:
    if token.type == "fence":
        return f"<pre>\n{html.escape(token.content)}</pre>"
    if token.type == "hr":
        return "<p>* * *</p>"
    if token.type == "html_block":
        if re.search("<(?:pre|script|style)", token.content, re.I):
            return token.content
        lines = token.content.split("\n")
        if "white-space" not in token.content:  # otherwise its indents are only the HTML's
            lines = [line.lstrip(" \t") for line in lines]
        return _rendered(lines, definitions)
    if token.type != "inline" or not token.map:
        return ""
    lines = token.content.split("\n")
    if opening.type == "heading_open" and len(lines) == 1:  # more are a stanza above a rule
        return f"<{opening.tag}>{_rendered(lines, definitions)}</{opening.tag}>"
    # The parser trims the first line's indent.
    before, found, _ = source[token.map[0]].partition(lines[0])
    if found:
        lines[0] = re.sub(r"^(?: *> ?)+", "", before) + lines[0]
    if len(lines) > 1 and all(_BULLET.match(line) for line in lines):
        lines = [_BULLET.sub(r"\1", line) or "&nbsp;" for line in lines]
    if not lines[-1].endswith("\\\\") or lines[0].endswith("\\\\"):
        lines[-1] = lines[-1].rstrip("\\")  # a break that ends a paragraph would be shown
    return _rendered(lines, definitions)


def _rendered(lines: list[str], definitions: dict[str, Any]) -> str:
    pieces, piece, size = [], [], 0
    for index, line in enumerate(lines, 1):
        text = line.lstrip(" \t")
        indent = len(line[: len(line) - len(text)].expandtabs(_TAB))
        if text.endswith("\\\\"):  # kramdown's break
            text = text[:-1]
        if text.rstrip().lower().endswith(("<br>", "<br/>", "<br />")):
            text = text.rstrip()  # two spaces after it are not meant as a second break
        piece.append("\xa0" * indent + text)
        size += len(line)
        if size > _LONGEST_PIECE or index == len(lines):
            ending = "" if index == len(lines) else "\n"
            links = {"references": definitions.get("references", {})}
            pieces.append(_INLINE_PARSER.renderInline("\n".join(piece) + ending, links))
            piece, size = [], 0
    return "".join(pieces)


def _gap_above(source: list[str], row: int) -> int:
    gap = 0
    while gap < row and not source[row - gap - 1].strip(" \t>"):
        gap += 1
    return gap


def _entitle(lines: list[Line], title: str) -> None:
    """Head the lines with the front matter's title, unless they have it already."""
    heading = next((line.text for line in lines if line.level), None)
    if heading and _letters(heading) == _letters(title):
        return
    if lines and _letters(lines[0].text) == _letters(title):
        is_apart = len(lines) > 1 and lines[1].gap and not all(line.gap for line in lines[2:4])
        if lines[0].look.is_bold or is_apart:  # or else the poem is named for its first line
            lines[0].level = 1
            return
    if lines:
        lines[0].gap = 1
    lines.insert(0, Line(1, title, level=1))


def _letters(text: str) -> str:
    return "".join(letter for letter in text.casefold() if letter.isalnum())
