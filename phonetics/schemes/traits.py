"""The traits, of sound and of spelling, that the ends of rhyming lines share."""

import re

from phonetics.caching import remember
from phonetics.phones import Phones, is_vowel, unstressed
from phonetics.rhyme.endings import ending, levelled
from phonetics.verse.line import LineEnd

_SPELT_RHYME = re.compile(r"([aeiouy]+)([^aeiouy]*)$")
_MUTE_E = re.compile(r"(?<=[^aeiouy])e(?=[sd]?$)")
_LONGEST_SPELLING = 12
_DEVOICED = str.maketrans("BDGVZ", "PTKFS")


def is_feminine(end: LineEnd) -> bool:
    """Whether its last word ends in an unstressed syllable."""
    return bool(ending(end.readings[0]).weak)


@remember(megabytes=60, bytes_an_entry=1500)
def traits(key: str, reading: Phones) -> dict[str, str]:
    """What two words may have in common, by sound and by spelling."""
    phones, rhyme = levelled(reading), ending(reading)
    vowels = [place for place, phone in enumerate(phones) if is_vowel(phone)]
    last = vowels[-1] if vowels else 0
    vowel, coda = phones[last][:2], " ".join(rhyme.coda)
    stem = rhyme.coda[:-1] if rhyme.coda[-1:] in (("S",), ("Z",), ("T",), ("D",)) else rhyme.coda
    spelt_vowel, spelt_coda = spelt_rhyme(key, len(vowels))
    return {
        "word": key,
        "sound": " ".join(unstressed(phones)),
        "rhyme": " ".join((rhyme.vowel, *rhyme.tail)),
        "stressed": rhyme.vowel,
        "tail": " ".join(rhyme.tail),
        "consonants": " ".join(rhyme.consonants).translate(_DEVOICED),
        "weak": str(min(len(rhyme.weak), 2)),
        "syllable": f"{vowel} {coda}",
        "vowel": vowel,
        "accented": f"{vowel} {min(len(rhyme.weak), 2)}",
        "onset": phones[last - 1] if last else "",
        "coda": coda,
        "devoiced": coda.translate(_DEVOICED),
        "stem": " ".join(stem),
        "glide": "".join(rhyme.coda[:1]),
        "final": phones[-1][:2],
        "spelt": spelt_vowel + spelt_coda,
        "spelt_vowel": spelt_vowel + "_" * ("_" in spelt_coda),
        "spelt_coda": spelt_coda.replace("_", ""),
        "letters2": key[-2:],
        "letters3": key[-3:],
        "letters4": key[-4:],
    }


def spelt_rhyme(key: str, syllables: int) -> tuple[str, str]:
    """The letters of the last sounded vowel, and those after it, with `_` for a mute e.

    >>> spelt_rhyme("proves", 1), spelt_rhyme("lov'd", 1), spelt_rhyme("wanted", 2)
    (('o', 'v_s'), ('o', 'v_d'), ('e', 'd'))
    """
    letters = key[-_LONGEST_SPELLING:].replace("'d", "ed").replace("'", "")
    if len(re.findall("[aeiouy]+", letters)) > syllables:
        letters = _MUTE_E.sub("_", letters)
    match = _SPELT_RHYME.search(re.sub(r"([^aeiouy])\1", r"\1", letters))
    return (match[1].replace("y", "i"), match[2]) if match else ("", letters)
