import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from corpus.formats import poems as formats
from corpus.models import Poem, Poet
from corpus.poems.importing import store_poems
from tests.small import store_verse
from webui.studio.examples import THE_FAIR_BREEZE

pytestmark = pytest.mark.django_db

# Shakespeare's 116th, three of whose rhymes have worn away.
SONNET = (
    "Let me not to the marriage of true minds",
    "Admit impediments. Love is not love",
    "Which alters when it alteration finds,",
    "Or bends with the remover to remove:",
    "O, no! it is an ever-fixed mark,",
    "That looks on tempests and is never shaken;",
    "It is the star to every wandering bark,",
    "Whose worth's unknown, although his height be taken.",
    "Love's not Time's fool, though rosy lips and cheeks",
    "Within his bending sickle's compass come;",
    "Love alters not with his brief hours and weeks,",
    "But bears it out even to the edge of doom.",
    "If this be error and upon me proved,",
    "I never writ, nor no man ever loved.",
)


@pytest.fixture
def analyze(client):
    return lambda text: client.post("/api/analyze", {"text": text}, content_type="application/json")


def labels(response):
    ((_, _, stanzas),) = response.context["poems"]
    return "".join(line.label for _, lines in stanzas for line in lines)


def stanzas_of(response):
    return response.context["poems"][0][0].stanzas


def store_stanzas(stanzas):
    store_poems([("test.txt", formats.Poem("A patterner", "Stanzas", tuple(stanzas)))], "Tests")
    return Poem.objects.latest("pk")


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
    heard = analyze("a cat\n你好\na hat").json()
    assert heard["stanzas"][0]["scheme"] == list("aba")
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


def test_a_stored_scheme_chooses_a_reading_without_the_detector(client, monkeypatch):
    store_verse("I shed a tear", "for all my care", "when you were near", scheme="aba")
    monkeypatch.delattr("corpus.poems.analysis.detect_any_layout")
    (stanza,) = stanzas_of(client.get(f"/poems/{Poem.objects.latest('pk').pk}/patterns"))
    assert stanza.lines[0].spoken.words[-1].phones == ("T", "IH1", "R")


def test_a_stanza_too_long_for_a_page_keeps_its_scheme_and_its_part_has_no_form(client):
    store_verse(*(f"line {number}" for number in range(122)), scheme="a" * 119 + "bcc")
    page = client.get(f"/poems/{Poem.objects.latest('pk').pk}/patterns?page=2")
    assert labels(page) == "aa"
    assert "Part of a longer stanza" in page.text
    assert stanzas_of(page)[0].form == ""


def test_a_long_poem_is_paged_by_whole_stanzas_and_names_its_form(client):
    poem = store_stanzas([formats.Stanza(SONNET, tuple("ababcdcdefefgg"))] * 10)
    for number, count in ((1, 8), (2, 2)):
        page = client.get(f"/poems/{poem.pk}/patterns", {"page": number})
        assert labels(page) == "ababcdcdefefgg" * count
        assert "<h2>Shakespearean sonnet</h2>" in page.text


def test_a_poets_excerpt_ends_with_a_stanza(client):
    poem = store_stanzas([formats.Stanza(SONNET[:4], tuple("abab"))] * 5)
    assert labels(client.get(f"/poets/{poem.poet_id}/patterns")) == "abab" * 3


@pytest.mark.parametrize(
    ("first", "second", "shown"),
    [
        ("", "", "abaaba"),
        ("aba", "cdc", "abaaba"),
        ("aba", "bcb", "ababcb"),
        ("aba", "bbb", "abaaba"),
    ],
)
def test_only_stored_labels_link_stored_stanzas(client, first, second, shown):
    poem = store_stanzas(
        [
            formats.Stanza(("the day", "the night", "the way"), tuple("aba"), tuple(first)),
            formats.Stanza(("the light", "the sea", "the sight"), tuple("aba"), tuple(second)),
        ]
    )
    assert labels(client.get(f"/poems/{poem.pk}/patterns")) == shown


@pytest.mark.parametrize(
    "title", ["", "Sonnet 116\n\n", "Sonnet 116\n", "CXVI\nby William Shakespeare\n\n"]
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n\r\n"], ids=["single", "double"])
@pytest.mark.parametrize("breaks", [(), (4, 8, 12), (8,), (12,)], ids=str)
def test_a_sonnet_is_heard_alike_however_it_is_laid_out(client, title, breaks, line_end):
    text = "".join(line + "\n" * (1 + (n in breaks)) for n, line in enumerate(SONNET, 1))
    page = client.post("/studio/patterns", {"text": (title + text).replace("\n", line_end)})
    assert labels(page) == "ababcdcdefefgg"
    assert "<h2>Shakespearean sonnet</h2>" in page.text


def test_a_title_a_byline_and_labels_are_named_and_not_scanned(client, db):
    text = "The Owl\nby Poet One\n\n[Verse]\nShe sits inside the beech,\nA little out of reach."
    found = client.post("/api/analyze", {"text": text}, content_type="application/json").json()
    assert (found["title"], found["poet"], found["form"]) == ("The Owl", "Poet One", "couplet")
    assert [note["line"] for note in found["left_out"]] == [4]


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
