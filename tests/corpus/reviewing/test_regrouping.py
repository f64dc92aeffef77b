import random
from contextlib import suppress

import pytest

from corpus.formats import poems as given
from corpus.models import Review, Stanza
from corpus.reviewing.deciding import decide
from corpus.reviewing.history import Conflict, history
from corpus.reviewing.passages import current
from corpus.reviewing.poem_schemes import set_poem_scheme
from corpus.reviewing.regrouping import join, split
from corpus.reviewing.reverting import last_standing, set_undone
from corpus.reviewing.wording import fix_line
from phonetics.errors import InputError
from tests.stanzas import BARE, CROSSED, DOUBLE, RIGHT, WRONG, latest, stanzas_of, state, store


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
    with pytest.raises(InputError, match="Revert that first"):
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


@pytest.mark.parametrize(
    ("typed", "reason"),
    [("ccd", "for 3 lines"), ("cdcd", "otherwise"), ("c?cdd", "letters or"), ("", "Nothing")],
)
def test_poem_wide_labels_must_fit_their_stanza(poem, stanzas, ann, typed, reason):
    with pytest.raises(InputError, match=reason):
        set_poem_scheme(poem, ann, {stanzas[RIGHT].pk: typed}, 0)


@pytest.mark.parametrize("seed", range(4))
def test_undoing_any_run_of_changes_passes_back_through_each_state(poem, ann, seed):
    chance, states = random.Random(seed), []
    while len(states) < 10:
        stanza, before = chance.choice(stanzas_of(poem)), state(poem)
        lines = stanza.lines.count()
        scheme = "".join(chance.choices("abc", k=lines))
        change, *arguments = chance.choice(
            [
                (decide, stanza, ann, scheme),
                (split, stanza, ann, chance.randint(1, lines)),
                (join, stanza, ann),
                (fix_line, stanza, ann, chance.randint(1, lines), f"Line {len(states)} of mine"),
                (set_poem_scheme, poem, ann, {stanza.pk: "".join(stanza.scheme) or scheme}),
            ]
        )
        with suppress(InputError):
            change(*arguments, latest())
            states.append(before)
        assert [each[0] for each in state(poem)] == list(range(poem.stanzas.count()))
    for before in reversed(states):
        set_undone(last_standing(ann), ann, True)
        assert state(poem) == before
