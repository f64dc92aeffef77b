from concurrent.futures import ThreadPoolExecutor
from string import ascii_lowercase
from threading import Barrier

import pytest
from django.db import connection, transaction

from corpus import working
from corpus.db import locks
from corpus.formats import poems as given
from corpus.models import Line, Review, Stanza
from corpus.reviewing.deciding import add_note, decide
from corpus.reviewing.history import Conflict
from corpus.reviewing.regrouping import split
from corpus.reviewing.reverting import last_standing, set_undone
from corpus.reviewing.suggesting import refresh_suggestions
from corpus.reviewing.wording import fix_line
from phonetics.errors import InputError
from phonetics.schemes.notation import rhyme_groups
from tests.sites import eventually
from tests.stanzas import (
    BARE,
    COUPLETS,
    CROSSED,
    DOUBLE,
    RIGHT,
    WRONG,
    latest,
    stanzas_of,
    state,
    store,
)
from tests.users import make_user


def standing(stanza):
    stanza.refresh_from_db()
    return "".join(stanza.scheme), stanza.status


@pytest.mark.parametrize(
    ("typed", "action", "scheme"),
    [("1 1 2 2", "keep", "aabb"), ("A-B-A-B", "accept", "abab"), ("xaxa", "edit", "abcb")],
)
def test_a_decision_is_named_by_its_scheme(stanzas, ann, typed, action, scheme):
    review = decide(stanzas[WRONG], ann, typed, 0)
    assert (review.action, review.curator, review.before) == (action, ann, list("aabb"))
    assert standing(stanzas[WRONG]) == (scheme, "approved")
    assert stanzas[WRONG].imported_scheme == list("aabb")


def test_a_correction_renews_the_pairs_and_the_suspicion(stanzas, ann):
    decide(stanzas[WRONG], ann, "abab", 0)
    stanza = Stanza.objects.get(pk=stanzas[WRONG].pk)
    assert set(stanza.pairs.values_list("first_word", "second_word")) == {
        ("day", "away"),
        ("bell", "tell"),
    }
    assert not stanza.reasons


def test_a_kept_scheme_keeps_its_own_letters(stanzas, ann):
    decide(stanzas[RIGHT], ann, "aabb", 0)
    assert standing(stanzas[RIGHT]) == ("ppqq", "approved")


def test_a_scheme_of_the_wrong_length_cannot_be_kept(stanzas, ann):
    with pytest.raises(InputError, match="for 4 lines, but there are 8"):
        decide(stanzas[DOUBLE], ann, "abcb", 0)
    assert not Review.objects.exists()


def test_reverting_leaves_no_label_where_there_was_none(stanzas, ann):
    review = decide(stanzas[BARE], ann, "aa", 0)
    set_undone(review, ann, True)
    assert standing(stanzas[BARE]) == ("", "unreviewed")
    set_undone(review, ann, False)
    assert standing(stanzas[BARE]) == ("aa", "approved")
    assert list(Review.objects.order_by("pk").values_list("action", flat=True)) == [
        "accept",
        "revert",
        "restore",
    ]


def test_a_dispute_ends_with_a_majority_and_not_by_insisting(stanzas, ann, ben):
    stanza, third = stanzas[WRONG], make_user("cy", curates=True)
    steps = [
        (ann, "aabb", "approved"),
        (ann, "abab", "approved"),  # she may change her own mind
        (ben, "abcb", "disputed"),
        (ben, "abcb", "disputed"),
        (third, "abab", "approved"),
        (ben, "abba", "disputed"),
        (ben, "abab", "approved"),
    ]
    for curator, scheme, status in steps:
        decide(stanza, curator, scheme, latest())
        assert standing(stanza) == (scheme, status)


def test_an_earlier_decision_can_be_reverted_by_another_curator(stanzas, ann, ben):
    first = decide(stanzas[WRONG], ann, "abcb", 0)
    decide(stanzas[WRONG], ben, "abab", latest())
    set_undone(first, ben, True)
    assert standing(stanzas[WRONG]) == ("abab", "approved")
    with pytest.raises(InputError, match="reverted already"):
        set_undone(first, ann, True)


def test_undo_walks_back_through_one_curators_own_work(stanzas, ann, ben):
    own = [decide(stanzas[WRONG], ann, "abab", 0), add_note(stanzas[RIGHT], ann, "Fine.")]
    decide(stanzas[BARE], ben, "aa", 0)
    for review in reversed(own):
        assert last_standing(ann) == review
        set_undone(review, ann, True)
    assert last_standing(ann) is None


