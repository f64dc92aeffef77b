"""Align one sound with many others at once.

An alignment pairs some phones of the query, in order, with some of the other's, and leaves the
rest as gaps. Gaps before the first pair and after the last have prices of their own, so the one
recurrence serves whole words, endings, and a few words inside a line.

Arrays are laid out [place in the other sound, which other sound]. Every phone is first charged
as an inner gap, and a pair refunds its two. That leaves a running minimum as the only step
along a row, which numpy can take for all the sounds together.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from phonetics.phones import Sound
from phonetics.similarity.edit_costs import AFTER, BEFORE, OTHER, QUERY, WITHIN, Costs, Floats

# As `phones.pad` returns them: a matrix of sounds, none of them empty, and their lengths.
Padded = tuple[NDArray[np.uint8], NDArray[np.intp]]

_NEVER = np.float32(1e6)
_BATCH = 1024


def distances(query: Sound, others: Padded, costs: Costs) -> Floats:
    """The cost of the cheapest alignment with each of the others."""
    matrix, lengths = others
    found = np.empty(len(lengths), np.float32)
    # Batches of like length waste little on padding, and stay in the processor's cache.
    order = np.argsort(lengths, kind="stable")
    for start in range(0, len(order), _BATCH):
        batch = order[start : start + _BATCH]
        found[batch] = _Grid(query, (matrix[batch], lengths[batch]), costs).cheapest()
    return found


def partners(query: Sound, others: Padded, costs: Costs) -> NDArray[np.intp]:
    """For each phone of the query and each other sound, the place of its partner, or -1."""
    grid = _Grid(query, others, costs)
    pairs = np.stack(list(grid.rows()))
    height, width, count = pairs.shape
    found = np.full((height, count), -1)
    rows, columns = np.ogrid[:height, :width]

    which = np.arange(count)
    totals = pairs + grid.query_tail[:, None, None] + grid.other_tail
    row, column = np.divmod(totals.reshape(-1, count).argmin(0), width)
    while len(which):
        found[row, which] = column
        is_earlier = (rows[..., None] < row) & (columns[..., None] < column)
        earlier = np.where(is_earlier, pairs[..., which], _NEVER).reshape(-1, len(which))
        goes_on = earlier.min(0) < grid.query_head[row] + grid.other_head[column, which]
        which = which[goes_on]
        row, column = np.divmod(earlier.argmin(0)[goes_on], width)
    return found


class _Grid:
    def __init__(self, query: Sound, others: Padded, costs: Costs) -> None:
        matrix, lengths = others
        self.codes = np.ascontiguousarray(matrix[:, : lengths.max()].T, np.intp)
        phones = np.frombuffer(query, np.uint8)
        emphasis = costs.emphasis(len(query))

        query_gaps = costs.gaps[QUERY][:, phones] * emphasis
        head, tail = _ends(query_gaps[..., None], costs.overhangs[QUERY], np.array([len(query)]))
        self.query_head, self.query_tail = head[:, 0], tail[:, 0]
        other_gaps = costs.gaps[OTHER].take(self.codes, axis=1)
        self.other_head, self.other_tail = _ends(other_gaps, costs.overhangs[OTHER], lengths)

        refunds = query_gaps[WITHIN][:, None] + costs.gaps[OTHER, WITHIN]
        self.steps = costs.swaps[phones] * emphasis[:, None] - refunds
        self.steps[:, 0] = _NEVER

    def rows(self) -> Iterator[Floats]:
        """For each phone of the query, the cheapest way to end in a pair with each other phone."""
        best = np.full(self.codes.shape, _NEVER)  # over all pairs above, and at or to the left
        for step, head in zip(self.steps, self.query_head, strict=True):
            row = self.other_head + head
            np.minimum(row[1:], best[:-1], out=row[1:])
            row += step.take(self.codes)
            yield row
            np.minimum(best, row, out=best)
            # Doubling strides are several times faster than np.minimum.accumulate.
            stride = 1
            while stride < len(best):
                best[stride:] = np.minimum(best[stride:], best[:-stride])
                stride *= 2

    def cheapest(self) -> Floats:
        best = np.full(self.codes.shape, _NEVER)
        for row, tail in zip(self.rows(), self.query_tail, strict=True):
            np.minimum(best, row + tail, out=best)
        return np.maximum((best + self.other_tail).min(0), 0)  # type: ignore[no-any-return]


def _ends(gaps: Floats, overhangs: Floats, lengths: NDArray[np.intp]) -> tuple[Floats, Floats]:
    """What it adds to have the first pair, and the last, at each place."""
    size = gaps.shape[1]
    so_far = np.tri(size, dtype=np.float32) @ gaps  # a cumulative sum, but faster
    head = so_far[BEFORE] - gaps[BEFORE] - so_far[WITHIN] + gaps[WITHIN]
    head[1:] += overhangs[BEFORE]
    tail = so_far[WITHIN] + so_far[AFTER, -1] - so_far[AFTER]
    tail += overhangs[AFTER] * (np.arange(1, size + 1)[:, None] < lengths)
    return head, tail
