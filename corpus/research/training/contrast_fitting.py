"""Fit the costs to pairs of words that people took for one another.

The model is a softmax over each query's candidates. While the alignments stand still, a cost is
linear in the weights, so fitting alternates between aligning and one smooth minimisation.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import Bounds, minimize
from scipy.sparse import csr_array, hstack, vstack
from sklearn.feature_extraction import DictVectorizer

from phonetics.lexicon import Rows
from phonetics.phones import SYMBOLS, Sound
from phonetics.similarity import contrasts
from phonetics.similarity.alignment import Padded, partners
from phonetics.similarity.comparison import align, aspects
from phonetics.similarity.edit_costs import AFTER, BEFORE, OTHER, QUERY, WITHIN, Costs, Floats
from phonetics.similarity.weights import ASPECTS, GAPS_AT, OVERHANGS_AT, TRAITS_AT, Weights
from phonetics.similarity.word_ranking import OWN_TRAITS, TRAITS, WordRanker

Doubles = NDArray[np.float64]

_ROUNDS = 2
_SAMPLED = 60  # wrong candidates for each pair, when fitting the aspects
_SHRINKAGE = 20.0  # of the weights that belong to particular phones
_STRAY = 3e-4  # the chance of an answer that owes nothing to the sound, as "juice" for "absurd"
_LEAST_COST = 0.2  # no change is free

# Noise swallows the edges of words, and puns hide short words in long ones. Left alone, the fit
# offers "four" for "california" and "mar" for "tomorrow". A writer wants the whole word matched,
# so these weights are kept from falling lower, at a small price in the measures.
_FLOORS = {
    "gap": 1.6,
    f"gap {QUERY} {AFTER}": 2.4,
    "vowel, 2 weak": 0.6,
    "name": 1.0,
    "scrap of two letters": 3.0,
    "not in a middling dictionary": 1.0,
    "the query with an ending": 2.5,
    "fewer syllables": 1.8,
    "syllables more or fewer, past the first": 2.0,
}


@dataclass(frozen=True)
class Example:
    word: str
    sound: Sound
    candidates: Rows
    is_answer: NDArray[np.bool_]  # for each candidate; true of one at least
    weight: float


def fit(ranker: WordRanker, examples: Sequence[Example]) -> Floats:
    """The flat vector that `Weights.from_flat` reads."""
    basis, names = _basis()
    is_particular = np.array([name.startswith(contrasts.PARTICULAR) for name in names])
    is_change = np.array([name.startswith(("gap", "vowel", "consonant")) for name in names])
    floors = np.array(
        [max(_FLOORS[key] * name.startswith(key) for key in _FLOORS) for name in names]
    )
    weights = np.where(is_particular, 0, np.maximum(np.where(is_change, 2, 0.5), floors))
    for _ in range(_ROUNDS):
        costs = _costs(basis, weights)
        counts = vstack([_counts(ranker, example, costs) for example in examples], format="csr")
        weights = _minimise(counts, basis, examples, weights, is_particular, floors)
    shares = _aspect_shares(ranker, examples, _costs(basis, weights))
    return np.append(_flat(basis, weights), shares).astype(np.float32)


def _aspect_shares(ranker: WordRanker, examples: Sequence[Example], costs: Costs) -> Doubles:
    """How much each aspect helps to tell an answer from some other candidates. The words' own
    traits are fitted alongside, so that no aspect takes the credit for them."""
    chance, readings = np.random.default_rng(0), ranker.lexicon.readings
    sampled, described = [], []
    for example in examples:
        others = chance.permutation(example.candidates[~example.is_answer])[:_SAMPLED]
        rows = np.append(example.candidates[example.is_answer][0], others)
        sampled.append(replace(example, candidates=rows, is_answer=rows == rows[0]))
        alike = np.array([aspects(align(example.sound, readings[row], costs)) for row in rows])
        traits = ranker.traits(example.sound, example.word, rows)[:, :OWN_TRAITS]
        described.append(np.hstack([1 - alike, traits]))
    counts, size = csr_array(np.vstack(described)), ASPECTS + OWN_TRAITS
    start, is_particular = np.ones(size), np.zeros(size, bool)
    found = _minimise(counts, csr_array(np.eye(size)), sampled, start, is_particular, start / 100)
    return np.asarray(found[:ASPECTS] / found[:ASPECTS].sum())


def _costs(basis: csr_array, weights: Doubles) -> Costs:
    return Weights.from_flat(np.pad(_flat(basis, weights), (0, ASPECTS))).costs


def _basis() -> tuple[csr_array, list[str]]:
    """What each named weight adds to each place in the flat vector."""
    places = [(side, place) for side in (QUERY, OTHER) for place in (BEFORE, WITHIN, AFTER)]
    rows = [contrasts.of_swap(a, b) if a and b else {} for a in SYMBOLS for b in SYMBOLS]
    rows += [contrasts.of_gap(*where, a) if a else {} for where in places for a in SYMBOLS]
    rows += [{f"overhang {side} {place}": place != WITHIN} for side, place in places]
    rows += [{trait: 1} for trait in TRAITS]
    vectorizer = DictVectorizer()
    return csr_array(vectorizer.fit_transform(rows)), vectorizer.feature_names_


def _flat(basis: csr_array, weights: Doubles) -> Floats:
    flat: Floats = (basis @ weights).astype(np.float32)
    changes = np.flatnonzero(abs(basis[:OVERHANGS_AT]).sum(axis=1))
    flat[changes] = np.maximum(flat[changes], _LEAST_COST)
    return flat


def _counts(ranker: WordRanker, example: Example, costs: Costs) -> csr_array:
    """How many times each candidate pays each cost in the flat vector."""
    matrix, lengths = ranker.lexicon.padded
    others = matrix[example.candidates], lengths[example.candidates]
    traits = ranker.traits(example.sound, example.word, example.candidates)
    return hstack([_changes(example.sound, others, costs), csr_array(traits)], format="csr")


def _changes(query: Sound, others: Padded, costs: Costs) -> csr_array:
    found = partners(query, others, costs)
    theirs = others[0].T.astype(np.intp)
    ours = np.broadcast_to(np.array(list(query))[:, None], found.shape)
    at, which = np.nonzero(found >= 0)
    rows, columns = [which], [ours[at, which] * len(SYMBOLS) + theirs[found[at, which], which]]

    is_taken = np.zeros(theirs.shape, bool)
    is_taken[found[at, which], which] = True
    for side, codes, is_paired in ((QUERY, ours, found >= 0), (OTHER, theirs, is_taken)):
        so_far = is_paired.cumsum(0)
        places = np.select([so_far == 0, so_far == so_far[-1]], [BEFORE, AFTER], WITHIN)
        at, which = np.nonzero(~is_paired & (codes > 0))
        where = 3 * side + places[at, which]
        overhangs = np.unique(which * 6 + where)
        rows += [which, overhangs // 6]
        columns += [GAPS_AT + where * len(SYMBOLS) + codes[at, which], OVERHANGS_AT + overhangs % 6]
    row, column = np.concatenate(rows), np.concatenate(columns)
    return csr_array((np.ones(len(row)), (row, column)), shape=(found.shape[1], TRAITS_AT))


def _minimise(
    counts: csr_array,
    basis: csr_array,
    examples: Sequence[Example],
    start: Doubles,
    is_particular: NDArray[np.bool_],
    floors: Doubles,
) -> Doubles:
    sizes = np.array([len(example.candidates) for example in examples])
    firsts = sizes.cumsum() - sizes
    is_answer = np.concatenate([example.is_answer for example in examples])
    importance = np.array([example.weight for example in examples])
    shrinkage = np.where(is_particular, _SHRINKAGE, 0.1)

    def loss(weights: Doubles) -> tuple[float, Doubles]:
        costs = counts @ (basis @ weights)
        chances = np.exp(np.minimum.reduceat(costs, firsts).repeat(sizes) - costs)
        chances /= np.add.reduceat(chances, firsts).repeat(sizes)
        right = np.add.reduceat(chances * is_answer, firsts)
        slopes = chances * (is_answer - right.repeat(sizes))
        slopes *= (importance / (right + _STRAY)).repeat(sizes)
        value = shrinkage @ weights**2 / 2 - importance @ np.log(right + _STRAY)
        return value, shrinkage * weights + slopes @ counts @ basis

    # A shared weight can only add to a cost, which keeps the unseen contrasts sensible.
    bounds = Bounds(np.where(is_particular, -np.inf, floors))
    found = minimize(loss, start, jac=True, bounds=bounds, options={"maxiter": 60})
    return np.asarray(found.x)
