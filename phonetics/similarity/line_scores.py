"""Score lines of verse against a query: as a whole or a part, or by the ending alone."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from phonetics.phones import Sound, pad
from phonetics.similarity.alignment import distances
from phonetics.similarity.edit_costs import (
    AFTER,
    BEFORE,
    IS_VOWEL,
    OTHER,
    QUERY,
    WITHIN,
    Costs,
    Floats,
)

_ENDING = 3  # syllables
# A line may run on past a few remembered words. It pays a little for that, so that of two lines
# that hold the query equally well, the one with nothing more comes first.
_RUNNING_ON = 0.07
_OVERHANG = 1.5
_LEFT_OUT = 0.45  # ear and memory drop sounds more often than they add them
_LONGEST_LINE = 400  # phones; a paragraph imported as one line is judged by this many


def whole_scores(query: Sound, lines: Sequence[Sound], costs: Costs) -> Floats:
    """From 0 to 1: the share of the query's sound that each line has."""
    heads = [line[:_LONGEST_LINE] for line in lines]
    return _scores(query, heads, _within_a_line(costs))


def ending_scores(query: Sound, lines: Sequence[Sound], costs: Costs) -> Floats:
    vowels = np.flatnonzero(IS_VOWEL[list(query)])
    ending = query[vowels[-_ENDING:][0] :] if len(vowels) else query
    tails = [line[-2 * len(ending) :] for line in lines]
    return _scores(ending, tails, costs.even.leaning("end").with_loose(OTHER, BEFORE, 0))


def _scores(query: Sound, lines: Sequence[Sound], costs: Costs) -> Floats:
    worth = costs.gaps[QUERY, WITHIN, list(query)] @ costs.emphasis(len(query))
    return (1 - distances(query, pad(lines), costs) / float(worth)).clip(0)


@cache
def _within_a_line(costs: Costs) -> Costs:
    overhangs = np.zeros_like(costs.overhangs)
    overhangs[OTHER] = _OVERHANG
    loose = costs.even.with_loose(OTHER, BEFORE, _RUNNING_ON).with_loose(OTHER, AFTER, _RUNNING_ON)
    return replace(loose.with_loose(OTHER, WITHIN, _LEFT_OUT), overhangs=overhangs)
