"""How alike the sounds after two rhyming vowels are."""

from itertools import product
from typing import Any, overload

import numpy as np
from numpy.typing import NDArray

from phonetics.caching import remember
from phonetics.phones import CONSONANTS, LIKE_PHONES, SYMBOLS, VOICING_PAIRS, Phones, is_vowel, pack
from phonetics.rhyme.endings import SCHWA

Counts = NDArray[np.intp]

# What it costs to hear one consonant for another of its group. Any other change costs 1.
_GROUP_COSTS = {"sonorants": 0.8, "coronals": 0.6, "labials": 0.55, "stops": 0.5, "fricatives": 0.5}
_CLOSEST_COST = 0.3
_LIKE_CONSONANTS = (
    *((cost, LIKE_PHONES[name]) for name, cost in _GROUP_COSTS.items()),
    *((_CLOSEST_COST, group) for group in (LIKE_PHONES["nasals"], *VOICING_PAIRS)),
)
_SWAP_COST = {
    pair: cost for cost, group in _LIKE_CONSONANTS for pair in product(group.split(), repeat=2)
}
# Singers swallow the consonants that inflect a word, and `trial` is nearly `tile`.
_DROP_COST = dict.fromkeys(CONSONANTS, 0.8) | dict.fromkeys(("T", "D", "S", "Z", "HH"), 0.55)
_DROP_COST[SCHWA] = 0.9
_DROP_SYLLABLE = 1.5
_UNLIKE_SWAP, _VOWEL_FOR_CONSONANT = 1.0, 2.0

# The distance that a near rhyme bears. One with a syllable more or fewer has a fixed allowance.
_LEAST_TOLERANCE, _TOLERANCE_A_PHONE, _TOLERANCE_A_WEAK_SYLLABLE = 0.16, 0.4, 0.1
_TOLERANCE_OF_UNEQUAL_SYLLABLES = 1.0


@overload
def tolerance(length: int, weak: int, other_weak: int) -> float: ...
@overload
def tolerance(length: Counts, weak: Counts, other_weak: int) -> NDArray[np.float64]: ...
def tolerance(length: Any, weak: Any, other_weak: int) -> Any:
    """The greatest distance of a near rhyme, by the longer tail and each one's weak syllables.

    A long tail has more that matches, and bears more change. A lost syllable leaves room for none.
    """
    by_length = _LEAST_TOLERANCE + _TOLERANCE_A_PHONE * length + _TOLERANCE_A_WEAK_SYLLABLE * weak
    # By arithmetic, which serves numbers and arrays alike.
    is_equal = weak == other_weak
    return is_equal * by_length + (1 - is_equal) * _TOLERANCE_OF_UNEQUAL_SYLLABLES


@remember(megabytes=40)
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
    if is_vowel(a) != is_vowel(b):
        return _VOWEL_FOR_CONSONANT
    return _SWAP_COST.get((a, b), _UNLIKE_SWAP)


_SWAPS = np.array([[_swap_cost(a or "_", b or "_") for b in SYMBOLS] for a in SYMBOLS], np.float32)
_DROPS = np.array([_DROP_COST.get(phone, _DROP_SYLLABLE) for phone in SYMBOLS], np.float32)


def tail_distances(tail: Phones, others: NDArray[np.uint8], lengths: Counts) -> NDArray[np.float32]:
    """`tail_distance` to each row of a padded matrix."""
    columns = others[:, : lengths.max(initial=0)].T.astype(np.intp, order="C")
    drops = _DROPS[columns]
    table = np.zeros((len(columns) + 1, len(others)), np.float32)
    for place, drop in enumerate(drops):  # several times faster than np.cumsum down the rows
        table[place + 1] = table[place] + drop
    for code in pack(tail):
        swapped = table[:-1] + _SWAPS[code][columns]
        table += _DROPS[code]
        np.minimum(table[1:], swapped, out=table[1:])
        for place, drop in enumerate(drops):
            np.minimum(table[place + 1], table[place] + drop, out=table[place + 1])
    return table[lengths, np.arange(len(others))]
