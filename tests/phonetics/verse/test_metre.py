import pytest

from phonetics.phones import pack
from phonetics.verse.metre import beats, clash


@pytest.fixture
def scan(pronouncer):
    def scan(text):
        line = pronouncer.read(text)
        return beats(pack(line.phones), [word.key for word in line.words], pronouncer.dictionary)

    return scan


def test_small_words_are_light_even_after_an_unknown_one(scan):
    assert [beat > 0.5 for beat in scan("of glimmerings in stone")] == [0, 1, 0, 0, 0, 1]


def test_iambs_suit_iambs_better_than_anapaests_do(scan):
    line = scan("The ferry leaves at ten to six")
    assert clash(line, scan("A pile of old and broken bricks")) < 0.15
    assert clash(line, scan("On a night in the middle of June")) > 0.3
