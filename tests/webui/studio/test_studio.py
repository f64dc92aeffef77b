"""Arithmetic, blending, tinting and the map, as pages and as JSON."""

import pytest

from corpus.measurements.report import SHIPPED_RESULTS, Report

pytestmark = pytest.mark.django_db


def words(response):
    return [row["word"] for row in response.json()["results"]]


def post(client, path, **body):
    return client.post(path, body, content_type="application/json")


def test_arithmetic_answers_as_a_word_search_does(client):
    results = client.get("/api/arithmetic", {"q": "sub + marine", "limit": 3}).json()["results"]
    assert len(results) == 3
    assert results[0]["word"] == "submarine"
    assert results[0]["phones"].startswith("S AH1 B M")
    assert 1 > results[0]["score"] > results[1]["score"] > results[2]["score"] > 0


def test_invented_words_and_phones_are_operands(client):
    invented = words(client.get("/api/arithmetic", {"q": "blick + moon"}))
    assert invented == words(client.get("/api/arithmetic", {"q": "/B L IH1 K/ + /M UW1 N/"}))
    assert len(words(client.get("/api/arithmetic", {"q": "snorfle - bouba"}))) == 10


def test_blends_and_averages_are_served(client):
    assert len(words(client.get("/api/blend", {"a": "moon", "b": "kiki", "steps": 4}))) == 4
    assert words(client.get("/api/average", {"q": "cellar door"}))[0] == "doorbell"


def test_a_tint_keeps_all_but_the_words(client):
    text = "  Could,\r\n\tcould! 🙂\n"
    tinted = post(client, "/api/tint", text=text, toward="kiki", strength=0.8).json()
    assert tinted == {"text": "  Cookie,\r\n\tcookie! 🙂\n"}
    assert post(client, "/api/tint", text=text, toward="kiki", strength=0).json() == {"text": text}


@pytest.mark.parametrize(
    ("address", "reason"),
    [
        ("/arithmetic?q=cat+-+cat", "comes to zero"),
        ("/arithmetic?q=", "Write some words"),
        ("/arithmetic?q=cat+%2B+你好", "Could not pronounce"),
        ("/blend?a=cat&b=dog&steps=99", "from 1 to 20"),
        ("/average?q=???", "Could not pronounce"),
    ],
)
def test_a_refusal_gives_its_reason_to_programs_and_people(client, address, reason):
    refused = client.get("/api" + address)
    assert (refused.status_code, reason in refused.json()["detail"]) == (400, True)
    page = client.get("/studio" + address)
    assert (page.status_code, reason in page.text, 'id="play"' in page.text) == (400, True, True)


@pytest.mark.parametrize(
    "body",
    [
        {"text": "cat"},
        {"text": "cat", "toward": ""},
        {"text": "cat", "toward": "kiki", "strength": "NaN"},
        {"text": "cat " * 6000, "toward": "kiki"},
    ],
    ids=range(4),
)
def test_a_bad_tint_is_refused(client, body):
    response = post(client, "/api/tint", **body)
    assert response.status_code in (400, 422)
    assert response.json()["detail"]


@pytest.mark.parametrize("page", ["tint", "patterns"])
def test_pasted_markup_stays_text(client, page):
    response = client.post(f"/studio/{page}", {"text": '<b id="x">big bold</b>', "strength": 0})
    assert response.status_code == 200
    assert "<b id" not in response.text


def test_a_refused_text_is_still_in_its_box(client):
    response = client.post("/studio/tint", {"text": "my own words", "toward": "???"})
    assert response.status_code == 400
    assert "my own words</textarea>" in response.text


@pytest.mark.parametrize("space", ["ear", "paper"])
@pytest.mark.parametrize("word", ["moon", "snorfle", "/M UW1 N/", "a phrase " * 100], ids=range(4))
def test_any_sound_has_a_map(client, word, space):
    response = client.get("/studio/map", {"q": word, "space": space})
    for *_, centre, links in response.context["sheets"]:
        assert len(centre) == 1
        assert len(links) > 15


def test_how_it_works_shows_every_saved_measurement(client, monkeypatch):
    monkeypatch.delenv("SOUNDALIKE_DATASETS", raising=False)
    response = client.get("/how-it-works")
    assert "has 20 feature bigrams" in response.text
    shown = [report.title for report in response.context["reports"]]
    assert set(shown) == {Report.load(file.stem).title for file in SHIPPED_RESULTS.glob("*.json")}
