"""The part of a word that rhymes, with CMUdict's two spellings of one sound made one."""

from typing import NamedTuple

from phonetics.caching import remember
from phonetics.phones import Phones, is_vowel, stress_of, without_stress

SCHWA = "AH0"
_SCHWA_BEFORE = {"R": "ER"} | dict.fromkeys(("NG", "K", "V", "SH", "JH"), "IH")
_BARE_ENDS = ((), ("Z",), ("D",))

# Before R and NG, American English does not tell these vowels apart, though CMUdict may.
_MERGED = {
    ("IY", "R"): "IH",
    ("EY", "R"): "EH",
    ("UW", "R"): "UH",
    ("OW", "R"): "AO",
    ("IY", "NG"): "IH",
}


class Ending(NamedTuple):
    """A word's levelled phones from the vowel that carries its rhyme."""

    vowel: str  # without its stress; "" for a word with no vowel
    tail: Phones  # all that follows, each vowel marked 0
    consonants: Phones  # those of the tail
    weak: tuple[str, ...]  # the vowels of the tail
    coda: Phones  # the consonants after the last vowel

    @property
    def last_vowel(self) -> str:
        """As it would sound if a singer leaned on it."""
        if self.weak[-1:] == (SCHWA,) and self.coda:
            return _SCHWA_BEFORE.get(self.coda[0], "AH")
        return without_stress(self.weak[-1]) if self.weak else self.vowel

    @property
    def twin(self) -> "Ending":
        """Half of America says `cot` as `caught`, but none says `far` as `for`."""
        if self.vowel in ("AA", "AO") and self.tail[:1] != ("R",):
            return self._replace(vowel="AO" if self.vowel == "AA" else "AA")
        return self


def rhyming_part(phones: Phones) -> Phones:
    """The phones from the last stressed vowel on, in a form that perfect rhymes share.

    >>> rhyming_part(("T", "AH0", "M", "AA1", "R", "OW2"))
    ('AA1', 'R', 'OW0')
    """
    end = ending(phones)
    return (end.vowel + "1", *end.tail) if end.vowel else end.tail


def find_ending(phones: Phones) -> Ending:
    phones = levelled(phones)
    vowels = [place for place, phone in enumerate(phones) if is_vowel(phone)]
    if not vowels:
        return Ending("", phones, phones, (), phones)
    stressed = [place for place in vowels if stress_of(phones[place]) != "0"]
    return ending_from(phones, (stressed or vowels)[-1])


ending = remember(megabytes=50)(find_ending)


def ending_from(phones: Phones, start: int) -> Ending:
    """The ending of levelled phones, were the vowel at `start` the last one stressed."""
    tail: list[str] = []
    consonants, weak, last = [], [], 0
    for phone in phones[start + 1 :]:
        if is_vowel(phone):
            phone = SCHWA if without_stress(phone) in ("IH", "ER") else without_stress(phone) + "0"
            weak.append(phone)
            last = len(tail) + 1
        else:
            consonants.append(phone)
        tail.append(phone)
    vowel, coda = without_stress(phones[start]), tuple(tail[last:])
    return Ending(vowel, tuple(tail), tuple(consonants), tuple(weak), coda)


def levelled(phones: Phones) -> Phones:
    """One spelling for each sound, with the R that ER hides written out.

    >>> levelled(("HH", "IY1", "R")), levelled(("HH", "ER1", "D"))
    (('HH', 'IH1', 'R'), ('HH', 'ER1', 'R', 'D'))
    """
    result: list[str] = []
    stress_before = ""
    for place, phone in enumerate(phones):
        if not is_vowel(phone):
            if phone != "R" or result[-1:] != ["R"]:
                result.append(phone)
            continue
        vowel, stress, rest = without_stress(phone), stress_of(phone), phones[place + 1 : place + 3]
        after = rest[0] if rest else ""
        vowel = _MERGED.get((vowel, after), vowel)
        # CMUdict gives the last vowel of `tomorrow` a stress that it denies to that of `sorrow`.
        if stress + stress_before == "21" and vowel in ("OW", "IY") and rest in _BARE_ENDS:
            stress = "0"
        if vowel == "IH" and stress == "0" and not after:
            vowel = "IY"
        result.append(vowel + stress)
        if vowel == "ER":
            result.append("R")
        elif vowel in ("AY", "AW") and after == "R" and stress != "0":
            result.append("ER0")  # `fire` as `higher`
        stress_before = stress
    return tuple(result)
