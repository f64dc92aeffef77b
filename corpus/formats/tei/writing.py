"""Poems as TEI P5."""

from collections.abc import Iterable, Iterator
from itertools import zip_longest
from xml.sax.saxutils import escape, quoteattr

from corpus.formats.poems import Poem
from corpus.formats.tei import schemes

OUR_NAMESPACE = "urn:soundalike"
LOOSE_LINES = "loose-lines"


def write(poems: Iterable[Poem]) -> Iterator[str]:
    yield (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        f'<TEI xmlns="http://www.tei-c.org/ns/1.0" xmlns:sa="{OUR_NAMESPACE}">\n'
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
            rhyme = f' rhyme="{schemes.notation(stanza)}"' if stanza.scheme else ""
            if stanza.poem_scheme:
                rhyme += f" sa:{schemes.POEM_SCHEME}={quoteattr(' '.join(stanza.poem_scheme))}"
            verse = _verse(stanza.lines, stanza.indents)
            parts.append(f'  <lg type="stanza"{rhyme}>\n{verse}  </lg>\n')
        if poem.loose_lines:
            parts.append(f'  <ab type="{LOOSE_LINES}">\n{_verse(poem.loose_lines)}  </ab>\n')
        yield "".join(parts) + "</div>\n"
    yield "</body></text>\n</TEI>\n"


def _verse(lines: Iterable[str], indents: Iterable[int] = ()) -> str:
    written = []
    for line, indent in zip_longest(lines, indents):
        style = f' style="margin-left: {indent}ch"' if indent else ""
        written.append(f"    <l{style}>{escape(line)}</l>\n")
    return "".join(written)
