"""Two curators do all that the desk allows, in any order, and each step is checked against a plain
reading of the history."""

from collections import Counter, defaultdict
from itertools import combinations

import pytest
from django.db import transaction
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from corpus.formats import poems as given
from corpus.models import Review, Stanza
from corpus.reviewing import progress
from corpus.reviewing.deciding import decide
from corpus.reviewing.poem_schemes import set_poem_scheme
from corpus.reviewing.regrouping import join, split
from corpus.reviewing.reverting import last_standing, obstacles, set_undone
from corpus.reviewing.suggesting import refresh_suggestions
from corpus.reviewing.wording import fix_line
from phonetics.errors import InputError
from phonetics.schemes.notation import canonical, successive_pairs
from tests.stanzas import BALLAD, COUPLETS, CROSSED, latest, stanzas_of, state, store

POEM = given.Poem(
    "A Restless Poet",
    "In any order",
    (
        given.Stanza(CROSSED, tuple("aabb"), tuple("aabb")),
        given.Stanza(COUPLETS[:2], tuple("pp"), tuple("bb")),
        given.Stanza(BALLAD, tuple("ab")),
        given.Stanza(COUPLETS[2:]),
    ),
)
picks = st.integers(0, 59)
curators = st.integers(0, 1)
letters = st.text("abc", min_size=len(POEM.lines), max_size=len(POEM.lines))


