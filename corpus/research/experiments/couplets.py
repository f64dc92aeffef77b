"""The pairs of rhyming lines that the experiments learn from and are tested on."""

from collections.abc import Iterable
from dataclasses import dataclass

from corpus.formats.poems import Poem
from corpus.research.datasets import TEST_POETS
from phonetics.pronouncer import Pronouncer
from phonetics.schemes.notation import successive_pairs
from phonetics.verse.line import Word


@dataclass(frozen=True, slots=True)
class Line:
    text: str
    words: tuple[Word, ...]  # never empty

    @property
    def end(self) -> Word:
        return self.words[-1]


Couplet = tuple[Line, Line]


def split_couplets(
    poems: Iterable[tuple[str, Poem]],
    pronouncer: Pronouncer,
) -> tuple[list[Couplet], list[Couplet]]:
    """Each line with the next that rhymes with it: those to learn from, and the test poets' own."""
    training: list[Couplet] = []
    test: list[Couplet] = []
    for poet, poem in poems:
        stanzas = [stanza for stanza in poem.stanzas if len(stanza.scheme) == len(stanza.lines)]
        said = iter(pronouncer.read_all(text for stanza in stanzas for text in stanza.lines))
        for stanza in stanzas:
            lines = [Line(text, next(said).words) for text in stanza.lines]
            (test if poet in TEST_POETS else training).extend(
                (lines[first], lines[second])
                for first, second in successive_pairs(stanza.scheme)
                if lines[first].words and lines[second].words
            )
    return training, test
