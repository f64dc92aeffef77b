"""Reverting through the pages, two curators in one poem, and what visitors may see of it."""

import pytest
from django.urls import reverse

from corpus.formats import poems as given
from corpus.models import Correction, Job, Review, Revision
from corpus.reviewing.deciding import add_note, decide
from corpus.reviewing.poem_schemes import set_poem_scheme
from corpus.reviewing.regrouping import join, split
from corpus.reviewing.reverting import set_undone
from tests.stanzas import BARE, CROSSED, DOUBLE, RIGHT, WRONG, latest, stanzas_of, state, store
from tests.users import make_user


@pytest.fixture
def desk(db, client, curator):
    client.force_login(curator)
    return client


@pytest.fixture
def rival(db):
    return make_user("zebedee", curates=True)


def form_of(response):
    """What the browser would send back from the poem-wide editor."""
    fields = {}
    for stanza, _, _, value in response.context["rows"]:
        fields[f"stanza-{stanza.pk}"] = value
        fields[f"was-{stanza.pk}"] = " ".join(stanza.poem_scheme)
    return fields | {"seen": response.context["seen"]}


def poem_wide(poem):
    return ["".join(stanza.poem_scheme) for stanza in stanzas_of(poem)]


def test_a_refused_revert_names_the_later_work_and_offers_to_take_it_too(
    poem, stanzas, desk, curator, rival
):
    imported = state(poem)
    first, _ = split(stanzas[DOUBLE], curator, 4, 0)
    address = reverse("revert", args=[latest()])
    later = decide(first, rival, "abcb", latest())
    page = desk.post(address, follow=True).text
    assert "Reverted" not in page
    for text in ("later work rests on that", "zebedee</b> kept the scheme", "Revert all 2"):
        assert text in page
    assert f'name="along" value="{later.pk}"' in page
    page = desk.post(address, {"along": later.pk}, follow=True).text
    assert "Reverted: curator split the stanza, and 1 more" in page
    assert state(poem) == imported
    assert desk.get(address).url == reverse("stanza", args=[stanzas[DOUBLE].pk])

    page = desk.post(reverse("restore", args=[later.pk]), follow=True).text
    assert "no longer as they were" in page
    assert address.replace("revert", "restore") in page


def test_a_scheme_that_another_curator_holds_to_is_not_called_reverted(
    stanzas, desk, curator, rival
):
    own = decide(stanzas[WRONG], curator, "abab", 0)
    decide(stanzas[WRONG], rival, "abab", latest())
    page = desk.post(reverse("revert", args=[own.pk]), follow=True).text
    assert "Reverted" not in page
    assert "What zebedee decided on these lines since then still stands" in page


@pytest.mark.parametrize("is_revert", [False, True])
def test_saving_again_after_being_held_back_keeps_both_poem_wide_edits(
    poem, stanzas, desk, rival, is_revert
):
    address, theirs = reverse("poem-scheme", args=[poem.pk]), {stanzas[RIGHT].pk: "ccdd"}
    if is_revert:
        edit = set_poem_scheme(poem, rival, theirs, 0)
    mine = form_of(desk.get(address)) | {f"stanza-{stanzas[BARE].pk}": "ee"}
    if is_revert:
        set_undone(edit, rival, True)
    else:
        set_poem_scheme(poem, rival, theirs, 0)
    held_back = desk.post(address, mine)
    assert held_back.status_code == 409
    desk.post(address, form_of(held_back))
    assert poem_wide(poem) == ["", "" if is_revert else "ccdd", "", "ee"]


def test_letters_for_a_stanza_that_was_split_meanwhile_are_shown_back(poem, stanzas, desk, rival):
    address = reverse("poem-scheme", args=[poem.pk])
    mine = form_of(desk.get(address)) | {f"stanza-{stanzas[RIGHT].pk}": "m m n n"}
    split(stanzas[RIGHT], rival, 2, 0)
    assert "grouped otherwise: m m n n" in desk.post(address, mine).text


def test_the_screen_follows_a_corrected_word_before_any_worker_has(stanzas, desk, curator):
    Correction.objects.create(word="bell", phones="B EY1", curator=curator)
    Correction.objects.create(word="away", phones="AH0 W EH1 L", curator=curator)
    Revision.touch("corrections")
    address = reverse("stanza", args=[stanzas[WRONG].pk])
    screen = desk.get(address)
    assert screen.context["columns"][-1].written == "aabb"
    assert "do not rhyme" not in screen.text


def test_a_reading_with_no_vowel_is_saved_only_after_a_question(desk):
    address, form = reverse("correct-word"), {"word": "psst", "phones": "P S T"}
    assert "Save it all the same" in desk.post(address, form).text
    assert not Correction.objects.exists()
    desk.post(address, form | {"sure": "yes"})
    assert Correction.objects.get().phones == "P S T"


