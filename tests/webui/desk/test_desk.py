import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from corpus.formats import poems as given
from corpus.models import Review
from corpus.reviewing.deciding import decide
from corpus.reviewing.queue import Place
from corpus.reviewing.regrouping import split
from corpus.reviewing.reverting import set_undone
from tests.stanzas import BARE, COUPLETS, CROSSED, DOUBLE, RIGHT, WRONG, latest, stanzas_of, store
from tests.users import make_user
from webui.desk.stanza_context import MOST_LINES


@pytest.fixture
def desk(db, client, curator):
    client.force_login(curator)
    return client


def at(stanza, **query):
    return reverse("stanza", args=[stanza.pk], query=query)


def changes(poem):
    """Each action of the desk, with its address and form."""
    stanzas, other = stanzas_of(poem), make_user("other", curates=True)
    standing = decide(stanzas[BARE], other, "aa", 0)
    undone = decide(stanzas[BARE], other, "ab", latest())
    set_undone(undone, other, True)
    return {
        "poem_scheme": (
            reverse("poem-scheme", args=[poem.pk]),
            {f"stanza-{stanzas[BARE].pk}": "cc"},
        ),
        "keep": (at(stanzas[WRONG]), {"choice": "aabb", "scheme": "ignored"}),
        "accept": (at(stanzas[WRONG]), {"choice": "abab"}),
        "edit": (at(stanzas[WRONG]), {"scheme": "abcb"}),
        "note": (at(stanzas[WRONG]), {"do": "note", "note": "Checked."}),
        "text": (at(stanzas[WRONG]), {"do": "fix-line", "line": 1, "text": "A new day"}),
        "split": (at(stanzas[DOUBLE]), {"do": "split", "after": 4}),
        "join": (at(stanzas[WRONG]), {"do": "join"}),
        "revert": (reverse("revert", args=[standing.pk]), {}),
        "restore": (reverse("restore", args=[undone.pk]), {}),
    }


def pages(poem):
    stanza = stanzas_of(poem)[WRONG]
    return [
        *map(reverse, ["queue", "activity", "dashboard"]),
        at(stanza),
        reverse("poem-scheme", args=[poem.pk]),
        reverse("stanza-arcs", args=[stanza.pk], query={"scheme": "abab"}),
    ]


@pytest.mark.parametrize("role", ["visitor", "reader", "curator", "admin"])
def test_all_may_read_and_only_curators_and_admins_may_act(request, poem, client, role):
    user = None if role == "visitor" else request.getfixturevalue(role)
    may_act = role in ("curator", "admin")
    if user:
        client.force_login(user)
    actions = changes(poem)
    assert set(actions) == set(Review.Action)
    for action, (address, form) in actions.items():
        seen = latest()
        response = client.post(address, {"seen": seen, **form})
        made = list(Review.objects.filter(pk__gt=seen).values_list("action", "curator"))
        assert made == ([(action, user.pk)] if may_act else [])
        assert response.status_code == (403 if role == "reader" else 302)
        assert response.get("Location", "").startswith("/sign-in") == (role == "visitor")
    for address in pages(poem):
        response = client.get(address)
        is_closed = role == "visitor" and address in map(reverse, ["activity", "dashboard"])
        assert response.status_code == (302 if is_closed else 200)
        assert may_act or not any(word in response.text for word in ('name="do"', "Revert<"))


def test_nothing_changes_by_get_or_without_the_token(poem, desk):
    desk.handler.enforce_csrf_checks = True
    actions, seen = changes(poem), latest()
    for address, form in actions.values():
        assert desk.get(address, {"seen": seen, **form}).status_code == 200
        assert desk.post(address, {"seen": seen, **form}).status_code == 403
    assert latest() == seen


def test_deciding_and_skipping_go_through_the_narrowed_queue(poem, desk):
    response = desk.get("/desk", {"poet": poem.poet_id})
    listed = [item[0] for item in response.context["items"]]
    response, met = desk.get(response.context["items"][0][2]), []
    while stanza := response.context.get("stanza") if "here" in response.context else None:
        met.append(stanza)
        here = response.context["here"]
        if len(met) % 2:
            response = desk.get(here.replace("?", "/next?"), follow=True)
        else:
            response = desk.post(here, {"seen": 0, "scheme": "a*"}, follow=True)
    assert met == listed
    assert "the last stanza of this queue" in response.text
    assert response.context["page"].paginator.count == 2


