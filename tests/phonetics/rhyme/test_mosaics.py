import pytest

from phonetics.rhyme.mosaics import MosaicMaker


@pytest.fixture(scope="module")
def maker(rhymer):
    return MosaicMaker(rhymer)


@pytest.mark.parametrize(
    ("word", "phrase"), [("orange", "door hinge"), ("poet", "know it"), ("bottom", "got him")]
)
def test_two_words_rhyme_with_one(maker, query, word, phrase):
    assert phrase in [mosaic.text for mosaic in maker.mosaics(query(word), 40)]


def test_a_phrase_is_not_its_own_rhyme(maker, query):
    found = [mosaic.text for mosaic in maker.mosaics(query("know it"), 40)]
    assert "show it" in found
    assert "know it" not in found
    assert len(set(found)) == 40


@pytest.mark.parametrize("word", ["month", "hmm"])
def test_it_takes_a_weak_syllable(maker, query, word):
    assert maker.mosaics(query(word), 10) == []
