"""Set two words or lines side by side."""

from dataclasses import dataclass

from corpus.search import sound_of
from corpus.search.words import unit_length
from corpus.snapshot import Snapshot
from phonetics.pronouncer import Utterance
from phonetics.rhyme.kinds import Kind, best_kind
from phonetics.rhyme.ranking import Query
from phonetics.similarity.comparison import Column, align, similarity
from phonetics.similarity.weights import fitted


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
    rhyme = best_kind(Query.of(first).readings, Query.of(second).readings)
    return Comparison(
        round(similarity(columns, fitted()), 4), round(float(a @ b), 4), rhyme, columns
    )
