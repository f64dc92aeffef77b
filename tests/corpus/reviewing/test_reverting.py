import pytest

from corpus.formats import poems as given
from corpus.models import Review, Stanza
from corpus.reviewing.deciding import decide
from corpus.reviewing.poem_schemes import set_poem_scheme
from corpus.reviewing.regrouping import join, split
from corpus.reviewing.reverting import Blocked, obstacles, set_undone
from corpus.reviewing.wording import fix_line
from tests.stanzas import (
    BALLAD,
    COUPLETS,
    CROSSED,
    DOUBLE,
    RIGHT,
    WRONG,
    latest,
    stanzas_of,
    state,
    store,
    undo,
)


def last_review():
    return Review.objects.latest("pk")


@pytest.mark.parametrize("is_split", [True, False])
def test_a_regrouping_waits_for_the_poem_wide_edit_that_rests_on_it(poem, stanzas, ann, is_split):
    imported = state(poem)
    part = split(stanzas[DOUBLE], ann, 4, 0)[0] if is_split else join(stanzas[WRONG], ann, 0)
    regrouping = last_review()
    edit = set_poem_scheme(poem, ann, {part.pk: "".join(part.scheme)}, latest())
    with pytest.raises(Blocked):
        set_undone(regrouping, ann, True)
    assert obstacles(regrouping) == [edit]
    undo(ann)
    undo(ann)
    assert state(poem) == imported


def test_a_split_is_reverted_with_just_the_work_that_the_curator_was_shown(poem, stanzas, ann, ben):
    imported = state(poem)
    first, second = split(stanzas[DOUBLE], ann, 4, 0)
    made, shown = last_review(), decide(first, ben, "abcb", latest())
    unseen = decide(second, ben, "abac", latest())
    curated = state(poem)
    with pytest.raises(Blocked):
        set_undone(made, ann, True, [shown.pk])
    set_undone(made, ann, True, [shown.pk, unseen.pk])
    assert state(poem) == imported

    shown.refresh_from_db()
    assert obstacles(shown) == [made]
    for review in (made, unseen, shown):
        set_undone(review, ben, False)
    assert state(poem) == curated


def test_a_decision_is_taken_out_of_the_parts_of_a_later_split(poem, stanzas, ann, ben):
    decide(stanzas[WRONG], ann, "abab", 0)
    split(stanzas[WRONG], ben, 2, latest())
    undo(ann)
    assert [stanza.scheme for stanza in stanzas_of(poem)[:2]] == [["a", "a"], ["a", "a"]]


def test_what_a_later_one_has_replaced_is_not_reverted_alone(poem, stanzas, ann):
    for change, earlier, later in [
        (lambda text: fix_line(stanzas[WRONG], ann, 1, text, latest()), "A day", "A new day"),
        (lambda scheme: decide(stanzas[WRONG], ann, scheme, latest()), "abab", "abab"),
        (lambda ab: set_poem_scheme(poem, ann, {stanzas[RIGHT].pk: ab}, latest()), "ccdd", "ccee"),
    ]:
        first, second = change(earlier), change(later)
        with pytest.raises(Blocked):
            set_undone(first, ann, True)
        assert obstacles(first) == [second]


def test_a_split_is_not_restored_beneath_a_decision_on_the_whole(stanzas, ann):
    split(stanzas[WRONG], ann, 2, 0)
    made = last_review()
    undo(ann)
    decide(stanzas[WRONG], ann, "abab", latest())
    with pytest.raises(Blocked, match="no longer as they were"):
        set_undone(made, ann, False)


@pytest.mark.parametrize("position", [0, 1, 32, 33, 34, 65])
def test_undo_gives_a_long_poem_its_first_suggestions_and_places_back(db, ann, position):
    verses = (CROSSED, COUPLETS, BALLAD, CROSSED[:2] + BALLAD[2:], COUPLETS[1:] + CROSSED[:1])
    long = tuple(given.Stanza(verses[n * n % 5], tuple("abba")) for n in range(99))
    poem = store(given.Poem("", "In two passages", long))
    imported = state(poem)
    for change in (
        lambda stanza: join(stanza, ann, latest()),
        lambda stanza: split(stanza, ann, 1, latest()),
        lambda stanza: decide(stanza, ann, "".join(stanza.suggested), latest()),
        lambda stanza: fix_line(stanza, ann, 2, "It was a summer's day", latest()),
    ):
        change(stanzas_of(poem)[position + 16])  # the second passage starts with stanza 50
        undo(ann)
        assert state(poem) == imported


def test_work_left_standing_on_a_reverted_split_can_be_reverted_or_rejoined(poem, stanzas, ann):
    """As version 0.1.0 allowed, and so may have stored."""
    imported = state(poem)
    first, _ = split(stanzas[DOUBLE], ann, 4, 0)
    made = last_review()
    kept = [decide(first, ann, "abab", latest())]
    kept.append(set_poem_scheme(poem, ann, {first.pk: "abab"}, latest()))
    curated = state(poem)
    set_undone(made, ann, True, [review.pk for review in kept])
    Review.objects.filter(target__in=kept).delete()
    Review.objects.filter(pk__in=[review.pk for review in kept]).update(undone=False)

    set_undone(made, ann, False)
    assert state(poem) == curated
    for _ in range(3):
        undo(ann)
    assert state(poem) == imported
    assert Stanza.objects.filter(pk=stanzas[DOUBLE].pk).exists()


def test_a_decision_is_not_restored_beneath_a_split_made_without_it(stanzas, ann, ben):
    decision = decide(stanzas[WRONG], ann, "abab", 0)
    undo(ann)
    split(stanzas[WRONG], ben, 2, latest())
    with pytest.raises(Blocked):
        set_undone(decision, ann, False)
