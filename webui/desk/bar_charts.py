"""The geometry of bar charts, in percentages, for templates to draw as SVG."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import accumulate


@dataclass(frozen=True)
class Segment:
    key: str
    name: str
    count: int
    start: float
    share: float


def stacked(counts: Mapping[str, int], names: Mapping[str, str]) -> list[Segment]:
    """One bar that fills its width, with a segment for each of `names`, in their order."""
    parts = [counts.get(key, 0) for key in names]
    scale = 100 / (sum(parts) or 1)
    starts = accumulate(parts, initial=0)
    return [
        Segment(key, name, count, round(start * scale, 2), round(count * scale, 2))
        for (key, name), count, start in zip(names.items(), parts, starts, strict=False)
    ]


def columns(counts: Mapping[str, int]) -> list[Segment]:
    """Side by side, each with its share of the tallest."""
    tallest = max([*counts.values(), 1])
    return [
        Segment(name, name, count, 100 * number / len(counts), round(100 * count / tallest, 2))
        for number, (name, count) in enumerate(counts.items())
    ]
