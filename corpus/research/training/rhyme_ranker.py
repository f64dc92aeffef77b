"""Fit the ranking of rhymes to all but the test poets."""

import warnings
from collections.abc import Iterator, Mapping

import numpy as np
from numpy.typing import NDArray
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from corpus.research.datasets import TEST_POETS, packaged_pronouncer
from corpus.research.evaluation.rhymed_words import WordPair, pairs_by_poet, partners, rhymer_from
from phonetics.lexicon import Lexicon
from phonetics.pronouncer import Pronouncer
from phonetics.rhyme.ranking import WEIGHTS, Query, Rhymer
from phonetics.verse.line import LineEnd

FOLDS = 6
KEPT_MISSES = 0.15  # the share of the candidates that nobody chose that is learned from
LEARNING_RATES = (0.004, 0.001, 0.0002)
EPOCHS = 4  # at each rate

Examples = tuple[NDArray[np.float32], NDArray[np.bool_]]


def examples(
    pairs: Mapping[str, list[WordPair]], lexicon: Lexicon, pronouncer: Pronouncer
) -> Iterator[Examples]:
    """Each poet's rhymes, as a ranking sees them that knows only other poets, a few, or none."""
    random = np.random.default_rng(0)
    poets = sorted(pairs)
    no_corpus = rhymer_from([], lexicon, pronouncer)
    for fold in range(FOLDS):
        held_out = poets[fold::FOLDS]
        known = [pair for poet in poets if poet not in held_out for pair in pairs[poet]]
        wanted = [pair for poet in held_out for pair in pairs[poet]]
        full_corpus = rhymer_from(known, lexicon, pronouncer)
        small_corpus = rhymer_from(known[: 20 * 3**fold], lexicon, pronouncer)
        for word, answers in partners(wanted + [(b, a) for a, b in wanted]):
            query = Query(LineEnd(word.key, word.readings), word.readings)
            yield _examples(full_corpus, query, answers, random)
            if (draw := random.random()) < 0.4:
                yield _examples(no_corpus if draw < 0.3 else small_corpus, query, answers, random)


def _examples(
    rhymer: Rhymer, query: Query, answers: set[str], random: np.random.Generator
) -> Examples:
    rows, features, *_ = rhymer.candidates(query, limit=30)
    chosen = np.array([rhymer.vocabulary.words[row] in answers for row in rows.tolist()], bool)
    kept = chosen | (random.random(len(rows)) < KEPT_MISSES)
    return features[kept], chosen[kept]


def fit(features: NDArray[np.float32], chosen: NDArray[np.bool_]) -> dict[str, NDArray[np.float32]]:
    network = MLPClassifier((48, 16), alpha=0.02, batch_size=1024, random_state=0)
    for rate in LEARNING_RATES:
        network.set_params(learning_rate_init=rate, warm_start=True, max_iter=EPOCHS)
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            network.fit(features, chosen)
    network.intercepts_[-1] += np.log(KEPT_MISSES)
    return {
        f"{name}{layer}": array
        for name, arrays in (("weights", network.coefs_), ("biases", network.intercepts_))
        for layer, array in enumerate(arrays)
    }


def main() -> None:
    pronouncer = packaged_pronouncer()
    pairs = {poet: own for poet, own in pairs_by_poet(pronouncer).items() if poet not in TEST_POETS}
    features, chosen = zip(
        *examples(pairs, Lexicon(pronouncer.dictionary), pronouncer), strict=True
    )
    np.savez(WEIGHTS, allow_pickle=False, **fit(np.concatenate(features), np.concatenate(chosen)))
