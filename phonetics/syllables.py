"""Divide a word's phones into syllables, and keep its stress well formed."""

from itertools import pairwise

from phonetics.phones import CONSONANTS, Phones, is_vowel, without_stress

_CLUSTERS = """
    P-L P-R P-Y B-L B-R B-Y T-R T-W D-R D-W K-L K-R K-W K-Y G-L G-R G-W G-Y F-L F-R F-Y V-Y
    TH-R TH-W SH-R HH-W HH-Y M-Y S-P S-T S-K S-F S-M S-N S-L S-W
    S-P-L S-P-R S-P-Y S-T-R S-K-L S-K-R S-K-W S-K-Y
"""
_ONSETS = {tuple(onset.split("-")) for onset in (*_CLUSTERS.split(), *CONSONANTS)} - {("NG",)}
_SHORT_VOWELS = ("AE", "AH", "EH", "IH", "UH")


def syllables(phones: Phones) -> tuple[Phones, ...]:
    """Each syllable starts with as many consonants as an English word could.

    >>> syllables(("EH1", "K", "S", "T", "R", "AH0"))
    (('EH1', 'K'), ('S', 'T', 'R', 'AH0'))
    """
    vowels = [at for at, phone in enumerate(phones) if is_vowel(phone)]
    starts = [_onset_start(phones, before, vowel) for before, vowel in pairwise(vowels)]
    return tuple(phones[start:end] for start, end in pairwise([0, *starts, len(phones)]))


def _onset_start(phones: Phones, before: int, vowel: int) -> int:
    first = before + 1
    # A stressed short vowel keeps the S of a cluster: "whis-per", not "whi-sper".
    short = phones[before][:2] in _SHORT_VOWELS and phones[before][2] != "0"
    if short and phones[first] == "S" and vowel - first > 1:
        first += 1
    return next((at for at in range(first, vowel) if phones[at:vowel] in _ONSETS), vowel)


def demoted(phones: Phones) -> Phones:
    """As the weaker half of a compound: primary stress becomes secondary."""
    return tuple(phone.replace("1", "2") for phone in phones)


def with_primary_stress(phones: Phones) -> Phones:
    """If no vowel has primary stress, give it to the first secondary, or else the first vowel."""
    for stress in "120":
        for at, phone in enumerate(phones):
            if phone.endswith(stress):
                return (*phones[:at], without_stress(phone) + "1", *phones[at + 1 :])
    return phones
