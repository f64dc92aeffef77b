from itertools import combinations

import pytest
from django.utils import timezone
from sklearn.metrics import cohen_kappa_score

from corpus import working
from corpus.models import Review, Revision
from corpus.reviewing import progress
from corpus.reviewing.deciding import decide
from corpus.reviewing.kind_counts import kinds_by_poet
from corpus.reviewing.regrouping import split
from corpus.reviewing.reverting import set_undone
from tests.stanzas import BARE, DOUBLE, RIGHT, WRONG, latest


def test_kappa_is_cohens_over_pairs_of_lines():
    opinions = [("abab", "abcb"), ("aabbcc", "aabbaa"), ("abba", "abba")]
    agreement = progress.Agreement()
    for first, second in opinions:
        agreement.add(first, second)
    marks = [
        [a == b for scheme in schemes for a, b in combinations(scheme, 2)]
        for schemes in zip(*opinions, strict=True)
    ]
    assert agreement.kappa == pytest.approx(cohen_kappa_score(*marks))
    assert (agreement.same, agreement.stanzas) == (1, 3)


def test_the_figures_count_only_what_stands(poem, stanzas, ann, ben):
    for curator, position, scheme in [
        (ann, WRONG, "abab"),
        (ben, WRONG, "abab"),
        (ann, RIGHT, "aabb"),
        (ann, BARE, "aa"),
        (ben, BARE, "ab"),
    ]:
        decide(stanzas[position], curator, scheme, latest())
    set_undone(decide(stanzas[DOUBLE], ben, "ab*", 0), ben, True)
    assert progress.progress_by_poet()[poem.poet_id] == dict.fromkeys(
        ["kept", "corrected", "disputed", "unreviewed"], 1
    )
    assert progress.decisions_by_curator()["ann"] == {"accept": 2, "keep": 1}
    assert progress.decisions_by_day()[timezone.localdate()] == 5
    overall, between = progress.agreement()
    assert (overall.same, overall.stanzas) == (1, 2)
    assert between == {("ann", "ben"): overall}


def test_kinds_are_counted_again_once_the_rhymes_change(poem, stanzas, ann):
    assert kinds_by_poet() == ({}, True)
    working.run_waiting()
    counts, is_counting = kinds_by_poet()
    assert (counts[poem.poet_id]["perfect"], is_counting) == (2, False)
    decide(stanzas[WRONG], ann, "abab", 0)
    Revision.touch("rhymes")  # as the decision does on commit
    assert kinds_by_poet() == (counts, True)
    working.run_waiting()
    assert kinds_by_poet()[0][poem.poet_id] == {"perfect": 4}


def test_a_repeated_decision_and_those_on_parts_that_are_gone_are_not_counted(stanzas, ann, ben):
    for _ in range(2):
        decide(stanzas[RIGHT], ann, "aabb", latest())
    halves = split(stanzas[DOUBLE], ann, 4, latest())
    decisions = [decide(half, who, "abcb", latest()) for half in halves for who in (ann, ben)]
    assert progress.agreement()[0].stanzas == 2
    set_undone(Review.objects.get(action="split"), ann, True, [each.pk for each in decisions])
    assert progress.decisions_by_curator() == {"ann": {"keep": 1}}
    assert progress.decisions_by_day()[timezone.localdate()] == 1
    assert progress.agreement()[0].stanzas == 0
