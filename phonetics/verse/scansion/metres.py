"""Which metre a poem keeps, given how well each line fits each style and number of feet."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from phonetics.verse.scansion.model import Floats
from phonetics.verse.scansion.patterns import STYLES

_LENGTHS = ("mono", "di", "tri", "tetra", "penta", "hexa", "hepta", "octa")
# Stanzas that are known well enough to be heard from one example: short metre, the limerick,
# Burns's, tail rhyme and Spenser's.
_KNOWN_SHAPES = (
    (3, 3, 4, 3),
    (3, 3, 2, 2, 3),
    (4, 4, 4, 2, 4, 2),
    (4, 4, 3, 4, 4, 3),
    (5, 5, 5, 5, 5, 5, 5, 5, 6),
)
_LONGEST_PERIOD = 10
_NEIGHBOURS = 8  # on each side
# These are in the units of a line's score, which are log odds.
_OUTLIER = 6.0  # the most that one line can count against a style or a length
_EASY = 2.0  # what a line may lose by taking its due feet, and still have them easily
_OWN_STYLE = 9.0  # what a stanza must gain to differ from its poem
_EACH_LENGTH = 3.0  # what each length named in a shape must gain


@dataclass(frozen=True)
class Metre:
    foot: str
    feet: tuple[int, ...]  # of each line in turn, until they repeat

    @property
    def name(self) -> str:
        """
        >>> Metre("iambic", (5,)).name, Metre("iambic", (4, 3)).name
        ('iambic pentameter', 'iambic tetrameter and trimeter')
        """
        *others, last = (f"{_LENGTHS[feet - 1]}meter" for feet in dict.fromkeys(self.feet))
        return f"{self.foot} {', '.join(others)} and {last}" if others else f"{self.foot} {last}"


def choose_styles(stanzas: Sequence[Floats]) -> list[int]:
    """For each stanza, from its fits by line, style and number of feet."""
    totals = np.array([_against_best(fits.max(axis=2)).sum(axis=0) for fits in stanzas])
    usual = totals.sum(axis=0).argmax()
    totals[:, np.arange(len(STYLES)) != usual] -= _OWN_STYLE
    chosen: list[int] = totals.argmax(axis=1).tolist()
    return chosen


def choose_shapes(stanzas: Sequence[Floats]) -> list[tuple[int, ...]]:
    """The lengths that repeat through each stanza, from its fits by line and number of feet."""
    stanzas = [_against_best(fits) for fits in stanzas]
    by_size = defaultdict(list)
    for fits in stanzas:
        by_size[len(fits)].append(fits)
    usual = _period(np.concatenate(stanzas), 1)
    shared = {size: _shared_shape(alike, usual) for size, alike in by_size.items()}
    return [_best_shape([fits], shared[len(fits)], _own_shapes(fits)) for fits in stanzas]


def evenness(fits: Floats, feet: NDArray[np.intp]) -> Floats:
    """For each line, the share of those around it that easily have the feet that are due."""
    is_due = _against_best(fits)[np.arange(len(feet)), feet] > -_EASY
    around = np.ones(2 * _NEIGHBOURS + 1)
    due, lines = (np.convolve(c, around)[_NEIGHBOURS:-_NEIGHBOURS] for c in (is_due, feet > 0))
    shares: Floats = (due / lines).astype(np.float32)
    return shares


def commonest(metres: Sequence[Metre], sizes: Iterable[int]) -> Metre:
    """That of the most lines, among stanzas of these sizes."""
    lines: Counter[Metre] = Counter()
    for metre, size in zip(metres, sizes, strict=True):
        lines[metre] += size
    return lines.most_common(1)[0][0]


def _shared_shape(alike: list[Floats], usual: tuple[int, ...]) -> tuple[int, ...]:
    summed = np.sum(alike, axis=0)
    shapes = _own_shapes(summed)
    if len(alike) > 1:
        shapes.append(_period(summed, len(summed)))
    return _best_shape(alike, usual, shapes)


def _own_shapes(fits: Floats) -> list[tuple[int, ...]]:
    periods = range(1, min(len(fits) // 2, _LONGEST_PERIOD) + 1)
    known = [shape for shape in _KNOWN_SHAPES if len(fits) % len(shape) == 0]
    return [*(_period(fits, period) for period in periods), *known]


def _best_shape(
    alike: list[Floats], expected: tuple[int, ...], others: list[tuple[int, ...]]
) -> tuple[int, ...]:
    summed = np.sum(alike, axis=0).tolist()

    def worth(shape: tuple[int, ...]) -> float:
        fit: float = sum([line[shape[at % len(shape)]] for at, line in enumerate(summed)])
        named = 1 if shape in _KNOWN_SHAPES else max(len(shape), 2)  # no lone line has its own
        return fit if shape == expected else fit - _EACH_LENGTH * named

    return max(dict.fromkeys([expected, *others]), key=worth)


def _period(fits: Floats, period: int) -> tuple[int, ...]:
    return tuple(int(fits[at::period, 1:].sum(axis=0).argmax()) + 1 for at in range(period))


def _against_best(fits: Floats) -> Floats:
    relative: Floats = np.maximum(fits - fits.max(axis=1, keepdims=True), -_OUTLIER)
    return relative
