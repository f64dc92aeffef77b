"""The format of the Chicago Rhyming Poetry Corpus: AUTHOR, TITLE and RHYME lines among verse.

Three additions let it hold any poem: a bare RHYME opens a stanza with no scheme, LOOSE-LINES opens
lines that belong to no stanza, and a backslash guards a line of verse that starts like a header.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import zip_longest
from typing import NamedTuple

from corpus.formats.layout.lines import without_line_number
from corpus.formats.poems import Poem, Problem, Stanza, annotated, clean, from_margin
from phonetics.schemes.notation import Scheme, canonical

HEADER = re.compile(r"(AUTHOR|TITLE|RHYME-POEM|RHYME|LOOSE-LINES)(?: (.*)|$)")
_TAB = 4  # spaces


class _Line(NamedTuple):
    text: str
    indent: int


@dataclass
class _Passage:
    """The headers of one stanza, and the runs of lines under them."""

    start: int = 0
    headers: dict[str, str] = field(default_factory=dict)
    runs: dict[int, list[_Line]] = field(default_factory=dict)  # by the line each starts on


def is_in(text: str) -> bool:
    """Whether text has our headers, and not just a title such as RHYME OF THE SEA."""
    if re.search(r"^[ \t]*RHYME(?:[ \t]+(?:[A-Za-z]\d*|\d+|\*)){2,}[ \t]*$", text, re.M):
        return True
    opens = re.match(r"\s*(?:(?:AUTHOR|TITLE)\s|RHYME [a-z]+ ?\*?\n)", text)
    return bool(opens and re.search(r"^(?:RHYME|LOOSE-LINES)\b", text, re.M))


def read(lines: Iterable[str]) -> Iterator[Poem]:
    poet, title, passages, run = "", "", [_Passage()], 0
    for number, line in enumerate(lines, 1):
        text = clean(line)
        header, passage = HEADER.match(text), passages[-1]
        if text and not header:
            run = run or number
            passage.runs.setdefault(run, []).append(_line(text, line))
            continue
        run = 0
        if not header:
            continue
        name, value = header[1], header[2] or ""
        if name in ("AUTHOR", "TITLE"):
            yield from _poem(poet, title, passages)
            poet, title = (value, "") if name == "AUTHOR" else (poet, value)
            passages = [_Passage()]
            continue
        if passage.runs or name in passage.headers:
            passages.append(passage := _Passage())
        passage.headers[name] = value
        if name == "RHYME" or not passage.start:
            passage.start = number
    yield from _poem(poet, title, passages)


def write(poems: Iterable[Poem]) -> Iterator[str]:
    poet = None
    for poem in poems:
        if poem.poet != poet:
            poet = poem.poet
            yield _header("AUTHOR", poet) + "\n"
        parts = [_header("TITLE", poem.title)]
        for stanza in poem.stanzas:
            shared = _header("RHYME-POEM", *stanza.poem_scheme) if stanza.poem_scheme else ""
            parts += [
                shared + _header("RHYME", *stanza.scheme),
                _verse(stanza.lines, stanza.indents),
            ]
        if poem.loose_lines:
            parts += [_header("LOOSE-LINES"), _verse(poem.loose_lines)]
        yield "\n".join(parts) + "\n"


def _line(text: str, as_typed: str) -> _Line:
    """A line's indent is the column that its verse starts in, past any number in the margin."""
    verse = as_typed.rstrip()
    if text[-1].isdigit() or text[0].isdigit():
        verse = without_line_number(verse)
        text = clean(verse) or text
    margin = as_typed.partition(verse.lstrip() or text[0])[0]
    return _Line(text[1:] if _is_guarded(text) else text, len(margin.expandtabs(_TAB)))


def _poem(poet: str, title: str, passages: list[_Passage]) -> Iterator[Poem]:
    stanzas: list[Stanza] = []
    loose: list[str] = []
    problems = []
    for passage in passages:
        if "LOOSE-LINES" in passage.headers:
            loose += (line.text for run in passage.runs.values() for line in run)
        elif passage.runs:
            stanzas += _stanzas(passage)
        elif passage.headers:
            problems.append(Problem(passage.start, "This RHYME header has no lines under it."))
    if stanzas or loose:
        yield Poem(poet, title, from_margin(stanzas), tuple(loose), tuple(problems))


def _stanzas(passage: _Passage) -> Iterator[Stanza]:
    if not passage.headers:
        for start, run in passage.runs.items():
            problem = Problem(start, "These lines have no RHYME header.")
            lines, indents = zip(*run, strict=True)
            yield Stanza(lines, problems=(problem,), source_line=start, indents=indents)
        return
    lines, indents = zip(*(line for run in passage.runs.values() for line in run), strict=True)
    scheme, shared = (
        _labels(passage.headers.get(name, ""), len(lines)) for name in ("RHYME", "RHYME-POEM")
    )
    stanza = replace(annotated(lines, scheme, passage.start, shared), indents=indents)
    if len(passage.runs) > 1 and scheme and len(scheme) != len(lines):
        cause = f"One RHYME header covers {len(passage.runs)} stanzas. {stanza.problems[0].message}"
        stanza = replace(stanza, problems=(Problem(passage.start, cause),))
    yield stanza


def _labels(header: str, lines: int) -> Scheme:
    """Labels are case-sensitive, and a closing * repeats the pattern with fresh ones."""
    labels = header.removesuffix("*").split()
    if len(labels) == 1 and labels[0].isalpha():
        labels = list(labels[0])
    if not header.endswith("*") or not labels:
        return tuple(labels)
    laps = -(-lines // len(labels))
    return canonical((lap, label) for lap in range(laps) for label in labels)


def _is_guarded(line: str) -> bool:
    return line.startswith("\\") and bool(HEADER.match(line.lstrip("\\")))


def _header(*words: str) -> str:
    return " ".join(words).strip() + "\n"


def _verse(lines: Iterable[str], indents: Iterable[int] = ()) -> str:
    written = []
    for line, indent in zip_longest(lines, indents):
        guard = "\\" if HEADER.match(line.lstrip("\\")) else ""
        written.append(f"{' ' * (indent or 0)}{guard}{line}\n")
    return "".join(written)
