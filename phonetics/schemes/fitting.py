"""Fit the detector to annotated poems. This alone needs scikit-learn."""

from collections.abc import Sequence
from random import Random

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier

from phonetics.schemes.examples import AnnotatedPoem, Example, Inventor, annotated, rearranged
from phonetics.schemes.layout import Band, Layout, ahead, pairs_in
from phonetics.schemes.model import Floats, Network, SchemeModel, WordScores
from phonetics.schemes.wordpairs import SLOTS, EndTable

FEWEST_STANZAS = 200

_FOLDS = 4
_ROUNDS = 2
_C = 0.3
_HIDDEN = (64, 32)
_EPOCHS = 12
_ALPHA = 1e-2
_EASY_SHARE = 0.15


class _Labelled:
    def __init__(self, poems: Sequence[Sequence[Example]]) -> None:
        self.layout = Layout([[stanza.ends for stanza in poem] for poem in poems])
        labels = [name for poem in poems for stanza in poem for name in stanza.labels]
        numbers = {name: number for number, name in enumerate(dict.fromkeys(labels))}
        group = np.array([numbers[name] for name in labels], np.intp)
        self.rhymes = self.layout.in_stanza & (ahead(group) == group[:, None])


def fit(poems: Sequence[AnnotatedPoem]) -> SchemeModel:
    """Fit to poems that come poet by poet. The same poems always give the same model."""
    examples = [annotated(poem) for poem in poems]
    random = Random(0)
    lines = np.cumsum([sum(len(stanza.ends) for stanza in poem) for poem in examples])
    folds = (lines - 1) * _FOLDS // lines[-1]

    # The networks must learn how far to trust the first stage on poets that it has not seen.
    lessons = []
    for fold in range(_FOLDS):
        held = np.flatnonzero(folds == fold)
        slots = _fit_words([examples[n] for n in np.flatnonzero(folds != fold)])
        verse = [examples[n] for n in held]
        verse += [run for n in held for run in rearranged(examples[n], random)]
        verse += Inventor([poems[n] for n in held], random).poems()
        labelled = _Labelled(verse)
        lessons.append((WordScores(labelled.layout, slots), labelled.rhymes))
    return SchemeModel(_fit_words(examples), _fit_networks(lessons))


def _fit_words(poems: Sequence[Sequence[Example]]) -> Floats:
    labelled = _Labelled(poems)
    layout = labelled.layout
    # Far apart, unequal labels say little: annotators give each couplet a fresh letter.
    chosen = labelled.rhymes | (layout.in_stanza & (np.arange(layout.in_stanza.shape[1]) < 3))
    first, second = pairs_in(chosen)
    ends = np.sort([layout.end[first], layout.end[second]], axis=0)
    rows, counts = np.unique([*ends, labelled.rhymes[chosen]], axis=1, return_counts=True)
    slots, _ = EndTable(layout.ends).compare(rows[0], rows[1])
    used, columns, seen = np.unique(slots.ravel(), return_inverse=True, return_counts=True)
    starts = np.arange(0, slots.size + 1, slots.shape[1])
    features = csr_matrix((np.ones(slots.size), columns, starts))
    regression = LogisticRegression(
        C=_C, solver="liblinear", dual=True, fit_intercept=False, tol=0.1, random_state=0
    )
    regression.fit(features, rows[2], sample_weight=np.sqrt(counts))
    weights = np.zeros(SLOTS, np.float32)
    weights[used] = regression.coef_[0]
    return weights


def _fit_networks(lessons: list[tuple[WordScores, NDArray[np.bool_]]]) -> tuple[Network, ...]:
    random = np.random.default_rng(0)
    odds: list[Band] = [words.odds for words, _ in lessons]
    networks = []
    for _ in range(_ROUNDS):
        features, answers, weights = [], [], []
        for (words, rhymes), before in zip(lessons, odds, strict=True):
            # Most pairs plainly do not rhyme, and a sample of those teaches as much as all.
            easy = ~rhymes & (words.odds < -5) & (before < -5)
            chosen = words.layout.in_stanza & (~easy | (random.random(easy.shape) < _EASY_SHARE))
            features.append(words.describe(words.context(before), *pairs_in(chosen)))
            answers.append(rhymes[chosen])
            weights.append(np.where(easy[chosen], 1 / _EASY_SHARE, 1))
        network = _fit_network(*map(np.concatenate, (features, answers, weights)))
        odds = [words.rescored(old, network) for (words, _), old in zip(lessons, odds, strict=True)]
        networks.append(network)
    return tuple(networks)


def _fit_network(features: Floats, answers: NDArray[np.bool_], weights: Floats) -> Network:
    classifier = MLPClassifier(
        _HIDDEN, alpha=_ALPHA, batch_size=512, learning_rate_init=0.002, random_state=0
    )
    # The mean of the later epochs' weights is steadier than the last epoch's.
    epochs = []
    for _ in range(_EPOCHS):
        classifier.partial_fit(features, answers, sample_weight=weights, classes=[False, True])
        layers = zip(classifier.coefs_, classifier.intercepts_, strict=True)
        epochs.append([np.vstack(layer) for layer in layers])
    return tuple(np.mean(layer, axis=0) for layer in zip(*epochs[_EPOCHS // 2 :], strict=True))
