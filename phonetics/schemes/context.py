"""The second stage's view of a pair of lines: its own score, and the scores all around it."""

import numpy as np

from phonetics.schemes.bands import REACH, Band, Floats, Layout, Rows, both_ways, chance
from phonetics.schemes.traits import is_feminine
from phonetics.schemes.wordpairs import WordScores

_NEARBY = 4
_SHIFTS = (-4, -3, -2, -1, 1, 2, 3, 4)
_SPREAD = 8  # lines on each side that show the local pattern
_LENGTHS = (2, 3, 4, 5, 6, 7, 8, 9, 14)


class Context:
    def __init__(self, layout: Layout, words: WordScores) -> None:
        self._layout, self._words = layout, words
        # Unlike a probability, this scale tells a faint likeness from none.
        scores = ((words.odds + 5) / 8).clip(0, 1)
        inside = scores * layout.in_stanza
        self._around = around = both_ways(inside)
        best = around.max(axis=1)
        self._siblings, self._has_siblings = _mean_of_others(inside, _same_place(layout))
        sure = chance(words.odds) * layout.in_stanza
        self._sure_siblings, _ = _mean_of_others(sure, _same_place(layout))
        rhymed = both_ways(sure * (np.arange(REACH) < _NEARBY)).max(axis=1, keepdims=True)
        # For each line, the share of its poem's other lines that have a rhyme close by.
        self.rhymed_share = _mean_of_others(rhymed, layout.poem)[0][:, 0]
        self._local = _moving_mean(inside, layout)
        of_ends = [(end.guessed, is_feminine(end)) for end in layout.ends]
        guessed, weak = np.array([*of_ends, (0, 0)])[layout.end].T  # the last is a silent line's
        self._of_line = np.column_stack(
            [
                around[:, REACH - _NEARBY : REACH + _NEARBY + 1],
                around[:, :REACH].max(axis=1),
                around[:, REACH:].max(axis=1),
                both_ways(scores - inside).max(axis=1),
                both_ways(self._siblings).max(axis=1),
                both_ways(self._sure_siblings).max(axis=1),
                guessed,
                weak,
                layout.position % 2,
                layout.position % 4 // 2,
                layout.position == 0,
                layout.position == layout.length - 1,
                layout.position == layout.length - 2,
                np.minimum(layout.position, 14) / 14,
            ]
        ).astype(np.float32)
        self._of_stanza = np.column_stack(
            [
                self._local[:, :3],
                _mean_of_others(best[:, None], layout.stanza)[0],
                _mean_of_others(best[:, None], layout.poem)[0],
                _mean_of_others(weak[:, None], layout.stanza)[0],
                _mean_of_others(rhymed, layout.stanza)[0],
                self.rhymed_share,
                np.log(np.bincount(layout.poem).clip(1, 100))[layout.poem] / 3,
                self._has_siblings,
                np.log(np.minimum(layout.length, 40)) / 3,
                layout.length % 2,
                layout.length[:, None] == _LENGTHS,
            ]
        ).astype(np.float32)

    def describe(self, first: Rows, second: Rows) -> Floats:
        """One row of features for each pair."""
        distance = second - first
        pair = np.arange(len(first))
        # Both lines' scores with every line near them, in columns that line up.
        of_first = self._around[first]
        columns = np.arange(2 * REACH + 1) - distance[:, None]
        of_second = self._around[second[:, None], columns] * (columns >= 0)
        odds = self._words.odds[first, distance - 1]
        of_first[pair, REACH + distance] = of_second[:, REACH] = 0
        through = np.minimum(of_first, of_second)
        between = (np.arange(2 * REACH + 1) > REACH) & (columns < REACH)
        return np.column_stack(
            [
                odds.clip(-12, 8) / 4,
                chance(odds),
                self._words.shared[first, distance - 1],
                distance[:, None] == np.arange(1, 8),
                distance / REACH,
                through.max(axis=1),
                (through * between).max(axis=1),
                np.minimum(through.sum(axis=1), 3),
                of_first.max(axis=1),
                of_second.max(axis=1),
                (of_first - through).max(axis=1),
                (of_second - through).max(axis=1),
                self._siblings[first, distance - 1],
                self._sure_siblings[first, distance - 1],
                self._has_siblings[first] * (2 * self._sure_siblings[first, distance - 1] - 1),
                self._local[first, distance - 1],
                *(self._shifted(first, distance, shift) for shift in _SHIFTS),
                self._shifted(first, distance - 2, 1),  # the pair that this one would enclose
                self._shifted(first, np.minimum(distance + 2, REACH), -1),
                self._of_line[first],
                self._of_line[second],
                self._of_stanza[first],
            ]
        ).astype(np.float32)

    def _shifted(self, first: Rows, distance: Rows, shift: int) -> Floats:
        """The score of the pair that starts so many lines further on in the stanza."""
        position = self._layout.position[first] + shift
        inside = (position >= 0) & (position < self._layout.length[first]) & (distance > 0)
        scores: Floats = self._around[first + shift * inside, REACH + distance] * inside
        return scores


def _same_place(layout: Layout) -> Rows:
    """Numbers that lines share if they have the same place in like stanzas of one poem."""
    size = layout.length.max(initial=0) + 1
    places = (layout.poem * size + layout.length) * size + layout.position
    return np.unique(places, return_inverse=True)[1]


def _mean_of_others(values: Band, groups: Rows) -> tuple[Band, Band]:
    """For each row, the mean of the rest of its group, and how far that can be trusted."""
    others = (np.bincount(groups)[groups] - 1).astype(np.float32)
    totals = np.column_stack([np.bincount(groups, column) for column in values.T])
    means = (totals[groups] - values) / np.maximum(others, 1)[:, None]
    return means.astype(np.float32), others / (others + 1)


def _moving_mean(band: Band, layout: Layout) -> Band:
    """How much the lines nearby in the stanza rhyme at each distance."""
    line = np.arange(len(band))
    start = line - np.minimum(layout.position, _SPREAD)
    stop = line + np.minimum(layout.length - layout.position, _SPREAD + 1)
    totals = np.vstack([np.zeros(REACH), band.cumsum(axis=0, dtype=np.float64)])
    means: Band = (2 * (totals[stop] - totals[start]) / (stop - start)[:, None]).astype(np.float32)
    return means
