"""The ARPAbet phones, their features, and a compact form for work in bulk."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

# ARPAbet, with a stress digit on each vowel: ("K", "AE1", "T").
Phones = tuple[str, ...]
# The same, packed one byte a phone. Byte i stands for SYMBOLS[i], and 0 pads.
Sound = bytes

# Table 1 of Parrish (2017), in Kirshenbaum's abbreviations.
_FEATURE_TABLE = {
    "AA": "bck low unr vwl",
    "AE": "fnt low unr vwl",
    "AH": "cnt mid unr vwl",
    "AO": "bck lmd rnd vwl",
    "AW": "bck cnt low rnd smh unr vwl",
    "AY": "cnt fnt low smh unr vwl",
    "B": "blb stp vcd",
    "CH": "alv frc stp vls",
    "D": "alv stp vcd",
    "DH": "dnt frc vcd",
    "EH": "fnt lmd unr vwl",
    "ER": "cnt rzd umd vwl",
    "EY": "fnt lmd smh unr vwl",
    "F": "frc lbd vls",
    "G": "stp vcd vel",
    "HH": "apr glt",
    "IH": "fnt smh unr vwl",
    "IY": "fnt hgh unr vwl",
    "JH": "alv frc stp vcd",
    "K": "stp vel vls",
    "L": "alv lat",
    "M": "blb nas",
    "N": "alv nas",
    "NG": "nas vel",
    "OW": "bck rnd smh umd vwl",
    "OY": "bck fnt lmd rnd smh unr vwl",
    "P": "blb stp vls",
    "R": "alv apr",
    "S": "alv frc vls",
    "SH": "frc pla vls",
    "T": "alv stp vls",
    "TH": "dnt frc vls",
    "UH": "bck rnd smh vwl",
    "UW": "bck hgh rnd vwl",
    "V": "frc lbd vcd",
    "W": "apr lbv",
    "Y": "apr pal",
    "Z": "alv frc vcd",
    "ZH": "frc pla vcd",
}
FEATURES = {phone: frozenset(features.split()) for phone, features in _FEATURE_TABLE.items()}
PHONES = tuple(FEATURES)
VOWELS = tuple(phone for phone in PHONES if "vwl" in FEATURES[phone])
CONSONANTS = tuple(phone for phone in PHONES if phone not in VOWELS)

# Phones that the ear takes for one another, the less readily the wider the group.
VOICING_PAIRS = ("P B", "T D", "K G", "F V", "TH DH", "S Z", "SH ZH", "CH JH")
LIKE_PHONES = {
    "nasals": "M N NG",
    "faint fricatives": "F V TH DH",
    "hushes": "SH ZH CH JH",
    "stops": "P T K B D G",
    "fricatives": "F V TH DH S Z SH ZH CH JH",
    "labials": "P B F V",
    "coronals": "T D TH DH S Z CH JH",
    "sonorants": "L R W Y N",
    "reduced vowels": "AH IH",
    "low back vowels": "AA AO",
}

# Stored sounds depend on this order.
SYMBOLS = ("", *CONSONANTS, *(vowel + stress for vowel in VOWELS for stress in "012"))
_CODES = {symbol: code for code, symbol in enumerate(SYMBOLS) if symbol}


def is_vowel(phone: str) -> bool:
    return phone[0] in "AEIOU"


def without_stress(phone: str) -> str:
    return phone[:2]


def stress_of(phone: str) -> str:
    """A vowel's digit: 1 for primary stress, 2 for secondary, 0 for none. A consonant has ""."""
    return phone[2:]


def unstressed(phones: Phones) -> Phones:
    """
    >>> unstressed(("K", "AE1", "T"))
    ('K', 'AE', 'T')
    """
    return tuple(phone[:2] for phone in phones)


def stresses(phones: Phones) -> str:
    """One digit a syllable.

    >>> stresses(("S", "IH1", "L", "V", "ER0"))
    '10'
    """
    return "".join(phone[2:] for phone in phones)


def syllable_count(phones: Phones) -> int:
    """A syllable for each vowel, in every count that the product shows or filters by."""
    return sum(map(is_vowel, phones))


def weakened(phones: Phones) -> Phones:
    """With no stress on any vowel."""
    return tuple(phone + "0" if is_vowel(phone) else phone for phone in unstressed(phones))


def without_first_h(phones: Phones) -> Phones:
    """As `her` is said in `kill her`."""
    return phones[1:] if phones[0] == "HH" else phones


def pack(phones: Phones) -> Sound:
    return bytes(map(_CODES.__getitem__, phones))


def unpack(sound: Sound) -> Phones:
    return tuple(map(SYMBOLS.__getitem__, sound))


def pad(sounds: Sequence[Sound]) -> tuple[NDArray[np.uint8], NDArray[np.intp]]:
    """A matrix with one sound a row, filled out with zeros, and the sounds' lengths."""
    lengths = np.fromiter(map(len, sounds), np.intp, len(sounds))
    matrix = np.zeros((len(sounds), lengths.max(initial=0)), np.uint8)
    matrix[np.arange(matrix.shape[1]) < lengths[:, None]] = np.frombuffer(
        b"".join(sounds), np.uint8
    )
    return matrix, lengths


# From a symbol's code to its phone's, stress aside. In both, 0 is no phone.
PHONE_CODES = np.array([0, *(PHONES.index(without_stress(s)) + 1 for s in SYMBOLS[1:])], np.int32)
# The same for `bytes.translate`, to compare sounds whatever their stresses.
STRESS_ASIDE = bytes(PHONE_CODES.tolist()).ljust(256)
