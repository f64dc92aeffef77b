"""Tint a text: add one sound to each word, and write the word nearest to the result."""

import re
from collections import defaultdict
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from phonetics.errors import InputError
from phonetics.phones import Phones, syllable_count
from phonetics.pronouncer import Pronouncer
from phonetics.studio.atlas import Atlas
from phonetics.verse.line import SpokenLine, Word

MAX_CHARACTERS = 20_000
MAX_DIFFERENT_WORDS = 2000  # each is compared with the whole dictionary
MAX_STRENGTH = 3
# The length of the paper's `kiki`. Most words are shorter, and at the same strength would change
# almost nothing, so they are stretched to it.
_LEAST_DEPTH = 8.8


@dataclass(frozen=True, slots=True)
class Tint:
    toward: str
    strength: float = 0.8
    rare: bool = False  # draw on the whole dictionary
    keep_syllables: bool = False
    keep_rhymes: bool = False  # leave the last word of each line

    def __post_init__(self) -> None:
        if not 0 <= self.strength <= MAX_STRENGTH:
            raise InputError(f"The strength must be from 0 to {MAX_STRENGTH}.")


@dataclass(frozen=True, slots=True)
class Piece:
    text: str
    was: str = ""  # the word that it replaces, if any


def apply_tint(atlas: Atlas, pronouncer: Pronouncer, text: str, tint: Tint) -> list[Piece]:
    """The whole text in pieces, with all that lies between the changed words as it was."""
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"A text to tint can have at most {MAX_CHARACTERS:,} characters.")
    if not text.strip():
        raise InputError("Write or paste a text to tint.")
    colour = pronouncer.pronounce(tint.toward)
    pronouncer.check_new_words(text)
    words = _changeable_words(pronouncer, text, tint.keep_rhymes)
    readings = list(dict.fromkeys(word.phones for word in words))
    if len(readings) > MAX_DIFFERENT_WORDS:
        raise InputError(
            f"A text to tint can have at most {MAX_DIFFERENT_WORDS:,} different words."
        )
    replacements = _replacements(atlas, readings, colour, tint)

    pieces, done = [], 0
    for word in words:
        if (new := replacements.get(word.phones, word.key)) != word.key:
            pieces += [Piece(text[done : word.start]), Piece(_cased(new, word.text), word.text)]
            done = word.end
    return [*pieces, Piece(text[done:])]


def _changeable_words(pronouncer: Pronouncer, text: str, keep_rhymes: bool) -> list[Word]:
    words = pronouncer.read(text).words
    if not words:
        raise InputError("Nothing in that text could be pronounced.")
    if not keep_rhymes:
        return list(words)
    return [
        word
        for word, following in pairwise(words)
        if not re.search(r"[\r\n]", text[word.start : following.start])
    ]


def _replacements(
    atlas: Atlas, readings: list[Phones], colour: SpokenLine, tint: Tint
) -> dict[Phones, str]:
    shift = atlas.embed([colour.phones])[0]
    shift *= tint.strength * max(1, _LEAST_DEPTH / np.linalg.norm(shift))
    # Left in, the tint's own word would soon take the place of every other.
    own = atlas.forms_of(colour.words[0].key)
    groups = defaultdict(list)
    for phones in readings:
        groups[syllable_count(phones) if tint.keep_syllables else None].append(phones)

    replacements = {}
    for syllables, group in groups.items():
        choices = atlas.word_vectors(tint.rare, syllables)
        if not len(choices.rows):
            continue
        targets = atlas.embed(group) + shift
        places = choices.nearest(targets, without=own)
        # A word stays unless another is truly nearer, which spares homophones and rare words.
        distances = np.linalg.norm(choices.vectors[places] - targets, axis=1)
        for index in np.flatnonzero(distances < np.linalg.norm(shift) - 1e-3):
            replacements[group[index]] = atlas.lexicon.words[choices.rows[places[index]]]
    return replacements


def _cased(word: str, model: str) -> str:
    letters = [letter for letter in model if letter.isalpha()]
    if len(letters) > 1 and model.isupper():
        return word.upper()
    if (letters and letters[0].isupper()) or word.partition("'")[0] == "i":
        return word.capitalize()
    return word
