import pytest

from corpus.models import Line
from corpus.search.drafts import MAX_LINES

pytestmark = pytest.mark.usefixtures("db")

FIRST = "I baked a little cake"


def results(client, q, **query):
    return client.get("/api/next-line", {"q": q, **query}).json()["results"]


def draft(client, *later, **query):
    return client.get("/next-line", {"q": FIRST, "then": later, **query})


def test_suggestions_are_real_lines_that_rhyme_and_fit(client):
    found = results(client, FIRST, limit=5)
    assert (found[0]["kind"], found[0]["syllables"]) == ("perfect", 6)
    assert len({row["end_word"] for row in found}) == 5
    for row in found:
        line = Line.objects.get(pk=row["id"])
        assert (row["text"], row["poem"]) == (line.text, line.poem.title)


def test_a_line_is_not_answered_with_its_own_word(client):
    found = [row["end_word"] for row in results(client, "To carry down the lake.", limit=50)]
    assert "awake" in found
    assert "lake" not in found


def test_a_homophone_is_no_rhyme(client):
    assert "sky" not in [row["end_word"] for row in results(client, "We sailed to Skye", limit=50)]
    assert "sky" in [row["end_word"] for row in results(client, "We sailed on by", limit=50)]


def test_a_length_can_be_asked_for(client):
    [short], [long] = (results(client, "All day", syllables=n, limit=1) for n in (6, 10))
    assert short["syllables"] < long["syllables"]


def test_a_very_long_line_is_answered_by_one_real_line(client):
    line = "I walked all day along the road and stopped at last to eat a bit of apple cake"
    best = results(client, line)[0]
    assert (best["text"], best["lines"]) == (Line.objects.get(pk=best["id"]).text, 1)


def test_offensive_lines_are_hidden_unless_asked_for(client):
    Line.objects.filter(end_word="lake").update(words=["shit", "lake"])
    assert "lake" not in [row["end_word"] for row in results(client, FIRST)]
    assert "lake" in [row["end_word"] for row in results(client, FIRST, offensive=True)]


def test_an_empty_corpus_offers_nothing(client):
    Line.objects.update(end_word="")
    assert results(client, FIRST) == []
    assert "Write your own" in draft(client).text


@pytest.mark.parametrize("query", [{}, {"q": "🙂"}, {"q": "a " * 2000}, {"q": "a", "syllables": 0}])
def test_json_refuses_bad_input(client, query):
    assert client.get("/api/next-line", query).status_code in (400, 422)


@pytest.mark.parametrize("scheme", ["abab", "A B B A", "1 1 2 2", "xaxa"])
def test_taking_the_first_suggestions_builds_the_scheme(client, scheme):
    later = []
    for _ in range(3):
        _, later = draft(client, *later, scheme=scheme).context["suggestions"][0]
    page = draft(client, *later, scheme=scheme)
    (stanza,) = page.context["stanzas"]
    labels = [line.label for line in stanza]
    assert [line.kind is None for line in stanza] == [
        a not in labels[:i] for i, a in enumerate(labels)
    ]
    assert "none" not in [line.kind for line in stanza]
    assert [bool(line.source) for line in stanza] == [False, True, True, True]
    assert "The stanza is done" in page.text


def test_a_new_rhyme_is_new(client):
    found = [line.end_word for line, _ in draft(client, scheme="abab").context["suggestions"]]
    assert len(found) > 5
    assert not {"lake", "awake"} & set(found)


def test_the_next_stanza_has_new_rhymes(client):
    page = draft(client, "And left it by the lake", "It rained all afternoon", scheme="aa")
    assert [[line.label for line in each] for each in page.context["stanzas"]] == [
        ["a", "a"],
        ["b"],
    ]


def test_ones_own_line_is_text_and_is_judged(client):
    page = draft(client, "<b>And ate it in the sun</b>")
    assert "&lt;b&gt;And ate it" in page.text
    assert "no rhyme" in page.text


def test_the_draft_downloads_without_chosen_phones(client):
    query = {"q": "I shed a tear/T IH1 R/", "then": "For you, my dear", "download": "txt"}
    assert client.get("/next-line", query).text == "I shed a tear\nFor you, my dear\n"


@pytest.mark.parametrize(
    ("later", "scheme", "reason"),
    [(["???"], "", "pronounce"), (["a"] * MAX_LINES, "", "at most"), (["a"], "a!b", "A scheme is")],
)
def test_a_refusal_says_why_and_keeps_the_draft(client, later, scheme, reason):
    page = draft(client, *later, scheme=scheme)
    assert page.status_code == 400
    assert reason in page.context["problem"]
    assert page.text.count('name="then"') == len(later)
    assert "Take back the last line" in page.text
