"""Does a garbled or half-remembered line find its source?"""

import random
import re
from statistics import fmean

from corpus.measurements.report import Figure, Report
from corpus.models import Collection
from corpus.research.datasets import MissingData, table
from corpus.search.similar_lines import similar_lines
from corpus.setup import CHICAGO
from corpus.snapshot import Snapshot, take_snapshot

_REMEMBERED = 5  # words of a line
_FRAGMENTS = 200


def garbled_lines() -> list[tuple[str, ...]]:
    """Each with its source."""
    return [tuple(row.values()) for row in table("line-queries.tsv")]


def evaluate() -> Report:
    garbled, snapshot = garbled_lines(), take_snapshot()
    if not Collection.objects.filter(name=CHICAGO).exists():
        raise MissingData(f"the {CHICAGO}")
    exact, flawed = _fragments([line for _, line in garbled])
    peers = {"paper's vectors (recorded)": 0.67, "edit distance over every line (recorded)": 1.0}
    first = _found(snapshot, garbled, 1)
    figures = [
        Figure("A garbled line finds its source first", first, target="98%", others=peers),
        Figure("Five words of a line find it first", _found(snapshot, exact, 1)),
        Figure("With one of the five wrong, it is in the top 10", _found(snapshot, flawed, 10)),
    ]
    return Report("Lines that sound alike", figures)


def _fragments(lines: list[str]) -> tuple[list[tuple[str, ...]], list[tuple[str, ...]]]:
    """A run of words from each line, and the same with one changed for any word of any line."""
    chance, vocabulary = random.Random(0), " ".join(lines).split()
    exact: list[tuple[str, ...]] = []
    flawed: list[tuple[str, ...]] = []
    for line in [line for line in lines if len(line.split()) > _REMEMBERED][:_FRAGMENTS]:
        start = chance.randint(0, len(line.split()) - _REMEMBERED)
        words = line.split()[start : start + _REMEMBERED]
        exact.append((" ".join(words), line))
        words[chance.randrange(_REMEMBERED)] = chance.choice(vocabulary)
        flawed.append((" ".join(words), line))
    return exact, flawed


def _found(snapshot: Snapshot, cases: list[tuple[str, ...]], places: int) -> float:
    def is_found(query: str, source: str) -> bool:
        matches = similar_lines(snapshot, snapshot.pronouncer.pronounce(query), places)
        return _letters(source) in [_letters(match.text) for match in matches]

    return fmean(is_found(*case) for case in cases)


def _letters(line: str) -> str:
    return re.sub("[^a-z]", "", line.lower())