def test_an_imports_warning_ends_when_the_stanza_is_mended(db, client, curator):
    left_out = given.Problem(929, "A label was left out.")
    poem = store(
        given.Poem("", "Odd", (given.annotated(CROSSED, ("a", "b"), 930),), (), (left_out,))
    )
    [stanza] = stanzas_of(poem)
    pages = [reverse("poem", args=[poem.pk]), reverse("stanza", args=[stanza.pk])]
    for address in pages:
        text = client.get(address).text
        assert "⚑ The scheme is for 2 lines" in text
        assert "Line 9" not in text
    client.force_login(curator)
    assert "In ferry.txt: Line 929" in client.get(pages[0]).text
    assert "In ferry.txt: Line 930" in client.get(pages[1]).text
    decide(stanza, curator, "abab", 0)
    assert not any("is for 2 lines" in client.get(address).text for address in pages)


def test_visitors_see_schemes_but_no_names_notes_or_history(poem, stanzas, client, rival, reader):
    other, stanza = make_user("xanthe", curates=True), stanzas[WRONG]
    decide(stanza, rival, "abab", 0, "A private doubt")
    decide(stanza, other, "abcb", latest())
    add_note(stanza, other, "A private doubt")
    set_poem_scheme(poem, rival, {stanzas[BARE].pk: "cc"}, latest())
    public = [
        "/desk",
        "/api/stanzas",
        reverse("poem", args=[poem.pk]),
        reverse("stanza", args=[stanza.pk]),
        reverse("poem-scheme", args=[poem.pk]),
    ]
    private = ["/desk/history", "/desk/dashboard", reverse("revert", args=[latest()])]
    jobs = Job.objects.count()
    for address in public + private:
        response = client.get(address, follow=True)
        assert bool(response.redirect_chain) == (address in private)
        assert not any(word in response.text for word in ("zebedee", "xanthe", "private doubt"))
    assert Job.objects.count() == jobs
    columns = client.get(public[3]).context["columns"]
    assert ("Disputed", "abcb") in [(column.heading, column.written) for column in columns]

    client.force_login(reader)
    assert client.get("/desk/history").text.count("A private doubt") == 2
    assert Review.objects.count() == 4


def test_a_field_left_alone_does_not_undo_an_edit_made_between_a_split_and_a_join(
    poem, stanzas, desk, rival
):
    address = reverse("poem-scheme", args=[poem.pk])
    mine = form_of(desk.get(address)) | {f"stanza-{stanzas[BARE].pk}": "ee"}
    first, second = split(stanzas[RIGHT], rival, 2, 0)
    set_poem_scheme(poem, rival, {first.pk: "yy", second.pk: "zz"}, latest())
    join(first, rival, latest())
    desk.post(address, form_of(desk.post(address, mine)))
    assert poem_wide(poem) == ["", "yyzz", "", "ee"]


@pytest.mark.parametrize(("action", "field"), [("fix-line", "line"), ("split", "after")])
def test_a_held_back_form_goes_on_naming_its_own_line(stanzas, desk, rival, action, field):
    whole = join(stanzas[WRONG], rival, 0)
    form = {"do": action, field: 2, "text": "The work was done", "seen": 0}
    held_back = desk.post(reverse("stanza", args=[stanzas[RIGHT].pk]), form)
    assert held_back.context["stanza"] == whole
    assert f'name="{field}" value="6"' in held_back.text


def test_any_change_that_is_sent_twice_is_saved_once_without_complaint(poem, stanzas, desk):
    def at(position):
        return reverse("stanza", args=[stanzas[position].pk])

    for address, form in [
        (reverse("poem-scheme", args=[poem.pk]), {f"stanza-{stanzas[BARE].pk}": "e e"}),
        (at(WRONG), {"do": "fix-line", "line": 1, "text": "A new day"}),
        (at(DOUBLE), {"do": "split", "after": 4}),
        (at(WRONG), {"do": "join"}),
    ]:
        seen = latest()
        first, second = (desk.post(address, form | {"seen": seen}) for _ in range(2))
        assert first.url == second.url
        assert Review.objects.filter(pk__gt=seen).count() == 1


def test_a_note_does_not_make_a_draft_of_a_scheme_that_has_since_changed(stanzas, desk, rival):
    address = reverse("stanza", args=[stanzas[WRONG].pk])
    decide(stanzas[WRONG], rival, "abab", 0)
    form = {"do": "note", "note": "Odd", "scheme": "aabb", "shown": "aabb", "seen": 0}
    assert desk.post(address, form).url == address
