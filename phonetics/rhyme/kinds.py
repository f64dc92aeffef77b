"""Name the rhyme between two words, knowing stress and which consonants are alike."""

from collections.abc import Sequence
from itertools import product
from typing import Literal, get_args

from phonetics.caching import remember
from phonetics.phones import Phones, is_vowel, stress_of
from phonetics.rhyme.endings import SCHWA, Ending, ending, ending_from, levelled
from phonetics.rhyme.tails import tail_distance, tolerance
from phonetics.verse.line import LineEnd, strong_forms

Kind = Literal["identical", "perfect", "near", "assonant", "consonant", "none"]
KINDS: tuple[Kind, ...] = get_args(Kind)  # the closest first


def rhyme_kind(a: Phones, b: Phones) -> Kind:
    """
    >>> rhyme_kind(("T", "AY1", "M"), ("M", "AY1", "N"))
    'near'
    """
    x, y = ending(a), ending(b)
    if x == y:
        may_match = a[:1] == b[:1] or is_vowel(a[0])  # spares most pairs the slower test
        return "identical" if may_match and homophone_key(a) == homophone_key(b) else "perfect"
    if len(x.weak) > len(y.weak):
        a, b, x, y = b, a, y, x
    if _alike(x, y) or _light(x, y) or _mosaic(a, x, y):
        return "near"
    if x.vowel and x.vowel == y.vowel:
        return "assonant"
    if x.consonants and x.consonants == y.consonants and len(x.weak) == len(y.weak):
        return "consonant"
    if x.coda and (x.last_vowel, x.coda) == (y.last_vowel, y.coda):
        return "consonant"  # `island` and `thousand`: only the close is the same
    return "none"


def best_kind(a: Sequence[Phones], b: Sequence[Phones]) -> Kind:
    """The closest rhyme that any two readings of two words make."""
    if len(a) == len(b) == 1:
        return rhyme_kind(a[0], b[0])
    pairs = product(strong_forms(a), strong_forms(b))
    return min((rhyme_kind(x, y) for x, y in pairs), key=KINDS.index, default="none")


def rhyme_between(a: LineEnd | None, b: LineEnd | None) -> Kind:
    """How two lines, phrases or words rhyme. Every page that names a rhyme asks this."""
    if a is None or b is None:
        return "none"
    if a.leaning and b.leaning and rhyme_kind(a.leaning, b.leaning) == "perfect":
        return "perfect"  # `know it` and `show it`, though they end in the same word
    by_last_words = best_kind(a.readings, b.readings)
    if not a.before and not b.before:
        return by_last_words
    return min(by_last_words, best_kind(a.runs, b.runs), key=KINDS.index)


@remember(megabytes=10)
def homophone_key(phones: Phones) -> Phones:
    """What words that sound the same have in common."""
    return tuple(SCHWA if phone == "IH0" else phone for phone in levelled(phones))


def _alike(x: Ending, y: Ending) -> bool:
    """`time` and `mine`."""
    if x.vowel != y.vowel:
        return x.twin == y
    limit = tolerance(max(len(x.tail), len(y.tail)), len(x.weak), len(y.weak))
    return tail_distance(x.tail, y.tail) <= limit


def _light(x: Ending, y: Ending) -> bool:
    """`me` and `memory`: a weak last syllable that verse can lean on. `y` has more of them."""
    if not y.weak or x.coda != y.coda or len(x.weak) == 1:
        return False
    last = y.weak[-1]
    if x.weak:
        return x.weak[-1] == last and (last != SCHWA or x.tail[-3:] == y.tail[-3:])
    if y.last_vowel != "AH":
        return x.vowel == y.last_vowel
    # A plain schwa opens into a short vowel only two syllables after the stress: `happiness`.
    return len(y.weak) > 1 and bool(x.coda) and x.vowel in ("IH", "EH", "AH")


def _mosaic(phones: Phones, x: Ending, y: Ending) -> bool:
    """`door hinge` and `orange`: two stresses heard as a strong syllable and a weak one."""
    if len(x.weak) == len(y.weak):
        return False
    phones = homophone_key(phones)
    vowels = [place for place, phone in enumerate(phones) if is_vowel(phone)]
    if len(vowels) <= len(y.weak):
        return False
    start = vowels[-1 - len(y.weak)]
    return stress_of(phones[start]) != "0" and _alike(ending_from(phones, start), y)
