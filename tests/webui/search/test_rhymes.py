import pytest

from corpus.models import Revision, RhymePair
from tests.small import store_verse

pytestmark = pytest.mark.usefixtures("db")


def results(client, path="/api/rhymes", **query):
    return client.get(path, query).json()["results"]


def test_json_gives_words_kinds_and_scores(client):
    found = results(client, q="Day,", limit=200)
    kinds = {row["word"]: row["kind"] for row in found}
    assert len(kinds) == 200
    assert kinds["yesterday"] == "perfect"
    assert "day" not in kinds
    assert [row["score"] for row in found] == sorted((row["score"] for row in found), reverse=True)


def test_json_takes_phones_a_kind_and_filters(client):
    found = results(client, q="/T AY1 M/", kind="near", syllables=1, spelling="*ine", limit=5)
    assert [(row["kind"], row["word"][-3:]) for row in found] == [("near", "ine")] * 5


def test_json_gives_one_poets_rhymes(client):
    store_verse("It took all day", "To eat the whey", poet="Dairy verses", scheme="aa")
    found = results(client, q="day", poet="dairy", limit=1)
    assert [(row["word"], row["times_rhymed"]) for row in found] == [("whey", 1)]
    assert results(client, q="night", poet="dairy") == []
    assert client.get("/api/rhymes", {"q": "day", "poet": "no such"}).status_code == 400


def test_json_gives_phrases(client):
    assert "know it" in [row["text"] for row in results(client, "/api/phrase-rhymes", q="poet")]


@pytest.mark.parametrize(
    "query",
    [
        {},
        {"q": "???"},
        {"q": "a", "limit": 0},
        {"q": "a", "kind": "eye"},
        {"q": "a", "stress": "!"},
    ],
)
def test_json_refuses_bad_input(client, query):
    response = client.get("/api/rhymes", query)
    assert response.status_code in (400, 422)
    assert response.json()["detail"]


def test_the_ranking_follows_the_corpus(client):
    def times():
        return {row["word"]: row["times_rhymed"] for row in results(client, q="awake")}["lake"]

    assert times() == 1
    RhymePair.objects.filter(first_word="awake").delete()
    Revision.touch("rhymes")
    assert times() == 0


def test_the_page_has_rhymes_by_length_and_the_poets_couplets(client):
    page = client.get("/rhymes", {"q": "lake"})
    perfect, near = page.context["sections"]
    lengths = {
        n: [[r.word for r in sound] for sound in sounds] for n, sounds in perfect.by_syllables
    }
    assert {"break", "brake"} in map(set, lengths[1])
    assert ["mistake"] in lengths[2]
    assert {rhyme.kind for rhyme in near.rhymes} == {"near"}
    assert "To carry down the lake." in page.text


def test_rare_names_wait_behind_more_words(client):
    first = client.get("/rhymes", {"q": "love"}).text
    assert (">foxglove<" in first, ">breedlove<" in first) == (True, False)
    assert "More words" in first
    assert ">breedlove<" in client.get("/rhymes", {"q": "love", "more": "on"}).text


def test_a_word_is_listed_under_the_count_that_its_filter_takes(client):
    [perfect, _] = client.get("/rhymes", {"q": "fire"}).context["sections"]
    listed = {rhyme.word: rhyme.syllables for rhyme in perfect.rhymes}
    for word in ("sire", "dire", "higher", "desire"):
        query = {"q": "fire", "kind": "perfect", "syllables": listed[word], "limit": 200}
        assert word in [row["word"] for row in client.get("/api/rhymes", query).json()["results"]]


def test_a_word_with_no_perfect_rhyme_gets_near_ones_and_phrases(client):
    page = client.get("/rhymes", {"q": "orange"}).text
    assert ">storage<" in page
    assert " hinge<" in page


@pytest.mark.parametrize(
    ("show", "word"),
    [("assonant", "time"), ("consonant", "late"), ("identical", "knight"), ("best", "light")],
)
def test_the_other_views(client, show, word):
    assert f">{word}<" in client.get("/rhymes", {"q": "night", "show": show, "more": "on"}).text


def test_couplets_can_be_narrowed(client):
    def couplets(**query):
        page = client.get("/rhymes", {"q": "lake", "show": "poets", **query})
        return [(each.first.end_word, each.second.end_word) for each in page.context["couplets"]]

    assert couplets(partner="awake", poet="sample") == [("awake", "lake")]
    assert couplets(partner="cake") == []
    assert (
        client.get("/rhymes", {"q": "lake", "show": "poets", "poet": "Nobody"}).status_code == 400
    )


def test_rhymes_can_be_downloaded(client):
    text = client.get("/rhymes", {"q": "night", "show": "identical", "download": "txt"}).text
    assert text.splitlines()[0] == "knight"


def test_the_page_takes_as_many_queries_for_any_word(client, django_assert_max_num_queries):
    client.get("/rhymes", {"q": "day"})
    with django_assert_max_num_queries(4):
        client.get("/rhymes", {"q": "day", "show": "poets"})


@pytest.mark.parametrize("path", ["/rhymes", "/next-line"])
def test_the_pages_only_read(client, path):
    assert client.get(path).status_code == 200
    assert client.post(path).status_code == 405
