import pytest

from phonetics.schemes.detector import detect


@pytest.fixture
def hear(pronouncer):
    """Detect a poem written as its end words, with `|` between stanzas and `_` for a space."""

    def hear(words):
        stanzas = [[word.replace("_", " ") for word in part.split()] for part in words.split("|")]
        return detect([list(map(pronouncer.read_all, stanzas))])[0]

    return hear
