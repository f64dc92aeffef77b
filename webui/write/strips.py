"""A footprint as strips: one for each family of sounds, with a tick for each poet."""

from dataclasses import dataclass

import numpy as np

from corpus.studio.footprints import AmongPoets
from phonetics.studio.footprint import FAMILIES


@dataclass(frozen=True)
class Strip:
    family: str
    share: float  # in per cent of all phones
    usual: float | None  # the poets' median
    x: float  # in per cent of the strip's width
    ticks: list[tuple[float, str]]


def strips(comparison: AmongPoets) -> list[Strip]:
    names = [str(peer.poet) for peer in comparison.peers]
    footprints = [comparison.footprint, *(peer.footprint for peer in comparison.peers)]
    shares = 100 * np.array([each.shares for each in footprints]).T
    drawn = []
    for family, row in zip(FAMILIES, shares, strict=True):
        usual = float(np.median(row[1:] if names else row))
        reach = max(np.abs(row - usual).max(), 2)
        own, *others = (50 + 47 * (row - usual) / reach).round(1).tolist()
        ticks = list(zip(others, names, strict=True))
        drawn.append(Strip(family, float(row[0]), usual if names else None, own, ticks))
    return drawn
