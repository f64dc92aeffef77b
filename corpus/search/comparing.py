"""Set two words or lines side by side."""

from dataclasses import dataclass

from corpus.search import sound_of
from corpus.search.similar_words import unit_length
from corpus.snapshot import Snapshot
from phonetics.rhyme.kinds import Kind, rhyme_between
from phonetics.similarity.comparison import Column, align, similarity
from phonetics.similarity.weights import fitted
from phonetics.verse.line import SpokenLine


@dataclass(frozen=True, slots=True)
class Comparison:
    similarity: float  # by sound alone, from 0 to 1
    paper_cosine: float
    rhyme: Kind  # in the last words' readings that rhyme best
    is_rhyme_as_read: bool  # those are the readings that are set side by side
    columns: list[Column]


def compare(snapshot: Snapshot, first: SpokenLine, second: SpokenLine) -> Comparison:
    sounds = [sound_of(first), sound_of(second)]
    columns = align(sounds[0], sounds[1], fitted().costs)
    a, b = unit_length(snapshot.index.word_space("paper").embed(sounds))
    rhyme = rhyme_between(first.end, second.end)
    as_read = rhyme_between(first.in_first_readings().end, second.in_first_readings().end)
    likeness, cosine = round(similarity(columns, fitted()), 4), round(float(a @ b), 4)
    return Comparison(likeness, cosine, rhyme, as_read == rhyme, columns)
