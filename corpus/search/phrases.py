"""Runs of other words with nearly the query's sound."""

from dataclasses import dataclass

from corpus.process_cache import keep_latest
from corpus.search import sound_of
from corpus.search.similar_words import score
from corpus.snapshot import Snapshot
from phonetics.filters import NO_FILTERS, Filters
from phonetics.lexicon import Lexicon
from phonetics.phones import Phones, pack, unpack
from phonetics.similarity.respelling import PhraseBuilder
from phonetics.similarity.weights import fitted
from phonetics.verse.line import SpokenLine

_TYPICAL_PHONES = 7  # costs grow with length, so they are scaled to a query this long


@dataclass(frozen=True, slots=True)
class PhraseMatch:
    text: str
    phones: Phones
    score: float  # from 0 to 1


def similar_phrases(
    snapshot: Snapshot, spoken: SpokenLine, limit: int, filters: Filters = NO_FILTERS
) -> list[PhraseMatch]:
    lexicon = snapshot.lexicon
    scale = min(_TYPICAL_PHONES / len(sound_of(spoken)), 1)
    sounds = [pack(word.phones) for word in spoken.words]
    keys = [word.key for word in spoken.words]
    return [
        PhraseMatch(
            " ".join(_written(lexicon.words[row]) for row in phrase.rows),
            unpack(b"".join(lexicon.readings[row] for row in phrase.rows)),
            round(float(score(max(phrase.cost, 0) * scale)), 4),
        )
        for phrase in _builder(lexicon).build(sounds, keys, limit, filters)
    ]


def _written(word: str) -> str:
    return word.capitalize() if word.partition("'")[0] == "i" else word


@keep_latest
def _builder(lexicon: Lexicon) -> PhraseBuilder:
    return PhraseBuilder(lexicon, fitted().costs)
