import pytest

from corpus.research.experiments.alphabets import LetterAlphabet, PhoneAlphabet
from phonetics.phones import pack


@pytest.fixture
def phones(small_lexicon):
    return PhoneAlphabet(small_lexicon)


def test_a_line_comes_back_from_either_alphabet(phones, line):
    for alphabet in (phones, LetterAlphabet()):
        symbols = alphabet.encode(line("The cat, at noon!").words)
        assert alphabet.decode(symbols, line("moon").end) == "the cat at noon"
        assert min(symbols) > 0 and max(symbols) == alphabet.space


def test_a_sound_is_spelled_as_its_most_familiar_word(phones, line):
    assert phones.decode(phones.encode(line("knight").words), line("light").end) == "night"


def test_an_echo_is_not_spelled_as_another_word(phones, line):
    assert phones.decode(phones.encode(line("night").words), line("knight").end) == "knight"


def test_phones_are_not_corrected_into_a_word(phones, line):
    assert phones.decode(pack(("K", "AE0", "T")), line("hat").end) == "/K AE0 T/"
