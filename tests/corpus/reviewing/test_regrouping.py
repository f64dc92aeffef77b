import pytest

from corpus import jobs, working
from corpus.formats import poems as given
from corpus.models import Review, Revision, Stanza
from corpus.reviewing.deciding import decide
from corpus.reviewing.history import Conflict, current, history
from corpus.reviewing.opinions import standing_opinions
from corpus.reviewing.poem_schemes import set_poem_scheme
from corpus.reviewing.regrouping import join, split
from corpus.reviewing.reverting import set_undone
from corpus.setup import update_database
from phonetics.errors import InputError
from tests.stanzas import (
    BARE,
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


def schemes(poem):
    return ["".join(stanza.scheme) for stanza in stanzas_of(poem)]


def test_a_header_that_covered_two_stanzas_goes_to_both(poem, stanzas, ann):
    parts = split(stanzas[DOUBLE], ann, 4, 0)
    assert schemes(poem) == ["aabb", "ppqq", "abcb", "abcb", ""]
    assert [stanza.position for stanza in stanzas_of(poem)] == [0, 1, 2, 3, 4]
    assert [(part.status, len(part.suggested)) for part in parts] == [("unreviewed", 4)] * 2
    assert Stanza.with_retired.get(pk=stanzas[DOUBLE].pk).imported_scheme == list("abcb")
    assert current(stanzas[DOUBLE]) == parts[0]


def test_parts_inherit_the_scheme_and_the_history_but_not_the_approval(stanzas, ann):
    decision = decide(stanzas[WRONG], ann, "abab", 0)
    _, second = split(stanzas[WRONG], ann, 1, latest())
    assert (second.scheme, second.imported_scheme) == (list("aba"), list("abb"))
    assert second.status == "unreviewed"
    assert decision in history(second)
    assert decision not in history(stanzas[RIGHT])


def test_a_join_keeps_rhymes_apart_unless_the_poem_shares_them(poem, stanzas, ann):
    assert join(stanzas[WRONG], ann, 0).scheme == list("aabbccdd")
    halves = (
        given.Stanza(CROSSED[:2], tuple("ab"), tuple("ab")),
        given.Stanza(CROSSED[2:], tuple("ab"), tuple("ab")),
    )
    first, _ = stanzas_of(store(given.Poem("", "Halves", halves)))
    assert join(first, ann, 0).scheme == list("abab")


def test_what_cannot_be_regrouped_is_refused(stanzas, ann):
    for after in (0, 4, -1):
        with pytest.raises(InputError, match="not its last"):
            split(stanzas[WRONG], ann, after, 0)
    with pytest.raises(InputError, match="No stanza follows"):
        join(stanzas[BARE], ann, 0)


def test_saving_a_stanza_that_was_joined_meanwhile_is_a_conflict(stanzas, ann, ben):
    join(stanzas[WRONG], ann, 0)
    with pytest.raises(Conflict, match="ann"):
        decide(stanzas[RIGHT], ben, "aabb", 0)


def test_reverting_a_split_brings_back_the_whole_with_its_approval(poem, stanzas, ann):
    decide(stanzas[WRONG], ann, "abab", 0)
    approved = state(poem)
    _, second = split(stanzas[WRONG], ann, 2, latest())
    join(second, ann, latest())
    with pytest.raises(InputError, match="later work rests on that"):
        set_undone(Review.objects.get(action="split"), ann, True)
    set_undone(Review.objects.get(action="join"), ann, True)
    set_undone(Review.objects.get(action="split"), ann, True)
    assert state(poem) == approved
    assert stanzas_of(poem) == stanzas


def test_the_poem_wide_scheme_keeps_its_letters_and_can_be_reverted(poem, stanzas, ann, ben):
    typed = {stanzas[RIGHT].pk: "c c d d", stanzas[BARE].pk: "cc", stanzas[WRONG].pk: ""}
    review = set_poem_scheme(poem, ann, typed, 0)
    assert ["".join(stanza.poem_scheme) for stanza in stanzas_of(poem)] == ["", "ccdd", "", "cc"]
    with pytest.raises(Conflict):
        set_poem_scheme(poem, ben, {stanzas[BARE].pk: "ee"}, 0)
    set_undone(review, ben, True)
    assert not any(stanza.poem_scheme for stanza in stanzas_of(poem))


@pytest.mark.parametrize("typed", ["3344", "3-3-4-4", "3, 3 / 4, 4"])
def test_poem_wide_labels_are_typed_as_any_scheme_is(poem, stanzas, ann, typed):
    set_poem_scheme(poem, ann, {stanzas[RIGHT].pk: typed}, 0)
    assert stanzas_of(poem)[RIGHT].poem_scheme == ["3", "3", "4", "4"]


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("cc--", "each line a letter"),
        ("ccd", "for 3 lines"),
        ("cdcd", "otherwise"),
        ("c?cdd", "letters or"),
        ("", "Nothing"),
    ],
)
def test_poem_wide_labels_must_fit_their_stanza(poem, stanzas, ann, typed, reason):
    with pytest.raises(InputError, match=reason):
        set_poem_scheme(poem, ann, {stanzas[RIGHT].pk: typed}, 0)


