import random
from itertools import permutations

import pytest
from django.core.management import call_command

from corpus.research.experiments.alphabets import LetterAlphabet, PhoneAlphabet
from corpus.research.experiments.recipes import MENDED
from corpus.research.experiments.scoring import judge, summarize

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("torch")]

RHYMES = ("night light bright", "day way play", "cat hat mat", "moon noon tune", "hill still fill")


@pytest.mark.parametrize("name", ["phones", "letters"])
def test_a_tiny_model_learns_to_rhyme_lines_that_it_has_not_seen(
    name, small_lexicon, pronouncer, line
):
    from corpus.research.experiments.line_model import LineModel

    rng = random.Random(0)
    pairs = [pair for words in RHYMES for pair in permutations(words.split(), 2)]
    openings = ["in the", "all the long", "at a", "and the"]
    couplets = [[line(f"{rng.choice(openings)} {word}") for word in pair] for pair in pairs * 8]
    unseen = [line(f"all in a {word}") for word, _ in pairs * 4]
    alphabet = PhoneAlphabet(small_lexicon) if name == "phones" else LetterAlphabet()
    model = LineModel(alphabet, MENDED, seed=1)

    def result():
        return summarize(judge(unseen, model.answer(unseen, 0.5), pronouncer))

    assert result()["outcomes"]["success"] < 0.1
    losses = list(model.train(couplets, steps=200))
    assert losses[-1] < losses[0] / 3
    assert result()["outcomes"]["success"] > 0.9
    assert result()["distinct_end_words"] >= 12


@pytest.mark.usefixtures("small_world")
def test_the_command_compares_every_recipe_in_both_alphabets(tmp_path, capsys):
    call_command("lstm", steps=2, seeds=2, models=tmp_path)
    printed = capsys.readouterr()
    assert len(list(tmp_path.iterdir())) == 2 * (2 + 1 + 1)
    assert "Phones, mended, sampled: succeeds" in printed.out
    assert "Letters, paper, greedy: distinct end words" in printed.out
    assert "letters-mended-2-steps-seed-2: 2 of 2" in printed.err


@pytest.mark.usefixtures("small_world")
def test_a_seed_repeats_a_line_whether_the_model_is_kept_or_trained_again(tmp_path, capsys):
    def run(*options):
        call_command("lstm", "--line=The cat", *options, steps=5, temperature=1, models=tmp_path)
        return capsys.readouterr()

    first, kept, again = run(), run(), run("--retrain")
    assert first.out == kept.out == again.out != run("--seed=2").out
    assert "5 of 5" not in kept.err
    assert "5 of 5" in again.err
