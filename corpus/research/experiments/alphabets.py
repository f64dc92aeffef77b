"""The two ways to put a line to a model, and how what the model writes becomes words."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from string import ascii_lowercase

from phonetics.lexicon import Lexicon
from phonetics.phones import SYMBOLS, pack, unpack
from phonetics.verse.line import Word

_LETTERS = ("", *ascii_lowercase, "'", "-")


class Alphabet(ABC):
    """Symbols are numbered from 1, and `space`, the last, stands between words."""

    name: str
    space: int

    @abstractmethod
    def symbols(self, word: Word) -> bytes: ...

    @abstractmethod
    def spell(self, symbols: bytes, given: Word) -> str: ...

    def encode(self, words: Sequence[Word]) -> bytes:
        return bytes([self.space]).join(map(self.symbols, words))

    def decode(self, symbols: bytes, given: Word) -> str:
        """What a model wrote in reply to a line that ends in `given`."""
        words = symbols.split(bytes([self.space]))
        return " ".join(self.spell(word, given) for word in words if word)


class LetterAlphabet(Alphabet):
    name = "letters"
    space = len(_LETTERS)

    def symbols(self, word: Word) -> bytes:
        return bytes(_LETTERS.index(letter) for letter in word.key if letter in _LETTERS)

    def spell(self, symbols: bytes, given: Word) -> str:
        return "".join(_LETTERS[symbol] for symbol in symbols)


class PhoneAlphabet(Alphabet):
    name = "phones"
    space = len(SYMBOLS)

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon

    def symbols(self, word: Word) -> bytes:
        return pack(word.phones)

    def spell(self, symbols: bytes, given: Word) -> str:
        """The most familiar word with just these phones and stresses, or else /THE PHONES/."""
        # An echo of "knight" must not pass for a new word by being spelled "night".
        if unpack(symbols) in given.readings:
            return given.key
        rows = self._lexicon.homophones([symbols])
        return self._lexicon.words[rows[0]] if len(rows) else f"/{' '.join(unpack(symbols))}/"
