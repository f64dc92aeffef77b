import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from phonetics.errors import InputError
from phonetics.phones import stresses
from phonetics.studio.tint import MAX_CHARACTERS, Tint, apply_tint

FROST = """Two roads diverged in a yellow wood,
And sorry I could not travel both\r
And be one traveler, long I stood

  And looked down one—as far as I could
To where it bent in the undergrowth;"""


@pytest.fixture(scope="module")
def tint(atlas, pronouncer):
    def tint(text, *toward, **options):
        pieces = apply_tint(atlas, pronouncer, text, Tint(*toward, **options))
        return "".join(piece.text for piece in pieces)

    return tint


@given(st.text(max_size=30), st.booleans())
def test_strength_zero_changes_nothing(tint, noise, rare):
    text = f"Two knights, too, WOULD read o’er 1999 Phœbus' wood {noise}"
    assert tint(text, "kiki", 0, rare=rare) == text


@given(st.text(max_size=30))
def test_the_pieces_remember_the_whole_text(atlas, pronouncer, noise):
    text = f"To 1999, star-crossed café & lov’d {noise} could"
    pieces = apply_tint(atlas, pronouncer, text, Tint("kiki", 2))
    assert "".join(piece.was or piece.text for piece in pieces) == text


def test_layout_and_punctuation_stay(tint):
    tinted = tint(FROST, "kiki")
    assert tinted != FROST
    assert re.sub("[A-Za-z]+", "w", tinted) == re.sub("[A-Za-z]+", "w", FROST)


def test_case_stays(tint):
    assert tint("could Could COULD", "kiki") == "cookie Cookie COOKIE"


def test_kiki_is_spiky_and_bouba_round(tint, pronouncer):
    def count(text, *wanted):
        return sum(phone[:2] in wanted for phone in pronouncer.read(text).phones)

    spiky, round_ = tint(FROST, "kiki"), tint(FROST, "bouba")
    assert count(spiky, "K", "IY") > 2 * count(FROST, "K", "IY")
    assert count(round_, "B", "UW") > 1.5 * count(FROST, "B", "UW")


def test_an_ordinary_word_tints_too_and_does_not_take_over(tint):
    tinted = tint(FROST, "thunder").lower()
    assert "nder" in tinted.replace("undergrowth", "")
    assert "thunder" not in tinted


def test_the_whole_dictionary_gives_the_papers_words(tint):
    assert tint("wood stood could", "kiki", rare=True) == "woodke stookey gokey"


def test_syllables_can_be_kept(tint, pronouncer):
    def syllables(text):
        return [len(stresses(word.phones)) for word in pronouncer.read(text).words]

    assert syllables(tint(FROST, "kiki", 1.5)) != syllables(FROST)
    tinted = tint(FROST, "kiki", 1.5, keep_syllables=True)
    assert tinted != FROST
    assert syllables(tinted) == syllables(FROST)


def test_rhyme_words_can_be_kept(tint):
    assert tint("could could,\ncould could", "kiki", keep_rhymes=True) == (
        "cookie could,\ncookie could"
    )


@pytest.mark.parametrize(
    ("text", "strength", "message"),
    [
        ("\n", 1, "Write or paste"),
        ("🙂", 1, "could be pronounced"),
        ("a" * (MAX_CHARACTERS + 1), 1, "at most 20,000"),
        ("cat", -1, "from 0 to 3"),
        ("cat", float("nan"), "from 0 to 3"),
    ],
    ids=range(5),
)
def test_bad_input_is_told_why(tint, text, strength, message):
    with pytest.raises(InputError, match=message):
        tint(text, "kiki", strength)


def test_a_list_of_too_many_different_words_is_refused(tint, dictionary):
    words = [word for word in dictionary if len(word) == 5][:3000]
    with pytest.raises(InputError, match="2,000 different words"):
        tint(" ".join(words), "kiki")