class Desk(RuleBasedStateMachine):
    def __init__(self, poem, curators):
        super().__init__()
        self.poem, self.curators, self.imported = poem, curators, state(poem)
        self.savepoint = transaction.savepoint()
        self.seen = [0, 0]  # by each curator, at their last step

    def stanza(self, pick):
        stanzas = stanzas_of(self.poem)
        return stanzas[pick % len(stanzas)]

    def reviews(self, **narrowing):
        return list(Review.objects.filter(target=None, **narrowing).order_by("pk"))

    def everything(self):
        rows = Stanza.with_retired.filter(poem=self.poem).order_by("pk")
        return state(self.poem), list(rows.values()), list(Review.objects.order_by("pk").values())

    def attempt(self, change, *arguments):
        before = self.everything()
        try:
            change(*arguments)
        except InputError:
            assert self.everything() == before
            return False
        return True

    @rule(who=curators, pick=picks, typed=letters, keeps=st.booleans(), is_stale=st.booleans())
    def decide(self, who, pick, typed, keeps, is_stale):
        stanza = self.stanza(pick)
        scheme = "".join(canonical(stanza.scheme)) if keeps else typed[: len(stanza.span)]
        seen, self.seen[who] = self.seen[who] if is_stale else latest(), latest()
        self.attempt(decide, stanza, self.curators[who], scheme, seen)

    @rule(who=curators, pick=picks, after=st.integers(1, 4))
    def split(self, who, pick, after):
        self.attempt(split, self.stanza(pick), self.curators[who], after, latest())

    @rule(who=curators, pick=picks)
    def join(self, who, pick):
        self.attempt(join, self.stanza(pick), self.curators[who], latest())

    @rule(who=curators, pick=picks, number=st.integers(1, 2), text=st.sampled_from(CROSSED))
    def fix_line(self, who, pick, number, text):
        self.attempt(fix_line, self.stanza(pick), self.curators[who], number, text, latest())

    @rule(who=curators, shifts=st.dictionaries(picks, st.integers(-1, 2), min_size=1, max_size=3))
    def edit_poem_wide(self, who, shifts):
        typed = {}
        for pick, shift in shifts.items():
            stanza = self.stanza(pick)
            labels = canonical(stanza.scheme or range(len(stanza.span))) if shift >= 0 else ()
            typed[stanza.pk] = " ".join(chr(ord(label) + shift) for label in labels)
        self.attempt(set_poem_scheme, self.poem, self.curators[who], typed, latest())

    @rule(who=curators, pick=picks, with_the_rest=st.booleans())
    def revert(self, who, pick, with_the_rest):
        if not (standing := self.reviews(undone=False)):
            return
        review, curator = standing[pick % len(standing)], self.curators[who]
        along = [other.pk for other in obstacles(review)]
        is_done = self.attempt(set_undone, review, curator, True, along if with_the_rest else [])
        assert is_done == (with_the_rest or not along)
        gone = {each.pk for each in standing} - {each.pk for each in self.reviews(undone=False)}
        assert gone == ({review.pk, *along} if is_done else set())

    @rule(who=curators, pick=picks)
    def restore(self, who, pick):
        if undone := self.reviews(undone=True):
            self.attempt(set_undone, undone[pick % len(undone)], self.curators[who], False)

    @rule(who=curators)
    def undo_and_think_better_of_it(self, who):
        before, curator = state(self.poem), self.curators[who]
        if (review := last_standing(curator)) and self.attempt(set_undone, review, curator, True):
            set_undone(review, curator, False)
            assert state(self.poem) == before

    @invariant()
    def all_that_stands_is_in_force(self):
        texts = dict(enumerate(POEM.lines))
        labels = dict(enumerate("aabbbb"))
        breaks, deciders = {0, 4, 6, 10}, {}
        for review in self.reviews(undone=False):
            starts = sorted([*breaks, len(texts)])
            if review.action == "text":
                assert texts[review.before["line"]] == review.before["text"]
                texts[review.after["line"]] = review.after["text"]
                continue
            for span in review.spans:  # it was made on stanzas that were there
                inside = [line for line in starts if span.start <= line <= span.stop]
                assert (inside[0], inside[-1]) == (span.start, span.stop)
                assert len(inside) == 2 + (review.action == "join")
            if review.action == "split":
                breaks.add(review.after[1][0])
            elif review.action == "join":
                breaks.remove(review.before[1][0])
            elif review.action == "poem_scheme":
                for span, part in zip(review.spans, review.after, strict=True):
                    labels.update(zip(span, part["labels"] or [None] * len(span), strict=True))
            else:
                for line, label in zip(review.stanza.span, review.after, strict=True):
                    deciders[line] = (review, label)

        stanzas = stanzas_of(self.poem)
        assert list(self.poem.lines.order_by("position").values_list("position", "text")) == list(
            texts.items()
        )
        assert [(each.position, each.span.start) for each in stanzas] == list(
            enumerate(sorted(breaks))
        )
        for stanza in stanzas:
            wide = [labels.get(line) for line in stanza.span]
            assert stanza.poem_scheme == (wide if all(wide) else [])
            self.check_scheme(stanza, deciders)

    def check_scheme(self, stanza, deciders):
        if len(stanza.scheme) != len(stanza.span):
            assert not all(line in deciders for line in stanza.span)
            assert not stanza.pairs.exists()
            return
        assert stanza.pairs.count() == len(successive_pairs(stanza.scheme))
        scheme = dict(zip(stanza.span, stanza.scheme, strict=True))
        for one, other in combinations(set(stanza.span) & set(deciders), 2):
            if deciders[one][0] == deciders[other][0]:
                assert (scheme[one] == scheme[other]) == (deciders[one] == deciders[other])
        if {deciders.get(line, (None,))[0] for line in stanza.span} == {last_decision(stanza)}:
            assert (stanza.status == "unreviewed") == (last_decision(stanza) is None)

    @invariant()
    def the_dashboard_agrees_with_a_recount(self):
        by_curator, stages, shared, same = defaultdict(Counter), Counter(), 0, 0
        for stanza in stanzas_of(self.poem):
            standing = self.reviews(stanza=stanza, undone=False, action__in=Review.OPINIONS)
            decisions = [review for review in standing if review.pk > stanza.opinions_since]
            opinions = {review.curator.username: review for review in decisions}
            for name, review in opinions.items():
                by_curator[name][review.action] += 1
            schemes = {tuple(review.after) for review in opinions.values()}
            shared += len(opinions) == 2
            same += len(opinions) == 2 and len(schemes) == 1
            approved = "kept" if schemes == {canonical(stanza.imported_scheme)} else "corrected"
            stages[["unreviewed", approved, "disputed"][len(schemes)]] += 1
        assert progress.decisions_by_curator() == by_curator
        assert progress.progress_by_poet()[self.poem.poet_id] == stages
        total = sum(counts.total() for counts in by_curator.values())
        assert sum(progress.decisions_by_day().values()) == total
        overall, _ = progress.agreement()
        assert (overall.stanzas, overall.same) == (shared, same)

    def teardown(self):
        try:
            curated = state(self.poem)
            refresh_suggestions([self.poem.pk])
            assert state(self.poem) == curated
            for review in reversed(self.reviews(undone=False)):
                set_undone(review, self.curators[0], True)
            assert state(self.poem) == self.imported
        finally:
            transaction.savepoint_rollback(self.savepoint)


def last_decision(stanza):
    return stanza.reviews.filter(action__in=Review.OPINIONS, undone=False).order_by("pk").last()


@pytest.mark.parametrize("runs", [8, pytest.param(40, marks=pytest.mark.slow)])
def test_two_curators_in_any_order(ann, ben, runs):
    poem = store(POEM)
    run_state_machine_as_test(
        lambda: Desk(poem, [ann, ben]), settings=settings(max_examples=runs, stateful_step_count=25)
    )
