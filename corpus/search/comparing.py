"""Set two words or lines side by side."""

from dataclasses import dataclass

from corpus.search import sound_of
from corpus.search.words import unit_length
from corpus.snapshot import Snapshot
from phonetics.likeness.comparison import Column, align, similarity
from phonetics.likeness.weights import fitted
from phonetics.phones import Phones
from phonetics.pronouncer import Utterance
from phonetics.rhyme.kinds import Kind, best_kind
from phonetics.rhyme.ranking import Query


@dataclass(frozen=True, slots=True)
class Comparison:
    similarity: float  # by sound alone, from 0 to 1
    paper_cosine: float
    rhyme: Kind
    columns: list[Column]


def compare(now: Snapshot, first: Utterance, second: Utterance) -> Comparison:
    sounds = [sound_of(first), sound_of(second)]
    columns = align(sounds[0], sounds[1], fitted().costs)
    a, b = unit_length(now.index.word_space("paper").embed(sounds))
    rhyme = best_kind(_readings(first), _readings(second))
    return Comparison(
        round(similarity(columns, fitted()), 4), round(float(a @ b), 4), rhyme, columns
    )


def _readings(utterance: Utterance) -> tuple[Phones, ...]:
    """Any reading of the last word may make the rhyme, unless one was chosen."""
    readings = Query.of(utterance).readings
    return readings[:1] if utterance.words[-1].is_given else readings
