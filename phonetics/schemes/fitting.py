"""Fit the detector to annotated poems. This alone needs scikit-learn."""

from collections.abc import Callable, Sequence
from itertools import compress
from random import Random

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier

from phonetics.schemes.bands import REACH, Floats, Layout, ahead, pairs_in
from phonetics.schemes.context import Context
from phonetics.schemes.model import Network, SchemeModel
from phonetics.schemes.training_verse import AnnotatedPoem, Example, Inventor, annotated, rearranged
from phonetics.schemes.wordpairs import SLOTS, EndTable, score_words

_FOLDS = 4
_HIDDEN = (64, 32)
_EPOCHS = 12
_ALPHA = 0.01
_EASY_SHARE = 0.15
_LONGEST_POEM = 200  # stanzas; an epic is cut up, so that it cannot fill a fold alone

# Pairs for a network to learn from: their features, answers and weights.
_Lesson = tuple[Floats, NDArray[np.bool_], Floats]


def fit(
    poems: Sequence[AnnotatedPoem], report: Callable[[str], object] = lambda step: None
) -> SchemeModel:
    """Fit to poems that come poet by poet. The same poems always give the same model."""
    poems = [[stanza for stanza in poem if len(stanza[0]) == len(stanza[1]) > 0] for poem in poems]
    poems = [
        poem[start : start + _LONGEST_POEM]
        for poem in poems
        for start in range(0, len(poem), _LONGEST_POEM)
    ]
    stanzas = np.cumsum([len(poem) for poem in poems])
    folds = (stanzas - 1) * _FOLDS // stanzas[-1]
    random, real, invented, trusted = Random(0), [], [], []
    # The networks must learn how far to trust the first stage on poets that it has not seen.
    for fold in range(_FOLDS):
        report(f"Learning word pairs: part {fold + 1} of {_FOLDS}")
        slots = _fit_words(list(compress(poems, folds != fold)))
        held_out = _without_plain_errors(list(compress(poems, folds == fold)), slots)
        trusted += held_out
        verse = list(map(annotated, held_out))
        verse += [run for poem in verse for run in rearranged(poem, random)]
        real.append(_lesson(verse, slots))
        invented.append(_lesson(list(Inventor(held_out, random).poems()), slots))
    report("Learning schemes")
    return SchemeModel(_fit_words(trusted), _fit_network(real + invented), _fit_network(real))


def _laid_out(poems: Sequence[Sequence[Example]]) -> tuple[Layout, NDArray[np.bool_]]:
    """With a band that says which pairs rhyme."""
    layout = Layout([[stanza.ends for stanza in poem] for poem in poems])
    labels = [name for poem in poems for stanza in poem for name in stanza.labels]
    numbers = {name: number for number, name in enumerate(dict.fromkeys(labels))}
    group = np.array([numbers[name] for name in labels], np.intp)
    return layout, layout.in_stanza & (ahead(group) == group[:, None])


def _without_plain_errors(poems: Sequence[AnnotatedPoem], slots: Floats) -> list[AnnotatedPoem]:
    """Leave out the stanzas in which half of the marked pairs sound nothing alike.

    A model that learned their labels could no longer point them out to a curator.
    """
    layout, rhymes = _laid_out(list(map(annotated, poems)))
    absurd = rhymes & (score_words(layout, slots).odds < -3)
    marked, wrong = (np.bincount(layout.stanza, pairs.sum(axis=1)) for pairs in (rhymes, absurd))
    sound = iter(2 * wrong < np.maximum(marked, 1))
    return [[stanza for stanza in poem if next(sound)] for poem in poems]


def _fit_words(poems: Sequence[AnnotatedPoem]) -> Floats:
    unrhymed = Inventor(poems, Random(0)).unrhymed_poems()
    layout, rhymes = _laid_out([*map(annotated, poems), *unrhymed])
    # Far apart, unequal labels say little: annotators give each couplet a fresh letter.
    chosen = rhymes | (layout.in_stanza & (np.arange(REACH) < 3))
    ends = np.sort([layout.end[lines] for lines in pairs_in(chosen)], axis=0)
    (a, b, answers), counts = np.unique([*ends, rhymes[chosen]], axis=1, return_counts=True)
    slots, _ = EndTable(layout.ends).compare(a, b)
    starts = np.arange(0, slots.size + 1, slots.shape[1])
    features = csr_matrix((np.ones(slots.size), slots.ravel(), starts), (len(slots), SLOTS))
    regression = LogisticRegression(
        C=0.2, solver="liblinear", dual=True, fit_intercept=False, tol=0.1, random_state=0
    )
    regression.fit(features, answers, sample_weight=np.sqrt(counts))
    return np.asarray(regression.coef_[0], np.float32)


def _lesson(poems: Sequence[Sequence[Example]], slots: Floats) -> _Lesson:
    layout, rhymes = _laid_out(poems)
    words = score_words(layout, slots)
    # Most pairs plainly do not rhyme, and a sample of those teaches as much as all.
    easy = ~rhymes & (words.odds < -5)
    sampled = np.random.default_rng(0).random(easy.shape) < _EASY_SHARE
    chosen = layout.in_stanza & (~easy | sampled)
    weights = np.where(easy[chosen], 1 / _EASY_SHARE, 1).astype(np.float32)
    return Context(layout, words).describe(*pairs_in(chosen)), rhymes[chosen], weights


def _fit_network(lessons: list[_Lesson]) -> Network:
    features, answers, weights = map(np.concatenate, zip(*lessons, strict=True))
    network = MLPClassifier(
        _HIDDEN, alpha=_ALPHA, batch_size=512, learning_rate_init=0.002, random_state=0
    )
    # The mean of the later epochs' weights is steadier than the last epoch's.
    epochs = []
    for _ in range(_EPOCHS):
        network.partial_fit(features, answers, sample_weight=weights, classes=[False, True])
        layers = zip(network.coefs_, network.intercepts_, strict=True)
        epochs.append([np.vstack(layer) for layer in layers])
    return tuple(np.mean(layer, axis=0) for layer in zip(*epochs[_EPOCHS // 2 :], strict=True))
