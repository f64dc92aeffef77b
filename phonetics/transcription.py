"""Read phones that a person typed, in ARPAbet or IPA."""

from phonetics.errors import InputError
from phonetics.ipa import from_ipa
from phonetics.phones import SYMBOLS, VOWELS, Phones
from phonetics.syllables import with_primary_stress

MOST_PHONES = 100


def parse_phones(text: str) -> Phones:
    """Slashes and stress digits are optional.

    >>> parse_phones("K AE1 T") == parse_phones("/k ae t/") == parse_phones("/kæt/")
    True
    """
    text = text.strip().strip("/").strip()
    symbols = text.upper().split()
    if text.isascii() and (len(symbols) > 1 or _is_arpabet(text.upper())):
        phones = _from_arpabet(symbols)
    else:
        phones = from_ipa(text)
    if not phones:
        raise InputError("Give the sounds in ARPAbet, like /K AE1 T/, or in IPA, like /kæt/.")
    if len(phones) > MOST_PHONES:
        raise InputError(f"A word can have at most {MOST_PHONES} phones.")
    return phones


def _is_arpabet(symbol: str) -> bool:
    return symbol in SYMBOLS or symbol in VOWELS


def _from_arpabet(symbols: list[str]) -> Phones:
    for symbol in symbols:
        if not _is_arpabet(symbol):
            raise InputError(f"“{symbol[:20]}” is not an ARPAbet phone. Write them like /K AE1 T/.")
    phones = tuple(symbol + "0" if symbol in VOWELS else symbol for symbol in symbols)
    return phones if phones == tuple(symbols) else with_primary_stress(phones)