def test_a_second_split_carries_a_scheme_that_was_corrected_since_the_first(poem, stanzas, ann):
    split(stanzas[WRONG], ann, 2, 0)
    undo(ann)
    decide(stanzas[WRONG], ann, "abab", latest())
    split(stanzas[WRONG], ann, 2, latest())
    assert schemes(poem)[:2] == ["ab", "ab"]


def test_a_second_join_carries_a_scheme_that_was_corrected_since_the_first(poem, stanzas, ann):
    join(stanzas[WRONG], ann, 0)
    undo(ann)
    decide(stanzas[WRONG], ann, "abab", latest())
    assert join(stanzas[WRONG], ann, latest()).scheme == list("ababccdd")


def test_joining_corrected_halves_carries_their_schemes_and_no_older_opinion(stanzas, ann, ben):
    decide(stanzas[DOUBLE], ben, "aa*", 0)
    halves = split(stanzas[DOUBLE], ann, 4, latest())
    for half, scheme in zip(halves, ("abcb", "abac"), strict=True):
        decide(half, ann, scheme, latest())
    whole = join(halves[0], ann, latest())
    assert (whole.scheme, whole.status) == (list("abcbdedf"), "unreviewed")
    decide(whole, ann, "abcbdedf", latest())
    assert whole.status == "approved"
    assert [review.curator for review in standing_opinions()] == [ann]


def test_joining_untouched_halves_gives_back_the_whole_with_its_approval(poem, stanzas, ann):
    decide(stanzas[WRONG], ann, "abab", 0)
    approved = state(poem)
    join(split(stanzas[WRONG], ann, 2, latest())[0], ann, latest())
    assert state(poem) == approved


def test_a_decision_outlasts_a_join_with_lines_that_have_no_scheme(poem, stanzas, ann):
    decide(stanzas[DOUBLE], ann, "abcbbcba", 0)
    split(join(stanzas[DOUBLE], ann, latest()), ann, 8, latest())
    assert schemes(poem)[DOUBLE:] == ["abcbbcba", ""]


def test_an_upgrade_brings_back_a_correction_that_a_second_split_had_hidden(poem, stanzas, ann):
    decide(stanzas[WRONG], ann, "abab", 0)
    halves = split(stanzas[WRONG], ann, 2, latest())
    right = state(poem)
    Stanza.objects.filter(pk__in=[half.pk for half in halves]).update(scheme=["a", "a"])
    Stanza.objects.filter(pk=stanzas[BARE].pk).update(suggested=["a", "b"])
    Revision.objects.filter(name__startswith="stanzas").delete()
    update_database()
    working.run_waiting()
    assert state(poem) == right
    update_database()
    assert not jobs.unfinished().exists()
