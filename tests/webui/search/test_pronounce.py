import pytest

pytestmark = pytest.mark.django_db


def test_json_gives_each_word_with_its_source_and_other_readings(client):
    answer = client.get("/api/pronounce", {"q": "Tear, lov’d bouba /kæt/ 你好"}).json()
    tear, loved, bouba, cat = answer["words"]
    assert tear == {
        "text": "Tear",
        "phones": "T EH1 R",
        "source": "dictionary",
        "alternatives": ["T IH1 R"],
        "ipa": "tɛɹ",
        "syllables": ["T EH1 R"],
        "stress": "1",
        "start": 0,
    }
    assert (loved["text"], loved["phones"], loved["source"]) == ("lov’d", "L AH1 V D", "derived")
    assert (bouba["source"], cat["phones"]) == ("guessed", "K AE1 T")
    assert answer["unspoken"] == ["你好"]


@pytest.mark.parametrize("path", ["/api/pronounce", "/pronounce", "/pronounce.wav"])
def test_refusals_say_why(client, path):
    for query, reason in [("🙂", "Could not pronounce"), ("/K XX/", "XX"), ("a" * 2001, "long")]:
        response = client.get(path, {"q": query})
        assert response.status_code == 400 and reason in response.text
    assert client.post(path).status_code == 405


def test_page_shows_both_alphabets_and_marks_guesses(client):
    page = client.get("/pronounce", {"q": "silver <bouba>"}).text
    assert all(part in page for part in ("ˈsɪlvɚ", "S IH1 L", "V ER0", "4 syllables", "a guess"))
    assert "<bouba>" not in page and "Correct it for everyone" not in page


def test_editing_a_word_gives_an_address_that_repeats_it(client):
    response = client.get("/pronounce", {"q": "a bouba sings", "at": 2, "phones": "ˈbubə"})
    assert response.url == "/pronounce?q=a+bouba%2FB+UW1+B+AH0%2F+sings"


def test_a_bad_edit_keeps_what_was_typed(client):
    page = client.get("/pronounce", {"q": "bouba", "at": 0, "phones": "B OO B"}).text
    assert 'value="B OO B"' in page and "“OO” is not an ARPAbet phone" in page


def test_the_sound_follows_the_chosen_reading(client):
    short, long = (client.get("/pronounce.wav", {"q": q}) for q in ("a", "a/EY1 B IY1 S IY1/"))
    assert short["Content-Type"] == "audio/wav" and short.content.startswith(b"RIFF")
    assert len(long.content) > 2 * len(short.content)
    assert client.get("/pronounce.wav", {"q": "7" * 60 + " " + "7" * 60}).status_code == 400