def test_a_stale_save_is_a_conflict_but_a_note_makes_none(stanzas, ann, ben):
    add_note(stanzas[WRONG], ann, "Looking at it.")
    first = decide(stanzas[WRONG], ben, "abab", 0)
    with pytest.raises(Conflict, match="ben") as raised:
        decide(stanzas[WRONG], ann, "abcb", 0)
    assert raised.value.news == [first]
    assert standing(stanzas[WRONG]) == ("abab", "approved")


def test_a_fixed_line_is_heard_anew_and_can_have_its_text_back(poem, stanzas, ann):
    imported = state(poem)
    first = fix_line(stanzas[WRONG], ann, 2, " With nothing but a  tray ", 0)
    second = fix_line(stanzas[WRONG], ann, 2, "With nothing but a shell", latest())
    working.run_waiting()
    line = poem.lines.get(position=1)
    assert (line.text, line.end_word) == ("With nothing but a shell", "shell")
    assert first.before == {"line": 1, "text": CROSSED[1]}
    set_undone(second, ann, True)
    assert poem.lines.get(position=1).text == "With nothing but a tray"
    assert stanzas_of(poem)[WRONG].suggested[1] != stanzas_of(poem)[WRONG].suggested[3]
    set_undone(first, ann, True)
    assert state(poem) == imported


def test_a_repeated_import_loses_nothing(poem, stanzas, ann):
    decide(stanzas[WRONG], ann, "abab", 0)
    fix_line(stanzas[RIGHT], ann, 1, "The miller's dog was sleeping in the sun", 0)
    split(stanzas[DOUBLE], ann, 4, 0)
    reviewed = state(poem)
    assert store() == poem
    assert state(poem) == reviewed


def on_own_connection(function, *arguments):
    try:
        return function(*arguments)
    finally:
        connection.close()


def test_of_two_saves_at_once_one_wins_and_neither_waits_for_an_import(site):
    stanza = Stanza.objects.filter(lines__position=3).earliest("pk")
    curators = [make_user(name, curates=True) for name in ("ann", "ben")]
    together = Barrier(2)

    def save(curator):
        together.wait()
        return fix_line(Stanza.objects.get(pk=stanza.pk), curator, 1, f"Written by {curator}", 0)

    with ThreadPoolExecutor(2) as threads, transaction.atomic():
        locks.hold(locks.Lock.SOUNDS)
        saves = [threads.submit(on_own_connection, save, curator) for curator in curators]
        errors = [type(each.exception(timeout=60)) for each in saves]
    assert set(errors) == {Conflict, type(None)}
    assert Line.objects.filter(text=f"Written by {Review.objects.get().curator}").exists()


def test_a_form_that_is_sent_twice_is_saved_once(stanzas, ann):
    first = decide(stanzas[WRONG], ann, "abab", 0, "Crossed.")
    assert decide(stanzas[WRONG], ann, "abab", 0, "Crossed.") == first
    assert add_note(stanzas[WRONG], ann, "Sure.") == add_note(stanzas[WRONG], ann, "Sure.")
    with pytest.raises(Conflict):
        decide(stanzas[WRONG], ann, "abab", 0, "Another note, which must not be dropped.")


def test_a_couplet_that_is_shown_as_x_still_rhymes_when_w_is_typed_over(db, ann):
    couplets = [letter for letter in ascii_lowercase for _ in range(2)]
    long = given.Stanza(COUPLETS * 13, tuple(couplets))
    [stanza] = stanzas_of(store(given.Poem("", "Couplets", (long,))))
    decide(stanza, ann, " ".join(couplets).replace("w w", "v v"), 0)
    assert rhyme_groups(stanza.scheme)[-4:] == [[42, 43, 44, 45], [46, 47], [48, 49], [50, 51]]


def test_a_refresh_of_suggestions_waits_for_a_curator_who_is_saving(site, curator):
    poem = store()
    waiting = "SELECT FROM pg_stat_activity WHERE wait_event_type = 'Lock'"
    Stanza.objects.filter(poem=poem).update(suggested=[])
    with ThreadPoolExecutor(1) as thread, transaction.atomic():
        decide(stanzas_of(poem)[WRONG], curator, "abab", 0)
        decided = state(poem)
        refresh = thread.submit(
            on_own_connection, transaction.atomic(refresh_suggestions), [poem.pk]
        )
        eventually(lambda: site.sql(waiting))
    refresh.result()
    assert state(poem) == decided
