"""Find the rhyme schemes of poems."""

from collections.abc import Iterable, Sequence

import numpy as np

from phonetics.pronouncer import Utterance
from phonetics.rhyme.endings import rhyming_part
from phonetics.schemes.notation import canonical
from phonetics.schemes.results import PoemDetection, StanzaDetection

REACH = 12

# A poem is its stanzas, and a stanza its lines.
SpokenPoem = Sequence[Sequence[Utterance]]


def detect(poems: Iterable[SpokenPoem]) -> list[PoemDetection]:
    """One detection a poem. Many poems in one call are much faster than a call for each."""
    return [_detect(poem) for poem in poems]


def _detect(poem: SpokenPoem) -> PoemDetection:
    ends = [line.words[-1] if line.words else None for stanza in poem for line in stanza]
    sounds = [rhyming_part(end.phones) if end else line for line, end in enumerate(ends)]
    across, stanzas, start = canonical(sounds), [], 0
    for stanza in poem:
        lines = slice(start, start := start + len(stanza))
        scheme = canonical(sounds[lines])
        chances = np.zeros((len(stanza), REACH), np.float32)
        for line, name in enumerate(scheme):
            later = scheme[line + 1 : line + 1 + REACH]
            chances[line, : len(later)] = [name == other for other in later]
        stanzas.append(StanzaDetection(scheme, across[lines], tuple(ends[lines]), chances, chances))
    return PoemDetection(tuple(stanzas))
