"""How alike the sounds after two rhyming vowels are."""

from itertools import product
from typing import Any, overload

import numpy as np
from numpy.typing import NDArray

from phonetics.caching import remember
from phonetics.phones import CONSONANTS, SYMBOLS, Phones, is_vowel, pack
from phonetics.rhyme.endings import SCHWA

Counts = NDArray[np.intp]

# What it costs to hear one consonant for another of its group. Any other change costs 1.
_LIKE_CONSONANTS = (
    (0.8, "L R W Y N"),
    (0.6, "T D TH DH S Z CH JH"),
    (0.55, "P B F V"),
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


@overload
def tolerance(length: int, weak: int, other_weak: int) -> float: ...
@overload
def tolerance(length: Counts, weak: Counts, other_weak: int) -> NDArray[np.float64]: ...
def tolerance(length: Any, weak: Any, other_weak: int) -> Any:
    """The greatest distance of a near rhyme, by the longer tail and each one's weak syllables.

    A long tail has more that matches, and bears more change. A lost syllable leaves room for none.
    """
    return (weak == other_weak) * (0.4 * length + 0.1 * weak - 0.84) + 1.0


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
    return _SWAP_COST.get((a, b), 1.0) if is_vowel(a) == is_vowel(b) else 2.0


_SWAPS = np.array([[_swap_cost(a or "_", b or "_") for b in SYMBOLS] for a in SYMBOLS], np.float32)
_DROPS = np.array([_DROP_COST.get(phone, _DROP_SYLLABLE) for phone in SYMBOLS], np.float32)


def tail_distances(tail: Phones, others: NDArray[np.uint8], lengths: Counts) -> NDArray[np.float32]:
    """`tail_distance` to each row of a padded matrix."""
    columns = others[:, : lengths.max(initial=0)].T.astype(np.intp, order="C")
    drops = _DROPS[columns]
    table = np.zeros((len(columns) + 1, len(others)), np.float32)
    np.cumsum(drops, axis=0, out=table[1:])
    for code in pack(tail):
        swapped = table[:-1] + _SWAPS[code][columns]
        table += _DROPS[code]
        np.minimum(table[1:], swapped, out=table[1:])
        for place, drop in enumerate(drops):
            np.minimum(table[place + 1], table[place] + drop, out=table[place + 1])
    return table[lengths, np.arange(len(others))]