def test_a_prefetched_screen_is_used_only_if_it_is_still_the_next(poem, stanzas, desk):
    here = at(stanzas[WRONG], poet=poem.poet_id)
    ahead = desk.get(here.replace("?", "/next?")).url
    response = desk.post(here, {"choice": "abab", "seen": 0}, headers={"Prefetched": ahead})
    assert (response.status_code, response["HX-Push-Url"]) == (200, ahead)
    assert reverse("revert", args=[latest()]) in response.text
    decide(stanzas[DOUBLE], make_user("ben"), "ab*", 0)
    response = desk.get(here.replace("?", "/next?"), headers={"Prefetched": ahead})
    assert response.url != ahead


def test_the_second_part_of_a_split_comes_next(poem, stanzas, desk):
    response = desk.post(at(stanzas[DOUBLE]), {"do": "split", "after": 4, "seen": 0})
    response = desk.post(response.url, {"choice": "abcb", "seen": latest()})
    assert response.url == at(stanzas_of(poem)[DOUBLE + 1])
    assert desk.get(at(stanzas[DOUBLE])).url == at(stanzas_of(poem)[DOUBLE])


def test_undo_never_moves_the_curator_further_down_the_queue(stanzas, desk, curator):
    sound, suspect = (decide(stanzas[n], curator, "abab", 0) for n in (RIGHT, WRONG))
    response = desk.post(reverse("revert", args=[sound.pk], query={"at": "0.01_1"}))
    assert response.url == at(stanzas[RIGHT], at="0.01_1")
    response = desk.post(reverse("revert", args=[suspect.pk], query={"at": "0.01_1"}))
    stanzas[WRONG].refresh_from_db()
    assert response.url == at(stanzas[WRONG], at=str(Place.of(stanzas[WRONG])))


def test_adding_a_note_keeps_a_half_typed_scheme(stanzas, desk):
    form = {"do": "note", "note": "Hard to say.", "scheme": "ab", "seen": 0}
    assert 'name="scheme" value="ab"' in desk.post(at(stanzas[WRONG]), form, follow=True).text


def test_the_second_curator_sees_the_first_change_and_keeps_theirs(stanzas, desk):
    decide(stanzas[WRONG], make_user("ben"), "abab", 0, "Plainly crossed.")
    typed = {"scheme": "a b c b", "note": "My own reading."}
    response = desk.post(at(stanzas[WRONG]), {"seen": 0, **typed})
    assert response.status_code == 409
    for text in ("ben changed this", "Plainly crossed.", 'value="a b c b"', "My own reading."):
        assert text in response.text
    desk.post(at(stanzas[WRONG]), {"seen": response.context["seen"], **typed})
    columns = desk.get(at(stanzas[WRONG])).context["columns"]
    assert [(column.heading, column.written) for column in columns] == [
        ("ben", "abab"),
        ("curator", "abcb"),
        ("Suggested", "abab"),
    ]
    assert "<dt>ben</dt><dd>abab</dd><dt>curator</dt><dd>abcb</dd>" in desk.get("/desk").text


def test_a_save_after_a_split_by_another_keeps_what_was_typed(stanzas, desk):
    split(stanzas[DOUBLE], make_user("ben"), 4, 0)
    response = desk.post(at(stanzas[DOUBLE]), {"seen": 0, "scheme": "abcbdede"})
    assert response.status_code == 409
    assert "split the stanza" in response.text
    assert 'value="abcbdede"' in response.text


def test_the_differences_are_marked(stanzas, client):
    wrong, right = (client.get(at(stanzas[place])).context for place in (WRONG, RIGHT))
    assert all(arc.differs for column in wrong["columns"] for arc in column.arcs)
    assert [(arc.first, arc.second) for arc in wrong["columns"][1].arcs] == [(0, 2), (1, 3)]
    assert [row.sound for row in wrong["rows"]][:2] == ["deɪ", "bɛl"]
    assert not any(row.differs for row in right["rows"])


def test_a_suggestion_is_never_shown_as_the_scheme(poem, stanzas, desk):
    response = desk.get(at(stanzas[BARE]))
    assert [(column.heading, column.written) for column in response.context["columns"]] == [
        ("Imported", ""),
        ("Suggested", "aa"),
    ]
    assert 'name="scheme" value=""' in response.text
    [row] = desk.get("/api/stanzas", {"poet": poem.poet_id, "reason": "no_scheme"}).json()[
        "results"
    ]
    assert (row["scheme"], row["suggested"], row["status"]) == ([], ["a", "a"], "unreviewed")


