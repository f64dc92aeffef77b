"""Add, subtract and blend the sounds of words."""

from dataclasses import dataclass

import numpy as np

from phonetics.errors import InputError
from phonetics.lexicon import WordMatch
from phonetics.pronouncer import Pronouncer
from phonetics.spaces import Vectors
from phonetics.studio.atlas import Atlas
from phonetics.studio.expression import parse
from phonetics.verse.line import SpokenLine

MAX_STEPS = 20


@dataclass(frozen=True, slots=True)
class Operand:
    text: str
    weight: float
    spoken: SpokenLine


@dataclass(frozen=True, slots=True)
class Sum:
    operands: list[Operand]
    matches: list[WordMatch]


def calculate(
    atlas: Atlas, pronouncer: Pronouncer, expression: str, limit: int, rare: bool = True
) -> Sum:
    """The words nearest to a sum or an analogy, but for its operands and their homophones."""
    terms = parse(expression, pronouncer.dictionary)
    operands = [Operand(text, weight, pronouncer.pronounce(text)) for text, weight in terms.items()]
    weights = np.array(list(terms.values()), np.float32)
    total = weights @ atlas.embed([each.spoken.phones for each in operands])
    if np.linalg.norm(total) < 1e-3:
        raise InputError("That comes to zero: the sounds cancel, and no word is left.")
    # A phrase's own sound stays in, so that “sub marine” finds “submarine”.
    words = [word for each in operands for word in each.spoken.words]
    keys, readings = [word.key for word in words], [word.phones for word in words]
    return Sum(operands, atlas.around(total, limit, rare, keys, readings))


def steps_between(
    atlas: Atlas, first: SpokenLine, last: SpokenLine, steps: int, rare: bool = False
) -> list[WordMatch]:
    """A different word for each of some evenly spaced points between two sounds."""
    if not 1 <= steps <= MAX_STEPS:
        raise InputError(f"A blend can have from 1 to {MAX_STEPS} steps.")
    ends = atlas.embed([first.phones, last.phones])
    if np.allclose(ends[0], ends[1], atol=1e-4):
        raise InputError("Those two sound the same, so there is no step between them.")
    used = {word.key for word in first.words + last.words}
    found: dict[int, WordMatch] = {}
    # The middle has the fewest fit words, and chooses first.
    for step in sorted(range(1, steps + 1), key=lambda step: abs(2 * step - steps - 1)):
        share = step / (steps + 1)
        point = _mixture(ends, np.array([1 - share, share], np.float32))
        for match in atlas.around(point, 1, rare, used, [first.phones, last.phones]):
            found[step] = match
            used.add(match.word)
    # Put in order of how far along the way each word really lies.
    matches = list(found.values())
    along = atlas.embed([match.phones for match in matches]) @ (ends[1] - ends[0])
    return [matches[place] for place in np.argsort(along, kind="stable")]


def average(atlas: Atlas, phrase: SpokenLine, limit: int, rare: bool = False) -> list[WordMatch]:
    """The words nearest to the mean of a phrase's words, but for those words."""
    readings = [word.phones for word in phrase.words]
    shares = np.full(len(readings), 1 / len(readings), np.float32)
    mean = _mixture(atlas.embed(readings), shares)
    return atlas.around(mean, limit, rare, [word.key for word in phrase.words], readings)


def _mixture(vectors: Vectors, shares: Vectors) -> Vectors:
    """A weighted mean, stretched back to its parts' length.

    A plain mean sinks toward the centre, where the same few long, bland words are nearest to all.
    """
    mean = shares @ vectors
    return np.asarray(mean * (shares @ np.linalg.norm(vectors, axis=1)) / np.linalg.norm(mean))
