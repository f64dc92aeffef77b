"""What Jekyll, Hugo and Obsidian add to Markdown, taken out before it is parsed."""

import re
from collections.abc import Iterator

from corpus.formats.front_matter import FrontMatter
from corpus.formats.typeset import Document

_CUT = "\x00"  # stands where something was, so that no line is taken for a blank one
_COMMENTS, _TAGS = "comments", "template tags"
_SPANS = [  # how each opens, how it closes, and what it is
    (r"<!--", re.compile("-->"), _COMMENTS),
    (r"%%", re.compile("%%"), _COMMENTS),
    (r"\{%-? *comment *-?%\}", re.compile(r"endcomment *-?%\}"), _COMMENTS),
    (r"\{::comment\}", re.compile(r"\{:/(?:comment)?\}"), _COMMENTS),
    (r"\{%", re.compile(r"%\}"), _TAGS),
    (r"\{\{", re.compile(r"\}\}"), _TAGS),
    (r"!\[\[", re.compile(r"\]\]"), "pictures"),
]
_OPENING = re.compile("|".join(f"({opening})" for opening, _, _ in _SPANS))
_VARIABLE = re.compile(r"\{\{-? *page\.(title|author) *-?\}\}")
_ATTRIBUTES = re.compile(r"\{(?::|[#.][a-z])[^{}\n]*+\}")
# The parser has rules for these, but their time grows far faster than the line.
_INLINE_NOTE = r"\^\[(?:[^][]++|\[[^][]*+\])*+\]"
_NOTE_MARK = r"\[\^[^][ ]++\]"
_NOTE = re.compile(rf"{_INLINE_NOTE}|(?<=\S){_NOTE_MARK}|{_NOTE_MARK}(?!:)")
_BLOCK_NAME = re.compile(r" \^[a-zA-Z0-9-]++$")
_WIKI_LINK = re.compile(r"\[\[(?:[^][|]*+\|)?([^][]++)\]\]")
_HIGHLIGHT = re.compile(r"(?<!=)==(?=[^\s=])([^=]++)==")
_HASHTAGS = re.compile(r"(?i:tags: *+)?(?:#[^\W\d][\w/-]*+[ ,]*+)++")
_CLOSE_HEADING = re.compile(r"(#{1,6})([A-Z][^#]*+#*+)")  # `##Title`, which older parsers allow
_CALLOUT = re.compile(r" *+>[> ]*+\[![\w-]++\][+-]?")


def without_extras(
    text: str, start: int, front: FrontMatter, document: Document
) -> Iterator[tuple[int, str]]:
    """The lines that remain, with their numbers."""
    is_apart = True
    for number, line in enumerate("".join(_cut(text, start, front, document)).split("\n"), start):
        line = _ATTRIBUTES.sub(_CUT, line)
        line, notes = _NOTE.subn(_CUT, line)
        if notes:
            document.leave_out_all(number, "footnotes")
        if _CUT in line:
            line = line.replace(_CUT, "")
            if not line.strip(" \t>"):
                continue
        heading = _CLOSE_HEADING.fullmatch(line) if is_apart else None
        is_apart = not line.strip()
        if heading and (heading[1] != "#" or " " in line.strip()):  # `#Sea` is a tag
            yield number, " ".join(heading.groups())
        elif _HASHTAGS.fullmatch(line):
            document.leave_out(number, "A line of tags", line)
        elif _CALLOUT.match(line):
            document.leave_out(number, "A callout’s heading", line)
        else:
            line = _WIKI_LINK.sub(r"\1", _BLOCK_NAME.sub("", line))
            yield number, _HIGHLIGHT.sub(r"\1", line)


def _cut(text: str, number: int, front: FrontMatter, document: Document) -> Iterator[str]:
    done, unclosed = 0, set()
    for opening in _OPENING.finditer(text):
        _, closer, kind = _SPANS[(opening.lastindex or 1) - 1]
        if opening.start() < done or closer in unclosed:
            continue
        closing = closer.search(text, opening.end())
        if not closing:
            unclosed.add(closer)
            continue
        before, span = text[done : opening.start()], text[opening.start() : closing.end()]
        number += before.count("\n")
        yield before
        if variable := _VARIABLE.fullmatch(span):
            yield front.title if variable[1] == "title" else front.poet
        else:
            document.leave_out_all(number, kind)
        yield _CUT + f"\n{_CUT}" * span.count("\n")
        number, done = number + span.count("\n"), closing.end()
    yield text[done:]
