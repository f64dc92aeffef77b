import pytest

from corpus.research.experiments.scoring import judge, summarize


@pytest.mark.parametrize(
    ("reply", "outcome"),
    [
        ("beneath a tree!", "success"),
        ("/B L AE1 S/ beneath a tree", "success"),
        ("the open Sea.", "same word"),
        ("the /Z L IY1/", "rare word"),
        ("the cat will sleep", "assonant"),
        ("a cat", "none"),
        ("the /S EY1 P/", "none"),  # not the word "p"
        ("", "no line"),
    ],
)
def test_outcomes(line, pronouncer, reply, outcome):
    assert judge([line("down to the sea")], [reply], pronouncer)[0].outcome == outcome


def test_the_summary_tells_true_rhymes_from_those_that_only_the_paper_takes(line, pronouncer):
    lines = [line(text) for text in ("running", "night", "night", "night")]
    summary = summarize(judge(lines, ["sitting", "a light", "the light", "cut"], pronouncer))
    assert summary["outcomes"]["success"] == 0.75
    assert summary["outcomes"]["consonant"] == 0.25
    assert summary["strict"] == 0.5
    assert summary["distinct_end_words"] == 3
