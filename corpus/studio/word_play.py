"""Arithmetic, tinting, blending and the map."""

from dataclasses import dataclass

from corpus.process_cache import keep_latest
from corpus.snapshot import Index, Snapshot
from phonetics.lexicon import Lexicon, WordMatch
from phonetics.spaces import DIMENSIONS, SpaceName, Vectors
from phonetics.studio import arithmetic
from phonetics.studio.atlas import Atlas
from phonetics.studio.tint import Piece, Tint, apply_tint
from phonetics.verse.line import SpokenLine


@dataclass(frozen=True)
class Neighbourhood:
    centre: SpokenLine
    words: list[str]  # the centre's own spelling first, then the nearest
    vectors: Vectors


def atlas(snapshot: Snapshot, space: SpaceName = "paper") -> Atlas:
    return _atlases(snapshot.lexicon, snapshot.index)[space]


def calculate(snapshot: Snapshot, expression: str, limit: int, rare: bool = True) -> arithmetic.Sum:
    return arithmetic.calculate(atlas(snapshot), snapshot.pronouncer, expression, limit, rare)


def tint_text(snapshot: Snapshot, text: str, tint: Tint) -> list[Piece]:
    return apply_tint(atlas(snapshot), snapshot.pronouncer, text, tint)


def steps_between(
    snapshot: Snapshot, first: str, last: str, steps: int, rare: bool
) -> list[WordMatch]:
    pronounce = snapshot.pronouncer.pronounce
    return arithmetic.steps_between(atlas(snapshot), pronounce(first), pronounce(last), steps, rare)


def average(snapshot: Snapshot, phrase: str, limit: int, rare: bool) -> list[WordMatch]:
    return arithmetic.average(atlas(snapshot), snapshot.pronouncer.pronounce(phrase), limit, rare)


def neighbourhood(snapshot: Snapshot, text: str, space: SpaceName, size: int) -> Neighbourhood:
    centre, words = snapshot.pronouncer.pronounce(text), atlas(snapshot, space)
    name = " ".join(word.spelling for word in centre.words)
    point = words.embed([centre.phones])[0]
    matches = words.around(point, size, False, [name.lower()], [centre.phones])
    vectors = words.embed([centre.phones, *(match.phones for match in matches)])
    return Neighbourhood(centre, [name, *(match.word for match in matches)], vectors)


@keep_latest
def _atlases(lexicon: Lexicon, index: Index) -> dict[SpaceName, Atlas]:
    return {space: Atlas(lexicon, index.word_space(space)) for space in DIMENSIONS}
