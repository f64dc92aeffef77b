import pytest

from phonetics.lexicon import Lexicon
from phonetics.spaces import fit
from phonetics.studio.atlas import Atlas


@pytest.fixture(scope="package")
def lexicon(dictionary):
    return Lexicon(dictionary)


@pytest.fixture(scope="package")
def atlas(lexicon):
    return Atlas(lexicon, fit("paper", lexicon.readings))


@pytest.fixture(scope="package")
def ear(lexicon):
    return fit("ear", lexicon.readings[::20])
