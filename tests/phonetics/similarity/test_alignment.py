from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from phonetics.phones import SYMBOLS, pack, pad, unpack
from phonetics.similarity.alignment import distances, partners
from phonetics.similarity.comparison import align, similarity
from phonetics.similarity.edit_costs import AFTER, BEFORE, OTHER, QUERY, WITHIN
from phonetics.similarity.weights import fitted

sounds = st.lists(st.integers(1, len(SYMBOLS) - 1), min_size=1, max_size=5).map(bytes)
leans = st.sampled_from(["", "start", "vowels", "consonants", "end"])


def plain_cost(query, other, ours, theirs, costs):
    """The cost of one alignment, straight from its definition."""
    emphasis = costs.emphasis(len(query))
    pairs = zip(ours, theirs, strict=True)
    total = sum(costs.swaps[query[i], other[j]] * emphasis[i] for i, j in pairs)
    for side, sound, paired in ((QUERY, query, ours), (OTHER, other, theirs)):
        places = set()
        for at in set(range(len(sound))) - set(paired):
            place = BEFORE if at < paired[0] else AFTER if at > paired[-1] else WITHIN
            total += costs.gaps[side, place, sound[at]] * (emphasis[at] if side == QUERY else 1)
            places.add(place)
        total += sum(costs.overhangs[side, place] for place in places - {WITHIN})
    return total


@given(sounds, st.lists(sounds, min_size=1, max_size=4), leans)
def test_the_cheapest_of_all_alignments_is_found_and_traced(costs, query, others, lean):
    costs = costs.leaning(lean)
    found, traced = distances(query, pad(others), costs), partners(query, pad(others), costs)
    for other, distance, trace in zip(others, found, traced.T, strict=True):
        cheapest = min(
            plain_cost(query, other, ours, theirs, costs)
            for size in range(1, 6)
            for ours in combinations(range(len(query)), size)
            for theirs in combinations(range(len(other)), size)
        )
        followed = plain_cost(query, other, np.flatnonzero(trace >= 0), trace[trace >= 0], costs)
        assert distance == pytest.approx(cheapest, abs=1e-3)
        assert followed == pytest.approx(cheapest, abs=1e-3)


def test_batches_keep_their_order_and_may_be_empty(costs):
    others = [bytes([1 + n % 60]) * (1 + n % 7) for n in range(2500)]
    together = distances(b"\3\40", pad(others), costs)
    for n in (0, 1023, 1024, 2499):
        assert together[n] == pytest.approx(distances(b"\3\40", pad([others[n]]), costs)[0])
    assert not len(distances(b"\3", pad([]), costs))


@given(sounds, sounds)
def test_a_comparison_shows_every_phone_and_is_the_same_both_ways(costs, a, b):
    columns = align(a, b, costs)
    assert tuple(column.first for column in columns if column.first) == unpack(a)
    assert tuple(column.second for column in columns if column.second) == unpack(b)
    assert similarity(columns, fitted()) == pytest.approx(similarity(align(b, a, costs), fitted()))
    assert 0 <= similarity(columns, fitted()) <= 1.0001
    assert (similarity(columns, fitted()) > 0.9999) == (a == b)


def test_like_phones_are_nearer_than_unlike_ones(costs, dictionary):
    def likeness(word):
        return similarity(
            align(pack(dictionary["time"][0]), pack(dictionary[word][0]), costs), fitted()
        )

    assert likeness("dime") > likeness("rhyme") > likeness("room") > likeness("bush")
