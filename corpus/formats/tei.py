"""TEI P5 verse, with or without its namespace."""

import re
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import count, groupby
from typing import IO
from xml.sax.saxutils import escape, quoteattr

from lxml import etree
from lxml.etree import _Element as Element

from corpus.formats.poems import Poem, Problem, Stanza, annotated, clean
from phonetics.errors import InputError
from phonetics.schemes.notation import Scheme, canonical, format_scheme, label, rhyme_groups

# TEI has no place for a second scheme on a stanza, so RHYME-POEM gets an attribute of our own.
_OUR_NAMESPACE = "urn:soundalike"
_POEM_SCHEME = f"{{{_OUR_NAMESPACE}}}poemRhyme"
_LOOSE = "loose-lines"

_DIVISIONS = {"div", *(f"div{depth}" for depth in range(8))}
_ASIDES = {"note", "epigraph", "argument", "teiHeader", "del", "rdg", "fw", "figure", "speaker"}
_SUPERSEDED = {"sic", "orig", "abbr"}  # inside a <choice>
_STRAY_SPACE = re.compile(r" (?=[,.;:!?)\]”]|(?:['’](?:s|d|m|ll|re|ve|st)|n['’]t)\b)|(?<=[(\[“]) ")


@dataclass(frozen=True)
class _Header:
    author: str = ""
    title: str = ""
    tokenised: bool = False  # GutenTag puts spaces around all punctuation


def read(file: IO[bytes]) -> Iterator[Poem]:
    header = _Header()
    elements = etree.iterparse(
        file, resolve_entities="internal", no_network=True, remove_comments=True, remove_pis=True
    )
    try:
        for _, element in elements:
            element.tag = _name(element)
            if element.tag == "teiHeader":
                header = _read_header(element)
            elif _is_poem(element):
                yield from _poem(element, header)
                element.clear()  # so that memory stays flat, and no outer poem takes these lines
    except etree.XMLSyntaxError as error:
        raise InputError(f"The XML is damaged: {error.msg}.") from error


def write(poems: Iterable[Poem]) -> Iterator[str]:
    yield (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        f'<TEI xmlns="http://www.tei-c.org/ns/1.0" xmlns:sa="{_OUR_NAMESPACE}">\n'
        "<teiHeader><fileDesc>\n"
        "  <titleStmt><title>Poems and their rhyme schemes</title></titleStmt>\n"
        "  <publicationStmt><p>Exported from Soundalike.</p></publicationStmt>\n"
        "  <sourceDesc><p>The files that were imported into it.</p></sourceDesc>\n"
        "</fileDesc></teiHeader>\n<text><body>\n"
    )
    for poem in poems:
        parts = [
            f'<div type="poem">\n  <head>{escape(poem.title)}</head>\n'
            f"  <docAuthor>{escape(poem.poet)}</docAuthor>\n"
        ]
        for stanza in poem.stanzas:
            rhyme = f' rhyme="{_notation(stanza)}"' if stanza.scheme else ""
            if stanza.poem_scheme:
                rhyme += f" sa:poemRhyme={quoteattr(' '.join(stanza.poem_scheme))}"
            parts.append(f'  <lg type="stanza"{rhyme}>\n{_verse(stanza.lines)}  </lg>\n')
        if poem.loose_lines:
            parts.append(f'  <ab type="{_LOOSE}">\n{_verse(poem.loose_lines)}  </ab>\n')
        yield "".join(parts) + "</div>\n"
    yield "</body></text>\n</TEI>\n"


def _name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def _read_header(header: Element) -> _Header:
    author, title = (_child_text(header, f".//titleStmt/{tag}") for tag in ("author", "title"))
    if catalogued := re.fullmatch(r"([^,]+), ([^,]+?)(?:,[^,]*\d.*)?", author or ""):
        author = f"{catalogued[2]} {catalogued[1]}"
    tokenised = "GutenTag" in (header.findtext(".//distributor") or "")
    return _Header(author or "", title or "", tokenised)


def _is_poem(element: Element) -> bool:
    """A group marked as a poem or, outside one, the innermost with a heading or a division."""
    if element.tag not in ("lg", "body") and element.tag not in _DIVISIONS:
        return element.getparent() is None
    ancestors = list(element.iterancestors())
    if any(_name(ancestor) in _ASIDES for ancestor in ancestors):
        return False
    if element.get("type") == "poem":
        return True
    if element.get("type") == "stanza" or any(a.get("type") == "poem" for a in ancestors):
        return False
    if element.tag != "lg" or element.find("head") is not None:
        return True
    return element.find("lg") is not None and bool(ancestors) and _name(ancestors[0]) == "body"


def _poem(element: Element, header: _Header) -> Iterator[Poem]:
    etree.strip_elements(element, *_ASIDES, with_tail=False)
    lines = {line: text for line in element.iter("l") if (text := _text(line, header.tokenised))}
    stanzas: list[Stanza] = []
    loose: list[str] = []
    groups = [(group, list(run)) for group, run in groupby(lines, _group)]
    for (group, run), schemes in zip(groups, _schemes(groups), strict=True):
        texts = [lines[line] for line in run]
        if group.get("type") == _LOOSE:
            loose += texts
        else:
            start = (group if group.tag == "lg" else run[0]).sourceline
            stanza = annotated(texts, schemes[0], start or 0, schemes[1])
            if group.get("rhyme") == "":
                empty = Problem(stanza.source_line, "The rhyme attribute is empty.")
                stanza = replace(stanza, problems=(empty,))
            stanzas.append(stanza)
    if stanzas or loose:
        outwards = [element, *element.iterancestors()]
        titles = (_child_text(outer, "head", header.tokenised) for outer in outwards)
        poets = (_child_text(outer, "docAuthor") for outer in outwards)
        title = next((text for text in titles if text is not None), header.title)
        poet = _child_text(element, "byline/docAuthor") or next(
            (text for text in poets if text is not None), header.author
        )
        yield Poem(poet, title, tuple(stanzas), tuple(loose))


