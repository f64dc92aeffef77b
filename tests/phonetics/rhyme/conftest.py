import pytest

from phonetics.lexicon import Lexicon
from phonetics.rhyme.ranking import Query, Rhymer
from phonetics.rhyme.vocabulary import Vocabulary, missing_words, readings_of

MORE = [("chiefs", "griefs"), ("lov'd", "prov'd"), ("day", "alway")]


@pytest.fixture(scope="package")
def vocabulary(dictionary, pronouncer):
    return Vocabulary(Lexicon(dictionary), readings_of(missing_words(MORE, pronouncer), pronouncer))


@pytest.fixture(scope="package")
def rhymer(vocabulary):
    """With no corpus."""
    return Rhymer(vocabulary)


@pytest.fixture
def query(pronouncer):
    return lambda text: Query.of(pronouncer.pronounce(text))
