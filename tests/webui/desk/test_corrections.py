import pytest

from corpus.models import Correction
from tests.invented import store_invented_poem

CORRECT = "/desk/words/correct"
PATHS = ["/desk/words", "/desk/words/history", CORRECT]
ZORBET = {"word": "zorbet", "phones": "Z AO0 R B EY1"}


@pytest.fixture
def desk(db, client, curator):
    client.force_login(curator)
    return client


def test_only_curators_may_look_or_correct(db, client, reader):
    assert {client.get(path).status_code for path in PATHS} == {302}
    assert client.post(CORRECT, ZORBET).status_code == 302
    client.force_login(reader)
    assert {client.get(path).status_code for path in PATHS} == {403}
    assert client.post(CORRECT, ZORBET).status_code == 403
    assert not Correction.objects.exists()


def test_lists_words_with_their_lines_in_a_few_queries(desk, django_assert_max_num_queries):
    store_invented_poem()
    desk.get("/desk/words")
    with django_assert_max_num_queries(8):
        page = desk.get("/desk/words", {"letters": "ZORB", "page": "x"}).text
    assert "2 uses" in page and "&lt;b&gt;bold" in page and "griefs" not in page
    assert "griefs" in desk.get("/desk/words", {"source": "derived", "letters": "grief"}).text


def test_the_history_shows_each_change_and_who_made_it(desk):
    desk.post(CORRECT, ZORBET)
    page = desk.post(CORRECT, {"word": "zorbet", "withdraw": ""}, follow=True).text
    assert "withdrawn" in page and "Restore" in page and "A worker is updating" in page
    history = desk.get("/desk/words/history").text
    assert "Z AO0 R B EY1" in history and "<td>curator</td>" in history


@pytest.mark.parametrize(("headers", "status"), [({}, 400), ({"HX-Request": "true"}, 200)])
def test_a_refusal_keeps_what_was_typed(desk, headers, status):
    response = desk.post(CORRECT, {"word": "zorbet", "phones": "Z OR"}, headers=headers)
    assert response.status_code == status
    assert 'value="Z OR"' in response.text and "not an ARPAbet phone" in response.text


def test_refuses_what_is_not_one_word(desk):
    assert desk.get(CORRECT, {"q": "two words"}).status_code == 400
    assert desk.post(CORRECT, {"word": "a\0b", "phones": "EY1"}).status_code == 400
    assert desk.post(CORRECT, {"phones": "EY1"}).status_code == 400
    assert desk.delete(CORRECT).status_code == 405


def test_returns_only_to_a_page_of_this_site(desk):
    assert desk.post(CORRECT, {**ZORBET, "next": "/poets"}).url == "/poets"
    assert desk.post(CORRECT, {**ZORBET, "next": "//example.com"}).url == f"{CORRECT}?q=zorbet"
