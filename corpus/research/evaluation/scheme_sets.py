"""The verse that the scheme detector is measured on. It is fitted to none of it."""

import re
from collections.abc import Iterable
from itertools import accumulate

from corpus.formats.poems import Poem, Stanza
from corpus.research.datasets import dataset, poems_in


def epg64() -> list[Poem]:
    return [poem for path in sorted(dataset("tei/epg64").glob("*.xml")) for poem in poems_in(path)]


def later_whitman() -> list[Poem]:
    """The second half of Leaves of Grass, by lines, without its one well-known rhymed poem."""
    poems = poems_in(dataset("books/whitman_1322.txt"))
    ends = list(accumulate(sum(len(stanza.lines) for stanza in poem.stanzas) for poem in poems))
    return [
        poem
        for poem, start in zip(poems, [0, *ends], strict=False)
        if start >= ends[-1] / 2 and not poem.title.startswith("O Captain")
    ]


class KnownLines:
    """Knows a stanza again in another edition, if a third of its lines have the same consonants."""

    def __init__(self, poems: Iterable[Poem]) -> None:
        self._lines = {
            _consonants(line) for poem in poems for s in poem.stanzas for line in s.lines
        }

    def __contains__(self, stanza: Stanza) -> bool:
        return 3 * sum(_consonants(line) in self._lines for line in stanza.lines) >= len(
            stanza.lines
        )


def _consonants(line: str) -> str:
    return re.sub("[^b-df-hj-np-tw-xz]", "", line.lower())
