"""Name the rhyme between two words, knowing stress and which consonants are alike."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import product
from typing import Literal, get_args

from phonetics.phones import CONSONANTS, Phones, is_vowel
from phonetics.rhyme.endings import SCHWA, Ending, ending, ending_from, levelled

Kind = Literal["identical", "perfect", "near", "assonant", "consonant", "none"]
KINDS: tuple[Kind, ...] = get_args(Kind)  # the closest first

# What it costs to hear one consonant for another of its group. Any other change costs 1.
_LIKE_CONSONANTS = (
    (0.8, "L R W Y N"),
    (0.6, "T D TH DH S Z CH JH"),
    (0.6, "P B F V"),
    (0.5, "P T K B D G"),
    (0.5, "F V TH DH S Z SH ZH CH JH"),
    (0.3, "M N NG"),
    *((0.3, pair) for pair in ("P B", "T D", "K G", "F V", "TH DH", "S Z", "SH ZH", "CH JH")),
)
_SWAP_COST = {
    pair: cost for cost, group in _LIKE_CONSONANTS for pair in product(group.split(), repeat=2)
}
# Singers swallow the consonants that inflect a word, and `trial` is nearly `tile`.
_DROP_COST = dict.fromkeys(CONSONANTS, 0.8) | dict.fromkeys(("T", "D", "S", "Z", "HH"), 0.55)
_DROP_COST[SCHWA] = 0.9
_DROP_SYLLABLE = 1.5

_SHORT_VOWELS = ("IH", "EH", "AH")


def rhyme_kind(a: Phones, b: Phones) -> Kind:
    """
    >>> rhyme_kind(("T", "AY1", "M"), ("M", "AY1", "N"))
    'near'
    """
    x, y = ending(a), ending(b)
    if x == y:
        return "identical" if homophone_key(a) == homophone_key(b) else "perfect"
    if len(x.weak) > len(y.weak):
        a, b, x, y = b, a, y, x
    if _alike(x, y) or _light(x, y) or _mosaic(a, x, y):
        return "near"
    if x.vowel and x.vowel == y.vowel:
        return "assonant"
    if x.consonants and x.consonants == y.consonants and len(x.weak) == len(y.weak):
        return "consonant"
    return "none"


def best_kind(a: Iterable[Phones], b: Iterable[Phones]) -> Kind:
    """The closest rhyme that any two readings of two words make."""
    return min((rhyme_kind(x, y) for x, y in product(a, b)), key=KINDS.index, default="none")


def homophone_key(phones: Phones) -> Phones:
    """What words that sound the same have in common."""
    return tuple(SCHWA if phone == "IH0" else phone for phone in levelled(phones))


@lru_cache(maxsize=1 << 16)
def tail_distance(a: Phones, b: Phones) -> float:
    """An edit distance between what follows two rhyming vowels, cheap for like consonants."""
    drops = [_DROP_COST.get(phone, _DROP_SYLLABLE) for phone in b]
    row = [0.0]
    for drop in drops:
        row.append(row[-1] + drop)
    for x in a:
        drop_x = _DROP_COST.get(x, _DROP_SYLLABLE)
        above, row = row, [row[0] + drop_x]
        for y, drop_y, diagonal, up in zip(b, drops, above, above[1:], strict=False):
            row.append(min(diagonal + _swap_cost(x, y), up + drop_x, row[-1] + drop_y))
    return round(row[-1], 2)


def _swap_cost(a: str, b: str) -> float:
    if a == b:
        return 0.0
    return _SWAP_COST.get((a, b), 1.0) if is_vowel(a) == is_vowel(b) else 2.0


def _alike(x: Ending, y: Ending) -> bool:
    """`time` and `mine`. A longer ending has more that matches, and bears more change."""
    if x.vowel != y.vowel:
        # Half of America says `cot` as `caught`, but none says `far` as `for`.
        return {x.vowel, y.vowel} == {"AA", "AO"} and x.tail == y.tail and x.tail[:1] != ("R",)
    return tail_distance(x.tail, y.tail) <= 0.21 + 0.4 * max(len(x.tail), len(y.tail))


def _light(x: Ending, y: Ending) -> bool:
    """`me` and `memory`: a weak last syllable that verse can lean on. `y` has more of them."""
    if not y.weak or x.coda != y.coda or len(x.weak) == 1:
        return False
    last = y.weak[-1]
    if x.weak:
        return x.weak[-1] == last and (last != SCHWA or x.tail[-3:] == y.tail[-3:])
    if last != SCHWA:
        return x.vowel == last[:2]
    # A schwa opens into a short vowel only two syllables after the stress, as in `happiness`.
    return len(y.weak) > 1 and bool(x.coda) and x.vowel in (*_SHORT_VOWELS, "ER")


def _mosaic(phones: Phones, x: Ending, y: Ending) -> bool:
    """`door hinge` and `orange`: two stresses heard as a strong syllable and a weak one."""
    if len(x.weak) == len(y.weak):
        return False
    phones = levelled(phones)
    vowels = [place for place, phone in enumerate(phones) if is_vowel(phone)]
    if len(vowels) <= len(y.weak) or phones[start := vowels[-1 - len(y.weak)]][2] == "0":
        return False
    return _alike(ending_from(phones, start), y)
