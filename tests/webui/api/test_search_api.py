import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from corpus.formats.poems import Poem
from corpus.models import Collection
from corpus.poems.importing import store_poems
from phonetics.phones import stresses
from phonetics.similarity import respelling

pytestmark = pytest.mark.django_db

FERRY = "With seven crates of cabbages"


@pytest.fixture
def ask(client):
    def ask(path, q, field=None, **parameters):
        response = client.get(f"/api/{path}", {"q": q, **parameters})
        assert response.status_code == 200, response.content
        results = response.json()["results"]
        scores = [result["score"] for result in results]
        assert scores == sorted(scores, reverse=True)
        return [result[field] for result in results] if field else results

    return ask


@pytest.fixture
def more_poems():
    lines = ("Eleven plates of sausages", "A shit of a day for the sausages", "x " * 3000)
    poems = [Poem("Second test verses", "Supper", loose_lines=lines)]
    store_poems([("supper.txt", poem) for poem in poems], "More")


def test_words_are_familiar_distinct_and_not_the_query(ask):
    found = ask("words", "Silver!", "word", limit=12)
    assert len(set(found)) == 12
    assert {"civil", "silly"} <= set(found)
    assert not {"silver", "salzer", "felver"} & set(found)


def test_phones_and_invented_words_are_queries(ask):
    assert ask("words", "/K AE1 T/")[0] | {"score": 0} == {
        "word": "cat",
        "phones": "K AE1 T",
        "score": 0,
    }
    assert "giraffe" in ask("words", "jirraf", "word")


def test_the_papers_ranking_and_rare_words_can_be_asked_for(ask):
    assert {"salzer", "felver"} <= set(ask("words", "silver", "word", ranking="paper"))
    assert "cilva" in ask("words", "silver", "word", rare=True)


@pytest.mark.parametrize(
    ("lean", "nearer", "farther"),
    [
        ("start", "silk", "river"),
        ("end", "river", "silk"),
        ("vowels", "singer", "solve"),
        ("consonants", "solve", "singer"),
    ],
)
def test_a_lean_changes_the_order(ask, lean, nearer, farther):
    found = [*ask("words", "silver", "word", lean=lean, limit=50), farther]
    assert found.index(nearer) < found.index(farther)


def test_a_filter_never_starves_the_list(ask):
    def patterns(**filters):
        return [stresses(phones.split()) for phones in ask("words", "cat", "phones", **filters)]

    assert [len(pattern) for pattern in patterns(syllables=6)] == [6] * 20
    assert [pattern[1] != "0" for pattern in patterns(stress="0100")] == [True] * 20
    assert [word[:2] for word in ask("words", "cat", "word", spelling="zo*")] == ["zo"] * 20
    assert len(ask("words", "cat", limit=1000)) == 1000


def test_obscenities_are_hidden_unless_asked_for(ask):
    assert "shit" not in ask("words", "ship", "word", limit=200)
    assert "shit" in ask("words", "ship", "word", offensive=True)
    assert "shit" not in ask("complete", "shi", "word", limit=200)
    assert not any("shit" in text for text in ask("phrases", "wash it", "text", limit=100))
    assert any("shit" in text for text in ask("phrases", "wash it", "text", offensive=True))


@pytest.mark.parametrize(
    ("query", "wanted"),
    [
        ("ice cream", "I scream"),
        ("four candles", "fork handles"),
        ("the sky", "this guy"),
        ("tulips", "two lips"),
    ],
)
def test_phrases_move_the_joins(ask, query, wanted):
    found = ask("phrases", query, "text", limit=10)
    assert wanted in found[:3]
    assert query not in found
    assert all(" " in text for text in found)


@pytest.mark.parametrize("syllables", [3, 4])
def test_phrases_are_narrowed_by_syllables_and_still_fill_the_list(ask, syllables):
    found = ask("phrases", "four candles", "phones", syllables=syllables, limit=20)
    assert [len(stresses(phones.split())) for phones in found] == [syllables] * 20


def test_phrases_are_narrowed_by_stress(ask, client):
    assert "fork handles" in ask("phrases", "four candles", "text", stress="010")
    rising = ask("phrases", "four candles", "text", stress="*01", limit=20)
    assert len(rising) == 20
    assert not any(text.endswith("andles") for text in rising)
    assert ask("phrases", "ice cream", syllables=30) == []
    assert b"passes these filters" in client.get("/phrases?q=ice+cream&syllables=30").content


