"""Fit what tells metre from free verse: passages of metrical poems, against prose cut in lines."""

import random
from collections.abc import Iterator, Sequence

import numpy as np
from sklearn.linear_model import LogisticRegression

from corpus.research.datasets import packaged_pronouncer, table
from corpus.research.scanned_verse import EPG64, MarkedPoem
from phonetics.verse.scansion.free_verse import signs_of_metre
from phonetics.verse.scansion.hearing import hear
from phonetics.verse.scansion.model import Floats, ScansionModel
from phonetics.verse.scansion.slots import line_slots

_PASSAGES = 300  # of each kind
_SIZES = (2, 4, 4, 8, 8, 12, 16, 24)  # in lines
_WORDS_A_LINE = (3, 4, 5, 6, 8, 10, 13, 16)
_SPREADS = (0.2, 0.3, 0.5)  # of a passage's line lengths, as a share of the usual one
_LONGEST_WORD = 8  # letters: poems have shorter words than an encyclopedia
_REGULARISATION = 3.0  # scikit-learn's C


def fit_signs(poems: Sequence[MarkedPoem], model: ScansionModel) -> Floats:
    """A weight for each sign, and then the bias."""
    chance = random.Random(0)
    metrical = [poem for poem in poems if poem.source != EPG64]  # which has free verse too
    passages = [*_verse(metrical, chance), *_prose(chance)]
    signs = []
    for texts in passages:
        slots = map(line_slots, texts, packaged_pronouncer().read_all(texts))
        signs.append(signs_of_metre(hear([[line for line in slots if line]], model)[1]))
    fitted = LogisticRegression(C=_REGULARISATION, max_iter=1_000)
    fitted.fit(signs, [True] * _PASSAGES + [False] * _PASSAGES)
    return np.append(fitted.coef_[0], fitted.intercept_).astype(np.float32)


def _verse(poems: list[MarkedPoem], chance: random.Random) -> Iterator[list[str]]:
    for poem in chance.choices(poems, k=_PASSAGES):
        size = chance.choice(_SIZES)
        start = chance.randint(0, max(len(poem.lines) - size, 0))
        yield [line.text for line in poem.lines[start : start + size]]


def _prose(chance: random.Random) -> Iterator[list[str]]:
    sentences = ["{before}{word}{after}".format(**row) for row in table("homographs.tsv")]
    chance.shuffle(sentences)
    words = (w for text in sentences for w in text.split() if _is_plain(w))
    for _ in range(_PASSAGES):
        usual, spread = chance.choice(_WORDS_A_LINE), chance.choice(_SPREADS)
        lengths = [chance.gauss(usual, usual * spread) for _ in range(chance.choice(_SIZES))]
        yield [" ".join(next(words) for _ in range(max(round(n), 1))) for n in lengths]


def _is_plain(word: str) -> bool:
    return len(word) <= _LONGEST_WORD and word.isascii() and word.rstrip(",.").isalpha()
