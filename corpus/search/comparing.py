"""Set two words or lines side by side."""

from dataclasses import dataclass

from corpus.search import sound_of
from corpus.search.words import unit_length
from corpus.snapshot import Snapshot
from phonetics.rhyme.kinds import Kind, rhyme_between
from phonetics.similarity.comparison import Column, align, similarity
from phonetics.similarity.weights import fitted
from phonetics.verse.line import SpokenLine


@dataclass(frozen=True, slots=True)
class Comparison:
    similarity: float  # by sound alone, from 0 to 1
    paper_cosine: float
    rhyme: Kind
    columns: list[Column]


def compare(now: Snapshot, first: SpokenLine, second: SpokenLine) -> Comparison:
    sounds = [sound_of(first), sound_of(second)]
    columns = align(sounds[0], sounds[1], fitted().costs)
    a, b = unit_length(now.index.word_space("paper").embed(sounds))
    rhyme = rhyme_between(first.end, second.end)
    return Comparison(
        round(similarity(columns, fitted()), 4), round(float(a @ b), 4), rhyme, columns
    )
