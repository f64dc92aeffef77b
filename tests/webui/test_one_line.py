"""For any two lines, every feature hears the same rhyme and counts the same syllables."""

import re
from html import unescape
from urllib.parse import unquote

from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from corpus.snapshot import take_snapshot
from phonetics.schemes.detector import detect

OPENINGS = ["", "and you", "he is a", "a rusty door", "we zibbled down the", "I never thought to"]
ENDINGS = [
    *("poet", "know it", "show it", "kill her", "miller", "to me", "love me", "sea", "memory"),
    *("fire", "desire", "tear", "dear", "wind", "find", "hinge", "orange", "night", "knight"),
    *("time", "mine", "and", "star-crossed", "lost", "99", "lov’d"),
]
lines = st.tuples(st.sampled_from(OPENINGS), st.sampled_from(ENDINGS)).map(" ".join).map(str.strip)


@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(first=lines, second=lines)
@example(first="he is a poet", second="and you know it")
def test_every_feature_hears_two_lines_alike(db, client, first, second):
    def results(path, **query):
        return client.get(f"/api/{path}", query).json()["results"]

    def compared(other):
        return client.get("/api/compare", {"a": first, "b": other}).json()["rhyme"]

    def syllables(text):
        analysis = client.post("/api/analyze", {"text": text}, content_type="application/json")
        return analysis.json()["stanzas"][0]["lines"][0]["syllables"]

    kind = compared(second)
    draft = client.get("/next-line", {"q": first, "then": second, "scheme": "aa"}).context
    assert draft["stanzas"][0][1].kind == kind

    [poem] = detect([[take_snapshot().pronouncer.read_all([first, second])]])
    evidence = poem.stanzas[0].pair(0, 1).kind
    # The detector may also say why poets took a looser pair for a rhyme.
    older = {"eye": ("assonant", "consonant", "none"), "historical": ("none",)}
    assert kind in older.get(evidence, (evidence,))

    for rhyme in results("rhymes", q=first, limit=6):
        assert rhyme["kind"] == compared(rhyme["word"])
        assert rhyme["kind"] == compared("{word}/{phones}/".format(**rhyme))
    for line in results("next-line", q=first, limit=3):
        assert line["kind"] == compared(line["text"])
        assert line["syllables"] == syllables(line["text"])
        assert results("lines", q=line["text"], syllables=line["syllables"])[0]["id"] == line["id"]

    def walk(**query):
        found = client.get("/api/walk", {"q": first, "seed": 1, "steps": 2, "scheme": "aa"} | query)
        return found.json()["lines"]

    if kind != "identical":  # a walk cannot start at its goal
        assert walk(toward=second, through="words")[1]["misses_rhyme"] == (kind != "perfect")
    opening, answer = walk(syllables=10)
    heard = client.get("/api/compare", {"a": opening["text"], "b": answer["text"]}).json()["rhyme"]
    assert answer["misses_rhyme"] == (heard != "perfect")
    assert syllables(opening["text"]) == syllables(answer["text"]) == 10


def links(client, path, **query):
    found = re.findall(r'href="([^"]*)"', client.get(path, query).text)
    return [unquote(unescape(address)) for address in found]


def test_a_link_carries_the_reading_that_matched(db, client):
    assert "/compare?a=tier&b=tear/T IH1 R/" in links(client, "/words", q="tier")
    assert "?q=tear/T IH1 R/" in links(client, "/rhymes", q="near")
    assert "?q=tear" in links(client, "/rhymes", q="hair")


def test_compare_says_when_the_rhyme_is_in_a_reading_that_it_does_not_show(db, client):
    assert "in another reading" in client.get("/compare", {"a": "tier", "b": "tear"}).text
    chosen = client.get("/compare", {"a": "tier", "b": "tear/T IH1 R/"})
    assert (chosen.context["found"].rhyme, "another reading" in chosen.text) == ("identical", False)
