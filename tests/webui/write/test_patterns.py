import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from corpus.models import Poem, Poet
from tests.small import store_verse
from webui.studio.examples import THE_FAIR_BREEZE

pytestmark = pytest.mark.django_db


@pytest.fixture
def analyze(client):
    return lambda text: client.post("/api/analyze", {"text": text}, content_type="application/json")


def labels(response):
    ((_, _, stanzas),) = response.context["poems"]
    return "".join(line.label for _, lines in stanzas for line in lines)


def test_a_poem_is_heard_stanza_by_stanza(analyze):
    heard = analyze(THE_FAIR_BREEZE.replace("\n", " \r\n")).json()
    assert [stanza["scheme"] for stanza in heard["stanzas"]] == [list("abcb")] * 3
    first = heard["stanzas"][0]
    assert [line["syllables"] for line in first["lines"]] == [8, 6, 8, 6]
    assert first["lines"][1]["stresses"][:2] == "01"
    echoes = {(e["device"], *(word["text"] for word in e["words"])) for e in first["echoes"]}
    assert {("alliteration", "silent", "sea"), ("internal rhyme", "first", "burst")} <= echoes
    assert "ballad" in heard["form"].lower()
    assert 0 <= heard["focus"] <= 1
    assert 0.8 < sum(heard["footprint"].values()) <= 1
    assert heard["poets"]


def test_a_rhyme_chooses_a_reading(analyze):
    (stanza,) = analyze("a bitter sweet tear\nwhen you are near").json()["stanzas"]
    assert stanza["scheme"] == ["a", "a"]
    assert ("assonance", "IH1") in [(echo["device"], echo["sound"]) for echo in stanza["echoes"]]


def test_a_line_with_no_sound_keeps_its_place(analyze):
    heard = analyze("a cat\n* * *\n你好\na hat").json()
    assert heard["stanzas"][0]["scheme"] == list("abca")
    assert heard["unspoken"] == ["你好"]


def test_pasted_text_is_never_written(client, analyze):
    with CaptureQueriesContext(connection) as queries:
        analyze("a secret verse")
        client.post("/studio/patterns", {"text": "a secret verse"})
    assert all(query["sql"].strip().startswith("SELECT") for query in queries)
    assert not any("secret" in query["sql"] for query in queries)


@pytest.mark.parametrize(
    ("text", "reason"),
    [(" \n", "paste"), ("???", "pronounced"), ("a\n" * 2001, "2,000"), ("a" * 50_001, "50,000")],
    ids=range(4),
)
def test_a_bad_poem_is_refused(analyze, text, reason):
    response = analyze(text)
    assert (response.status_code, reason in response.json()["detail"]) == (400, True)


@pytest.mark.parametrize(("stored", "shown"), [("aabb", "aabb"), ("ab", "abab"), ("", "abab")])
def test_a_stored_scheme_is_shown_if_it_fits(client, stored, shown):
    store_verse("the day", "the night", "the way", "the light", scheme=stored)
    assert labels(client.get(f"/poems/{Poem.objects.latest('pk').pk}/patterns")) == shown


def test_a_long_poem_is_paged(client):
    store_verse(*(f"line {number}" for number in range(125)))
    page = client.get(f"/poems/{Poem.objects.latest('pk').pk}/patterns?page=2")
    assert len(labels(page)) == 5


def test_a_poem_with_no_sound_has_a_page_and_so_has_its_poet(client):
    store_verse("* * *")
    poem = Poem.objects.latest("pk")
    for address in (f"/poems/{poem.pk}/patterns", f"/poets/{poem.poet_id}/patterns"):
        assert "* * *" in client.get(address).text


def test_a_poet_is_not_likened_to_themselves(client):
    poet = Poet.objects.earliest("pk")
    context = client.get(f"/poets/{poet.pk}/patterns").context
    assert context["footprint"].line_count > 10
    assert poet not in [peer.poet for peer in context["peers"]]


def test_a_poets_excerpts_have_no_offensive_line(client, db):
    store_verse("A kettle full of shit", "A biscuit in a tin", poet="Kitchen verses")
    store_verse("A teapot on a tray", "A kettle on the hob", poet="Kitchen verses")
    page = client.get(f"/poets/{Poet.objects.get(name='Kitchen verses').pk}/patterns")
    assert [poem.source.title for poem, *_ in page.context["poems"]] == ["A teapot on a tray"]


@pytest.mark.parametrize("path", ["/api/analyze", "/api/tint"])
def test_a_text_of_too_many_unknown_words_is_refused(client, db, path):
    body = {"text": " ".join(str(10**11 + n) for n in range(1001)), "toward": "kiki"}
    answer = client.post(path, body, content_type="application/json")
    assert (answer.status_code, "12,000 letters" in answer.json()["detail"]) == (400, True)
