import pytest

from corpus.models import Collection, Line
from phonetics.phones import stresses
from phonetics.rhyme.kinds import rhyme_between
from tests.small import store_verse

pytestmark = pytest.mark.django_db


@pytest.fixture
def walk(client):
    return lambda **query: client.get("/api/walk", query).json()["lines"]


def texts(lines):
    return [line["text"] for line in lines]


@pytest.mark.parametrize("space", ["ear", "paper"])
def test_a_long_walk_never_repeats_or_stops_early(walk, space):
    assert len(set(texts(walk(seed=1, steps=300, space=space)))) == 300


def test_a_seed_repeats_a_walk(walk):
    assert walk(seed=1, chance=0.5) == walk(seed=1, chance=0.5) != walk(seed=2, chance=0.5)


def test_a_walk_runs_from_its_start_to_its_goal_and_names_its_sources(walk):
    first, last = Line.objects.with_sources().earliest("pk"), Line.objects.latest("pk")
    lines = walk(q=first.text.upper(), toward=last.text, steps=6)
    assert (len(lines), lines[-1]["text"]) == (6, last.text)
    source = {"text": first.text, "poet": str(first.poem.poet), "poem": str(first.poem)}
    assert lines[0].items() >= source.items()


def test_a_walk_is_held_to_a_collection(walk, client):
    lines = {"A kettle on the hob", "A biscuit in a tin", "A teapot on a tray"}
    store_verse(*sorted(lines), poet="Kitchen verses", collection="Tea")
    tea = Collection.objects.get(name="Tea").pk
    assert set(texts(walk(seed=1, collection=tea))) == lines
    assert set(texts(walk(seed=1, poet="kitchen"))) == lines
    page = client.get("/studio/walk", {"seed": 1, "collection": tea})
    assert {visit.text for visit in page.context["visits"]} == lines


def test_a_walk_is_held_to_a_poet_and_a_syllable_count(walk):
    line = Line.objects.with_sources().filter(syllables=10).earliest("pk")
    found = walk(seed=1, steps=8, poet=line.poem.poet.name, syllables=10)
    stored = Line.objects.filter(pk__in=[each["line_id"] for each in found])
    assert list(stored.values_list("poem__poet", "syllables")) == [(line.poem.poet_id, 10)] * 8


@pytest.mark.parametrize("through", ["lines", "words"])
def test_a_walk_is_held_to_a_scheme(walk, pronouncer, through):
    lines = walk(q="the light", steps=8, scheme="abab", through=through)
    ends = [pronouncer.read(text).end for text in texts(lines)]
    assert {rhyme_between(ends[at - 2], ends[at]) for at in (2, 3, 6, 7)} == {"perfect"}
    assert "perfect" not in {rhyme_between(ends[at - 1], ends[at]) for at in range(1, 8)}
    assert len({end.key for end in ends}) == 8
    assert not any(line["misses_rhyme"] for line in lines)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("-a-a", "abcb"), ("aa-a", "aaba"), ("a-b-a-b", "abab"), ("abab-cdcd", "ababcdcd")],
)
def test_walks_and_drafts_read_a_scheme_alike(client, walk, typed, meant):
    assert walk(seed=1, scheme=typed) == walk(seed=1, scheme=meant)
    drafts = [
        client.get("/next-line", {"q": "the sea", "then": ["a day"] * 8, "scheme": scheme})
        for scheme in (typed, meant)
    ]
    labels = [[[line.label for line in each] for each in d.context["stanzas"]] for d in drafts]
    assert labels[0] == labels[1]
    assert "".join(labels[0][0]) == meant


def test_a_rhyme_opens_only_on_a_line_that_enough_others_answer(walk):
    ends = ["cat", "hat", "orange", "moon", "noon", "tune"]
    firsts = ["Behold a", "Somebody's old", "Peel me an", "Under the", "Long past", "Whistle that"]
    store_verse(*map(" ".join, zip(firsts, ends, strict=True)), collection="Few")
    lines = walk(q="Peel me an orange", steps=4, scheme="abbb", collection="Few")
    assert {text.split()[-1] for text in texts(lines[1:])} == {"moon", "noon", "tune"}


def test_a_walk_through_words_can_start_at_an_invented_one(walk, dictionary):
    found = texts(walk(q="snorfle", toward="river", through="words", syllables=2, steps=10))
    assert (found[0], found[-1], len(set(found))) == ("snorfle", "river", 10)
    assert {len(stresses(dictionary[word][0])) for word in found[1:]} == {2}


@pytest.mark.parametrize(
    "query",
    [
        "steps=0",
        "steps=501",
        "steps=201&scheme=aa",
        "chance=nan",
        "seed=x",
        "q=🙂",
        "poet=Nobody",
        "syllables=39",
        "syllables=39&through=words",
        "collection=sample&through=words",
        "scheme=a!b",
        "scheme=" + "-" * 21,
        "q=moon&toward=moon",
        "space=nose",
    ],
)
def test_a_bad_walk_is_refused(client, query):
    refused = client.get(f"/api/walk?seed=1&{query}")
    assert refused.status_code in (400, 422)
    assert refused.json()["detail"]
    assert client.get(f"/studio/walk?seed=1&{query}").status_code == 400


def test_the_page_puts_a_seed_in_its_address(client):
    assert client.get("/studio/walk?steps=3").url.startswith("/studio/walk?steps=3&seed=")


def test_the_page_says_when_nothing_is_left(client):
    response = client.get("/studio/walk", {"seed": 1, "steps": 500, "syllables": 6})
    assert "nothing is left to visit" in response.text


def test_a_walk_can_be_saved(client, walk):
    saved = client.get("/studio/walk", {"seed": 3, "download": "txt"})
    assert saved.text.splitlines() == texts(walk(seed=3))


CLEAN = {"A kettle on the hob", "A biscuit in a tin", "A teapot on a tray"}
FOUL = ["A kettle full of shit", "A fucked-up biscuit tin", "The whore's old tray"]


@pytest.mark.parametrize("seed", range(6))
def test_a_walk_hides_the_lines_that_searches_hide(walk, client, seed):
    store_verse(*sorted(CLEAN), *FOUL, collection="Tea")
    query = {"seed": seed, "collection": Collection.objects.get(name="Tea").pk}
    assert set(texts(walk(**query))) == CLEAN
    assert set(texts(walk(**query, scheme="aa", chance=1))) == CLEAN
    assert set(client.get("/studio/walk", query | {"download": "txt"}).text.splitlines()) == CLEAN


def test_a_walk_starts_at_an_offensive_line_only_if_its_word_was_typed(walk):
    store_verse(*sorted(CLEAN), *FOUL, collection="Tea")
    assert set(texts(walk(q="a kettle full of ship", collection="Tea"))) == CLEAN
    assert set(texts(walk(q=FOUL[0], collection="Tea"))) == {*CLEAN, FOUL[0]}


def test_a_walk_among_only_offensive_lines_is_refused(client):
    store_verse(*FOUL, collection="Tea")
    assert "No line fits" in client.get("/api/walk?collection=Tea").json()["detail"]
