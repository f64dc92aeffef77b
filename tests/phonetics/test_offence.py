import pytest

from phonetics.filters import Filters
from phonetics.lexicon import Lexicon
from phonetics.wordlists.offence import any_offensive, is_offensive

OFFENSIVE = (
    "shit sluts whore's fuckers' fuckin' piss'd fucked-up son-of-a-bitch smart-asses shitstorm"
)
INNOCENT = "class assess cum'st tit-for-tat pussy-cats snigger niggardly yamashita shitake o'er"


@pytest.mark.parametrize("word", OFFENSIVE.split())
def test_compounds_and_possessives_are_offensive_too(word):
    assert is_offensive(word)


@pytest.mark.parametrize("word", INNOCENT.split())
def test_a_word_that_only_holds_the_letters_is_not(word):
    assert not is_offensive(word)


def test_a_typed_word_hides_no_line():
    assert any_offensive(["a", "fucked-up", "day"], allowed=["shit"])
    assert not any_offensive(["a", "fucked-up", "day"], allowed=["fucked-up"])


def test_the_word_filter_hides_compounds(dictionary):
    lexicon = Lexicon({word: dictionary[word] for word in ("fucked-up", "piss-poor", "close-up")})
    assert {lexicon.words[row] for row in Filters().keep(lexicon)} == {"close-up"}
