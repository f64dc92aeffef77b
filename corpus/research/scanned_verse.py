"""The three sets of verse that people have scanned, in one shape."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby

from lxml import etree

from corpus.research.datasets import dataset, table

_TEI = "{http://www.tei-c.org/ns/1.0}"
SPOKEN, POSITIONS, EPG64 = "scansions.tsv", "metres.tsv", "tei/epg64"


@dataclass(frozen=True)
class MarkedLine:
    text: str
    marks: tuple[str, ...]  # each that is accepted, or each person's
    foot: str = ""


@dataclass(frozen=True, eq=False)
class MarkedPoem:
    source: str  # SPOKEN marks the stresses of speech, and the others mark beats
    title: str
    stanzas: list[list[MarkedLine]]

    @property
    def lines(self) -> list[MarkedLine]:
        return [line for stanza in self.stanzas for line in stanza]


def marked_poems() -> list[MarkedPoem]:
    poems = []
    for title, rows in groupby(table(SPOKEN), lambda row: row["poem"]):
        stanzas = []
        for _, stanza in groupby(rows, lambda row: row["stanza"]):
            stanzas.append([MarkedLine(r["text"], tuple(r["accepted"].split())) for r in stanza])
        poems.append(MarkedPoem(SPOKEN, title, stanzas))
    for title, rows in groupby(table(POSITIONS), lambda row: row["poem"]):
        lines = [MarkedLine(r["text"], (r["first"], r["second"]), r["foot"]) for r in rows]
        poems.append(MarkedPoem(POSITIONS, title, [lines]))
    for path in sorted(dataset(EPG64).glob("*.xml")):
        for _, found in groupby(etree.parse(path).iter(f"{_TEI}l"), _poem_of):
            lines = []
            for line in found:
                if marks := re.sub("[^-+]", "", line.get("met", "")):
                    lines.append(MarkedLine("".join(line.itertext()).strip(), (marks,)))
            poems.append(MarkedPoem(EPG64, path.stem, [lines]))
    return poems


def apart_from(poems: Iterable[MarkedPoem], texts: Iterable[str]) -> list[MarkedPoem]:
    """The poems that have none of these lines. Some poems are in more than one set."""
    unseen = set(map(_letters, texts))
    return [p for p in poems if unseen.isdisjoint(_letters(line.text) for line in p.lines)]


def _letters(text: str) -> str:
    return re.sub("[^a-z]", "", text.lower())


def _poem_of(line: etree._Element) -> etree._Element | None:
    groups = list(line.iterancestors(f"{_TEI}lg"))
    return groups[-1] if groups else line.getparent()
