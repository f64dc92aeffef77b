from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus.research.evaluation.paper_space import TABLES_2_AND_3
from phonetics.errors import InputError
from phonetics.studio.arithmetic import average, calculate, steps_between
from phonetics.studio.expression import parse


@pytest.fixture
def words(atlas, pronouncer):
    def words(expression, limit=3, **options):
        matches = calculate(atlas, pronouncer, expression, limit, **options).matches
        return [match.word for match in matches]

    return words


@pytest.mark.parametrize(
    ("expression", "terms"),
    [
        ("sub+marine", {"sub": 1, "marine": 1}),
        ("curiously-lee", {"curiously": 1, "lee": -1}),
        ("curiously − lee = ?", {"curiously": 1, "lee": -1}),
        ("0.5 * kiki + moon", {"kiki": 0.5, "moon": 1}),
        ("2 kiki - moon * .5", {"kiki": 2, "moon": -0.5}),
        ("-(sun - moon) / 2", {"sun": -0.5, "moon": 0.5}),
        ("cat + cat", {"cat": 2}),
        ("star-crossed + lover", {"star-crossed": 1, "lover": 1}),
        ("x-ray+gun", {"x-ray": 1, "gun": 1}),
        ("/K AE1 T/ / 2 + /D AO1 G/", {"/K AE1 T/": 0.5, "/D AO1 G/": 1}),
        ("leaf:leaves::calf", {"leaf": -1, "leaves": 1, "calf": 1}),
        ("leaf : leaves :: calf : ?", {"leaf": -1, "leaves": 1, "calf": 1}),
    ],
)
def test_an_expression_is_a_weight_for_each_operand(expression, terms):
    assert parse(expression, {"x-ray"}) == terms


@pytest.mark.parametrize(
    ("expression", "message"),
    [
        (" ", "Write some words"),
        ("cat +", "missing at the end"),
        ("* cat", "missing before"),
        ("(cat", "never closed"),
        ("cat)", "Did not expect"),
        ("cat * dog", "cannot be multiplied"),
        ("cat + 2", "only multiply"),
        ("cat / 0", "other than zero"),
        ("a : b", "Write an analogy"),
        ("a : b :: c : d", "Write an analogy"),
        ("9" * 150 + " * cat", "at most 100 times"),
        ("(" * 200, "missing at the end"),
        ("a + " * 60, "at most 200 characters"),
        ("cat - cat", "comes to zero"),
        ("night - knight", "comes to zero"),
        ("0 * cat", "comes to zero"),
    ],
)
def test_a_bad_expression_is_told_why(words, expression, message):
    with pytest.raises(InputError, match=message):
        words(expression)


@given(st.lists(st.sampled_from([*"+-*/():? ", "::", "cat", "2", "0", ".", "/K/"])).map("".join))
def test_any_expression_is_read_or_refused(expression):
    with suppress(InputError):
        assert np.isfinite(list(parse(expression).values())).all()


def test_the_papers_tables_come_out(words):
    found = {published: words(expression) for expression, published in TABLES_2_AND_3.items()}
    assert all(published in best for published, best in found.items())
    assert sum(published == best[0] for published, best in found.items()) >= 14


def test_operands_and_their_homophones_are_left_out(words):
    found = words("knight + 0.1 * lead", 50)
    assert len(set(found)) == 50
    assert not {"knight", "night", "nite", "lead", "led"} & set(found)


def test_a_sound_is_spelt_with_its_commonest_word(words):
    found = words("knight", 20)
    assert "light" in found
    assert "lite" not in found


def test_rare_words_can_be_left_out(words):
    assert words("foot : feet :: tooth : ?", rare=False)[0] == "teeth"


def test_the_search_is_exact(atlas):
    choices = atlas.word_vectors(rare=False)
    targets = np.random.default_rng(0).normal(size=(5, 50)).astype(np.float32)
    exact = [np.linalg.norm(choices.vectors - target, axis=1).argsort()[:3] for target in targets]
    assert choices.nearest(targets).tolist() == [best[0] for best in exact]
    assert choices.ranked(targets[0], 3).tolist() == exact[0].tolist()


def test_a_blend_leads_from_one_word_to_the_other(atlas, pronouncer):
    steps = steps_between(atlas, pronouncer.read("whisper"), pronouncer.read("thunder"), 7)
    found = [step.word for step in steps]
    assert len({*found, "whisper", "thunder"}) == 9
    assert found[0].startswith("whis")
    assert found[-1].endswith("nder")


def test_homophones_cannot_be_blended(atlas, pronouncer):
    with pytest.raises(InputError, match="sound the same"):
        steps_between(atlas, pronouncer.read("night"), pronouncer.read("knight"), 3)


def test_a_phrase_averages_to_a_word_not_its_own(atlas, pronouncer):
    (match,) = average(atlas, pronouncer.read("bright light night"), 1)
    assert match.phones[-2:] == ("AY1", "T")
    assert match.word not in ("bright", "light", "night", "knight")
