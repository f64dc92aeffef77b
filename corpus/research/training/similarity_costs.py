"""Fit the costs of the word search to mishearings and puns."""

import numpy as np

from corpus.research.evaluation.confusions import FOLDS, Pair, read_pairs, seen_without
from corpus.research.training.contrast_fitting import Example, fit
from phonetics.dictionary import packaged_dictionary
from phonetics.filters import NO_FILTERS
from phonetics.lexicon import Lexicon
from phonetics.similarity.weights import WEIGHTS_FILE
from phonetics.similarity.word_ranking import WordRanker
from phonetics.spaces import fit as fit_space

# Puns are a fifth of the pairs, and nearer to what a writer looks for.
_WEIGHT_OF_SET = {"mishearings": 1.0, "puns": 2.0}
_COMMON_NEIGHBOURS, _ANY_NEIGHBOURS = 300, 60


def _examples(ranker: WordRanker) -> list[tuple[Pair, Example]]:
    lexicon = ranker.lexicon
    space = fit_space("ear", lexicon.sounds)
    vectors, common = space.embed(lexicon.sounds), np.flatnonzero(lexicon.is_common_sound)
    examples = []
    for name, weight in _WEIGHT_OF_SET.items():
        for pair in read_pairs(name):
            sound = lexicon.readings[lexicon.rows_of(pair.query)[0]]
            apart = vectors @ -space.embed([sound])[0]
            nearest = [
                *common[apart[common].argpartition(_COMMON_NEIGHBOURS)[:_COMMON_NEIGHBOURS]],
                *apart.argpartition(_ANY_NEIGHBOURS)[:_ANY_NEIGHBOURS],
            ]
            rows = ranker.candidates(sound, [lexicon.sounds[i] for i in nearest], NO_FILTERS)
            # The sets have no homophones, so these would teach that the same sound is unlikely.
            rows = np.setdiff1d(rows, [*lexicon.rows_of(pair.query), *lexicon.homophones([sound])])
            is_answer = np.isin(rows, lexicon.rows_of(pair.target))
            examples.append((pair, Example(pair.query, sound, rows, is_answer, weight)))
    return examples


def main() -> None:
    ranker = WordRanker(Lexicon(packaged_dictionary()))
    examples = _examples(ranker)
    pairs = [pair for pair, _ in examples]
    whole, *folds = (
        fit(ranker, [each for pair, each in examples if pair in seen and each.is_answer.any()])
        for seen in (set(pairs), *(seen_without(fold, pairs) for fold in range(FOLDS)))
    )
    np.savez_compressed(WEIGHTS_FILE, all=whole, folds=np.array(folds))
