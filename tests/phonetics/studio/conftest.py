import pytest

from phonetics.lexicon import Lexicon
from phonetics.spaces import fit
from phonetics.studio.vocabulary import Vocabulary


@pytest.fixture(scope="package")
def lexicon(dictionary):
    return Lexicon(dictionary)


@pytest.fixture(scope="package")
def vocabulary(lexicon):
    return Vocabulary(lexicon, fit("paper", lexicon.readings))


@pytest.fixture(scope="package")
def ear(lexicon):
    return fit("ear", lexicon.readings[::20])