def _group(line: Element) -> Element:
    """The element that makes a stanza of this line and its neighbours."""
    groups = (a for a in line.iterancestors() if _name(a) in {"lg", "ab", "body", *_DIVISIONS})
    return next(groups, line.getroottree().getroot())


def _schemes(groups: list[tuple[Element, list[Element]]]) -> Iterator[tuple[Scheme, Scheme]]:
    """Each stanza's scheme, and its labels across the poem where the file gives those."""
    for source, sharing in groupby(groups, lambda pair: _scheme_source(pair[0])):
        members = list(sharing)
        total = sum(len(run) for _, run in members)
        pattern = _marks(source.get("rhyme", ""), total) if source is not None else []
        fits_each = bool(pattern) and all(len(run) % len(pattern) == 0 for _, run in members)
        runs_on = bool(pattern) and not fits_each and total % len(pattern) == 0
        across = iter(_repeated(pattern, total) if runs_on else ())
        for group, run in members:
            shared = tuple(next(across) for _ in run) if runs_on else ()
            labelled = [_line_label(line) for line in run]
            if group.tag == "lg" and group is source and len(members) == 1:
                scheme, shared = _repeated(pattern, len(pattern)), ()
            elif set(labelled) != {"-"}:
                scheme = _repeated(labelled, len(run))
            elif runs_on:
                scheme = canonical(shared)
            else:
                repeats = pattern and len(run) % len(pattern) == 0
                scheme = _repeated(pattern, len(run) if repeats else len(pattern))
            yield scheme, tuple(group.get(_POEM_SCHEME, "").split()) or shared


def _scheme_source(group: Element) -> Element | None:
    return next((e for e in (group, *group.iterancestors()) if e.get("rhyme") is not None), None)


def _marks(notation: str, lines: int) -> list[str]:
    if notation.isdigit():
        return list(notation)
    marks: list[str] = re.findall(r"[^\W\d_]\d*|\d+|-", notation)
    is_hyphenated = len(marks) == 2 * lines - 1 and set(marks[1::2]) == {"-"}
    return marks[::2] if is_hyphenated else marks


def _repeated(pattern: list[str], lines: int) -> Scheme:
    """The pattern over so many lines, with fresh labels on each lap and each unrhymed line."""
    unrhymed = {"-", "X"} if "w" in pattern else {"-", "X", "x"}
    places = (divmod(line, len(pattern)) for line in range(lines))
    return canonical((lap, at if pattern[at] in unrhymed else pattern[at]) for lap, at in places)


def _line_label(line: Element) -> str:
    labels = [rhyme.get("label") for rhyme in line.iter("rhyme")]
    return (labels[-1] if labels else line.get("rhyme")) or "-"


def _child_text(element: Element, path: str, tokenised: bool = False) -> str | None:
    child = element.find(path)
    return None if child is None else _text(child, tokenised)


def _text(element: Element, tokenised: bool) -> str:
    has_words = element.find(".//w") is not None
    marks_spaces = has_words and element.find(".//c") is not None
    text = clean("".join(_pieces(element, marks_spaces)))
    return _STRAY_SPACE.sub("", text) if tokenised or (has_words and not marks_spaces) else text


def _pieces(element: Element, marks_spaces: bool) -> Iterator[str]:
    """Where <c> marks the spaces, all other white space only lays out the XML."""

    def kept(text: str | None) -> str:
        is_layout = (marks_spaces and element.tag != "c") or element.tag in ("choice", "app")
        return "" if not text or (is_layout and text.isspace()) else text

    yield kept(element.text)
    for child in element:
        if child.tag == "lb" and child.get("break") != "no":
            yield " "
        if not (child.tag in _ASIDES or (element.tag == "choice" and child.tag in _SUPERSEDED)):
            yield from _pieces(child, marks_spaces)
        following = child.getnext()
        if not marks_spaces and child.tag == "w" and following is not None and following.tag == "w":
            yield "" if child.tail else " "
        yield kept(child.tail)


def _notation(stanza: Stanza) -> str:
    """A scheme in TEI's terms: a hyphen for an unrhymed line, and never an x."""
    rhyming = {line for group in rhyme_groups(stanza.scheme) for line in group}
    fits = len(stanza.scheme) == len(stanza.lines)
    fresh = (name for name in map(label, count()) if not name.startswith("x"))
    names: dict[Hashable, str] = {}
    for line, old in enumerate(stanza.scheme):
        if old not in names:
            names[old] = "-" if fits and line not in rhyming else next(fresh)
    return format_scheme([names[old] for old in stanza.scheme])


def _verse(lines: Iterable[str]) -> str:
    return "".join(f"    <l>{escape(line)}</l>\n" for line in lines)
