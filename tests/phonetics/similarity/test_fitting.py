import numpy as np

from corpus.research.evaluation.confusions import Pair, seen_without
from corpus.research.training.contrast_fitting import Example, fit
from corpus.research.training.word_pairs import count
from phonetics.lexicon import Lexicon
from phonetics.similarity.collocations import BREAK, Collocations
from phonetics.similarity.weights import Weights
from phonetics.similarity.word_ranking import WordRanker


def test_fitting_learns_which_change_listeners_make(dictionary):
    families = [("pat", "bat", "cat"), ("pill", "bill", "kill"), ("pay", "bay", "kay")]
    families += [("pit", "bit", "kit"), ("post", "boast", "coast"), ("pair", "bare", "care")]
    lexicon = Lexicon({word: dictionary[word] for family in families for word in family})
    ranker = WordRanker(lexicon)

    def choices(family):
        said, *heard = (lexicon.rows_of(word)[0] for word in family)
        return lexicon.readings[said], np.array(heard)

    for answer in (0, 1):
        usual = np.arange(2) == answer
        examples = [
            Example(each[0], *choices(each), is_answer, weight)
            for each in families[1:]
            for is_answer, weight in ((usual, 20), (~usual, 10))
        ]
        weights = Weights.from_flat(fit(ranker, examples))
        sound, rows = choices(families[0])
        costs = ranker.costs(sound, "pat", rows, weights, "", rare=True)
        assert costs[answer] < costs[1 - answer] - 0.2


def test_a_held_out_pair_is_not_learnt_in_reverse():
    pair, other = Pair("bark", "bach"), Pair("ace", "ass")
    reverse = Pair(*pair[::-1])
    assert pair.fold not in (reverse.fold, other.fold)
    assert seen_without(pair.fold, [pair, reverse, other]) == {other}


def test_counted_pairs_have_affinity(tmp_path):
    count(["I am, the sea", "The moon; I am"] * 200, tmp_path / "counts.npz")
    counted = Collocations(tmp_path / "counts.npz")
    i, am, the, unknown = counted.ids(["i", "am", "the", "zebra"])
    liked, shunned, unfinished, neutral = counted.affinity(
        np.array([i, am, the, unknown]), np.array([am, the, BREAK, the])
    )
    assert liked > 1
    assert max(shunned, unfinished) < -1
    assert neutral == 0
