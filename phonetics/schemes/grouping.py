"""From the scores of pairs to groups of lines that rhyme."""

import numpy as np

from phonetics.schemes.bands import REACH, Band, both_ways, pairs_in

_SUREST = 4.0  # no one pair may outvote many


def group_lines(odds: Band) -> list[int]:
    """A group number for each line, such that the log odds within groups add up high.

    The surest pairs come first, and each joins its two groups if the pairs between them are in
    favour on the whole. Only the smaller group is visited, which keeps long stanzas quick.
    """
    first, second = pairs_in(odds > 0)
    order = np.argsort(-odds[first, second - first - 1], kind="stable")
    around = both_ways(odds.clip(-_SUREST, _SUREST))
    group = list(range(len(odds)))
    members = [[line] for line in group]
    for a, b in zip(first[order].tolist(), second[order].tolist(), strict=True):
        small, large = sorted((group[a], group[b]), key=lambda number: len(members[number]))
        if small == large:
            continue
        favour = sum(
            around[line, REACH + other - line]
            for line in members[small]
            for other in range(max(line - REACH, 0), min(line + REACH + 1, len(group)))
            if group[other] == large
        )
        if favour > 0:
            for line in members[small]:
                group[line] = large
            members[large] += members[small]
    return group