@pytest.mark.parametrize(
    ("form", "reason"),
    [
        ({"scheme": "aabbcc"}, "for 6 lines, but there are 4"),
        ({"scheme": ""}, "one letter for each line"),
        ({"scheme": "ab\0ab"}, "Null characters"),
        ({"scheme": "abab", "note": "n" * 2001}, "at most 2000"),
        ({"scheme": "abab", "seen": "9" * 30}, "Seen"),
        ({"do": "note", "note": " "}, "Type the note"),
        ({"do": "fix-line", "line": 5, "text": "More"}, "from 1 to 4"),
        ({"do": "fix-line", "line": 1, "text": "\u200b"}, "cannot be empty"),
        ({"do": "fix-line", "line": 1, "text": CROSSED[0]}, "reads so already"),
        ({"do": "split", "after": "half"}, "whole number"),
        ({"do": "burn"}, "no such action"),
    ],
)
def test_bad_input_is_refused_with_its_reason(stanzas, desk, form, reason):
    response = desk.post(at(stanzas[WRONG]), {"seen": 0, **form})
    assert response.status_code == 400
    assert reason in response.text
    assert not Review.objects.exists()


def test_odd_addresses_are_refused(stanzas, client):
    huge = "9" * 30
    for query in ("poet=x", f"poet={huge}", "status=odd", "at=nan_1", "at=1", f"then={huge}"):
        assert client.get(f"{at(stanzas[WRONG])}/next?{query}").status_code == 400
    assert client.get(f"{at(stanzas[WRONG])}/next?at=0.5_{huge}").status_code == 302
    for path in (f"/desk/stanzas/{huge}", f"/desk/poems/{huge}"):
        assert client.get(path).status_code == 404
    for query in ("limit=0", "limit=1001", "order=poet", "reason=odd", "poet=x"):
        assert "detail" in client.get(f"/api/stanzas?{query}").json()


def test_curators_text_stays_text(poem, stanzas, desk):
    markup = "<i>day</i>"
    desk.post(at(stanzas[WRONG]), {"do": "fix-line", "line": 1, "text": markup, "seen": 0})
    desk.post(at(stanzas[WRONG]), {"do": "note", "note": markup, "seen": 0})
    assert Review.objects.count() == 2
    assert not any("<i>" in desk.get(address).text for address in pages(poem))


def test_odd_stanzas_have_a_screen(db, desk):
    long = given.Stanza(COUPLETS * (MOST_LINES // 4 + 1))
    odd = (
        given.Stanza(("* * *",), tuple("abab")),
        given.Stanza(("你好", "???"), tuple("aa")),
        long,
    )
    poem = store(given.Poem("", "Oddments", odd))
    shown = [len(desk.get(at(stanza)).context["rows"]) for stanza in stanzas_of(poem)]
    assert shown == [1, 2, MOST_LINES]
    assert desk.post(at(stanzas_of(poem)[-1]), {"seen": 0, "scheme": "aa*"}).status_code == 302


def test_the_json_queue_is_the_pages(poem, client):
    results = client.get("/api/stanzas", {"order": "suspicion", "limit": 25}).json()["results"]
    assert [row["id"] for row in results] == [
        item[0].pk for item in client.get("/desk").context["items"][:25]
    ]
    row = next(row for row in results if row["lines"] == list(CROSSED))
    assert (row["poet"], row["poem"]) == ("The Ferry Poet", "The Ferry")
    assert (row["scheme"], row["suggested"]) == (list("aabb"), list("abab"))


def test_more_reviews_cost_no_more_queries(poem, stanzas, desk):
    def queries():
        with CaptureQueriesContext(connection) as made:
            for address in pages(poem):
                desk.get(address)
        return len(made)

    def dispute(stanza, names):
        for name, scheme in zip(names, ("abab", "abba", "aaaa"), strict=False):
            decide(stanza, make_user(name), scheme, latest())

    dispute(stanzas[WRONG], "ab")
    queries()  # fills the caches
    few = queries()
    dispute(stanzas[WRONG], "cde")
    dispute(stanzas[RIGHT], "fgh")
    assert queries() == few
