import pytest

from phonetics.rhyme.paper import gpoet_rhyme, last_k_similarity, paper_rhyme, succeeds


@pytest.mark.parametrize(
    ("a", "b", "k", "similarity"),
    [("multitude", "magnitude", 2, 1), ("multitude", "magnitude", 5, 0.8), ("eye", "light", 1, 0)],
)
def test_the_papers_examples_of_last_k(dictionary, a, b, k, similarity):
    assert last_k_similarity(dictionary[a][0], dictionary[b][0], k) == similarity


@pytest.mark.parametrize(
    ("a", "b", "paper", "gpoet"),
    [
        ("light", "night", "perfect", "perfect"),
        ("release", "feast", "assonant", "assonant"),
        ("spot", "cut", "consonant", "none"),
        ("away", "tree", "none", "none"),
        # The faults are the paper's, and are kept.
        ("heard", "yard", "none", "none"),
        ("commitment", "identical", "assonant", "assonant"),
        ("running", "sitting", "perfect", "perfect"),
    ],
)
def test_definitions(dictionary, a, b, paper, gpoet):
    pair = dictionary[a][0], dictionary[b][0]
    assert (paper_rhyme(*pair), gpoet_rhyme(*pair)) == (paper, gpoet)


@pytest.mark.parametrize(
    ("answer", "success"), [("night", True), ("Light", False), ("line", False), ("speight", False)]
)
def test_success_takes_another_common_word_that_rhymes(pronouncer, answer, success):
    assert succeeds(*pronouncer.pronounce(f"light {answer}").words) is success
