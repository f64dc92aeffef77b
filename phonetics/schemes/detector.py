"""Find the rhyme schemes of poems.

Each pair of end words is scored by sound and spelling (`wordpairs`), and then again among its
neighbours (`context`). Lines are grouped by those scores (`grouping`), and groups are followed
from stanza to stanza (`linking`).
"""

from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise

from phonetics.batching import batches
from phonetics.schemes.bands import Band, Layout, chance
from phonetics.schemes.grouping import group_lines
from phonetics.schemes.linking import poem_schemes
from phonetics.schemes.model import SchemeModel, shipped_model
from phonetics.schemes.notation import canonical
from phonetics.schemes.results import PoemDetection, StanzaDetection
from phonetics.verse.line import SpokenLine

# A poem is its stanzas, and a stanza its lines.
SpokenPoem = Sequence[Sequence[SpokenLine]]

_LINES_AT_ONCE = 10_000


def detect(poems: Iterable[SpokenPoem], model: SchemeModel | None = None) -> list[PoemDetection]:
    """One detection a poem. Many poems in one call are much faster than a call for each."""
    detections = []
    for batch in batches(poems, _LINES_AT_ONCE, _line_count):
        layout = Layout([[[line.end for line in stanza] for stanza in poem] for poem in batch])
        by_words, in_context = (model or shipped_model()).score(layout)
        groups = group_lines(in_context)
        for poem, lines in zip(batch, _spans(map(_line_count, batch)), strict=True):
            detections.append(_describe(poem, groups[lines], by_words[lines], in_context[lines]))
    return detections


def _describe(
    poem: SpokenPoem, groups: list[int], by_words: Band, in_context: Band
) -> PoemDetection:
    spans = _spans(map(len, poem))
    schemes = [canonical(groups[lines]) for lines in spans]
    across = poem_schemes(schemes, by_words)
    by_words, in_context = chance(by_words), chance(in_context)
    return PoemDetection(
        tuple(
            StanzaDetection(stanza, scheme, poem_scheme, by_words[lines], in_context[lines])
            for stanza, scheme, poem_scheme, lines in zip(poem, schemes, across, spans, strict=True)
        )
    )


def _line_count(poem: SpokenPoem) -> int:
    return sum(map(len, poem))


def _spans(lengths: Iterable[int]) -> list[slice]:
    return [slice(*span) for span in pairwise(accumulate(lengths, initial=0))]
