"""Fit the weights of the signs of a title, by logistic regression on poems typed at random."""

import json
from collections import defaultdict
from collections.abc import Iterator

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from corpus.formats import plain
from corpus.formats.layout.lines import Role
from corpus.formats.layout.signs import Signs
from corpus.formats.layout.text import Text
from corpus.formats.layout.titles import PRIOR, SHIPPED_WEIGHTS, Titles, Weights
from corpus.formats.poems import Poem
from corpus.poems.chicago_corpus import read_corpus
from corpus.research.datasets import TEST_POETS, dataset, packaged_pronouncer, poems_in
from corpus.research.evaluation.scheme_sets import epg64
from corpus.research.typed_texts import typed_texts

TEXTS = 8_000
_FIRST_SIGHT = "first sight"
_REGULARISATION = 0.5  # scikit-learn's C

# By place: each line's signs, and whether it is a heading.
Examples = dict[str, list[tuple[dict[str, float], bool]]]


def main() -> None:
    texts = [
        (plain.prepared(enumerate(typed.lines, 1), packaged_pronouncer()), typed.headings)
        for typed in typed_texts(_poems(), TEXTS)
    ]
    alone: Examples = defaultdict(list)
    for text, headings in texts:
        signs = Signs(text)
        for at in _candidates(text, signs):
            seen = signs.of_look(at) | signs.of_surroundings(at) | signs.of_rhyme(at)
            alone[signs.place(at)].append(
                ({PRIOR: True, **seen}, text.lines[at].number in headings)
            )
            if text.lines[at].number in headings:
                signs.headings.add(at)
    weights = _fitted(alone)

    together: Examples = defaultdict(list)
    for text, headings in texts:
        titles = Titles(text, weights)
        for at in _candidates(text, titles.signs):
            example = {_FIRST_SIGHT: titles.first_sight(at), **titles.likeness(at)}
            together[titles.signs.place(at)].append((example, text.lines[at].number in headings))
    _save(weights, _fitted(together))


def _poems() -> list[Poem]:
    chicago = read_corpus(dataset("chicago/english_raw"))
    whitman = poems_in(dataset("books/whitman_1322.txt"))
    return [*(poem for poet, poem in chicago if poet not in TEST_POETS), *epg64(), *whitman]


def _candidates(text: Text, signs: Signs) -> Iterator[int]:
    for at, line in enumerate(text.lines[:-1]):
        if line.role is Role.UNKNOWN and signs.starts_run(at):
            yield at


def _fitted(examples: Examples) -> dict[str, dict[str, float]]:
    weights = {}
    for place, rows in sorted(examples.items()):
        seen, labels = zip(*rows, strict=True)
        columns = DictVectorizer(sparse=False)
        model = LogisticRegression(C=_REGULARISATION, fit_intercept=False, max_iter=1_000)
        model.fit(columns.fit_transform(seen), labels)
        weights[place] = dict(zip(columns.feature_names_, model.coef_[0].tolist(), strict=True))
    return weights


def _save(alone: Weights, together: Weights) -> None:
    """The second weights are rescaled to be added to the first sight's, which keeps its own."""
    weights = {}
    for place, own in alone.items():
        likeness = dict(together[place])
        scale = likeness.pop(_FIRST_SIGHT)
        signs = {**own, **{sign: weight / scale for sign, weight in likeness.items()}}
        weights[place] = {sign: round(weight, 1) for sign, weight in signs.items()}
    SHIPPED_WEIGHTS.write_text(json.dumps(weights, indent=1) + "\n", encoding="utf-8")