def test_a_word_with_no_rhyme_gets_phrases(ask):
    assert any(text.endswith(" hinge") for text in ask("phrases", "orange", "text"))
    assert ask("phrases", "/K/") == []


@pytest.mark.parametrize(
    "query", ["whiz heaven grates love cab ages", "seven crates", "nine crates of cabbages"]
)
def test_a_garbled_or_half_remembered_line_is_found(ask, query):
    best = ask("lines", query)[0]
    assert (best["text"], best["poem"]) == (FERRY, "The Ferry")


def test_lines_by_their_ending(ask):
    found = ask("lines", "somebody rowed it round the snake", "text", by="ending", limit=3)
    assert found[0] == "To carry down the lake."


def test_lines_are_narrowed_to_a_collection(ask, client, more_poems):
    more = Collection.objects.get(name="More").pk
    assert set(ask("lines", FERRY, "poem", collection=more)) == {"Supper"}
    assert set(ask("lines", FERRY, "poem", collection="more")) == {"Supper"}
    page = client.get("/lines", {"q": FERRY, "collection": more})
    assert {line.poem for line in page.context["lines"]} == {"Supper"}


def test_lines_are_narrowed_and_obscene_ones_hidden(ask, more_poems):
    def found(query, **filters):
        return ask("lines", query, "text", poet="second test", **filters)

    assert found(FERRY, syllables=8) == ["Eleven plates of sausages"]
    assert [len(found(FERRY)), len(found(FERRY, offensive=True)), len(found("shit"))] == [2, 3, 3]
    assert found(FERRY, by="ending", syllables=99) == []


def test_more_lines_take_no_more_queries(ask):
    counts = []
    for limit in (1, 2, 40):
        with CaptureQueriesContext(connection) as queries:
            assert len(ask("lines", FERRY, limit=limit)) == limit
        counts.append(len(queries))
    assert counts[1] == counts[2]


@pytest.mark.parametrize(
    ("a", "b", "rhyme"),
    [
        ("night", "knight", "identical"),
        ("tear", "near", "perfect"),
        ("tear/T EH1 R/", "hair", "perfect"),
        ("time", "mine", "near"),
        ("cat", "moon", "none"),
    ],
)
def test_comparison(client, a, b, rhyme):
    found = client.get("/api/compare", {"a": a, "b": b}).json()
    assert found["rhyme"] == rhyme
    assert (found["similarity"] == 1) == (found["paper_cosine"] == 1) == (rhyme == "identical")


def test_completion_puts_familiar_words_first(ask):
    assert ask("complete", "Tomo", "word", limit=1) == ["tomorrow"]
    assert ask("complete", "") == ask("complete", "%") == []


@pytest.mark.parametrize(
    "address",
    [
        "words",
        "words?q=",
        "words?q=🙂",
        "words?q=/K QQ T/",
        "words?q=cat&limit=0",
        "words?q=cat&limit=1001",
        "words?q=cat&stress=loud",
        "words?q=cat&lean=middle",
        "phrases?q=" + "banana " * 30,
        "lines?q=cat&poet=nobody at all",
        "lines?q=cat&poet=" + "9" * 30,
        "lines?q=cat&collection=" + "9" * 30,
        "lines?q=cat&collection=999",
        "compare?a=cat",
        "compare?a=cat&b=???",
    ],
)
def test_bad_input_is_refused_with_a_reason(client, address):
    response = client.get(f"/api/{address}")
    assert 400 <= response.status_code < 500
    assert response.json()["detail"]


@pytest.mark.parametrize("query", ["/K/", "a", "mhm", '100% o\'er \\ "x" {y}', "la " * 80])
def test_odd_queries_are_answered(ask, query):
    assert ask("words", query)
    assert ask("lines", query)
    assert ask("lines", query, by="ending")
    assert isinstance(ask("phrases", query), list)


def test_the_longest_list_of_the_longest_phrases_is_picked_from_a_bounded_number(ask, monkeypatch):
    sizes, count = [], respelling._word_counts
    monkeypatch.setattr(
        respelling, "_word_counts", lambda texts: sizes.append(len(texts)) or count(texts)
    )
    found = ask(
        "phrases", "a tin an it in a sit at a ten as is " * 6, "text", limit=1000, stress="*"
    )
    assert len(set(found)) == 1000
    assert sizes[0] <= 400_000 // 144  # phones in all, and in the query
