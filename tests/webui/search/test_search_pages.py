import pytest
from lxml import html

from corpus.models import Poet

pytestmark = pytest.mark.django_db

PAGES = ["/", "/words", "/phrases", "/lines"]


def page(client, path, status=200, **parameters):
    response = client.get(path, parameters)
    assert response.status_code == status
    return html.fromstring(response.content.decode())


def follow(client, link):
    return html.fromstring(client.get("/words" + link.get("href")).content.decode())


def test_homophones_share_a_row(client):
    rows = page(client, "/words", q="night").xpath("//ol/li/span")
    words = [[link.text for link in row.xpath(".//a")] for row in rows]
    assert any({"right", "write", "rite"} <= set(row) for row in words)
    flat = [word for row in words for word in row]
    assert len(flat) == len(set(flat))
    assert "night" not in flat


def test_another_reading_can_be_chosen(client):
    first = page(client, "/words", q="tear", syllables=1)
    second = follow(client, first.xpath("//p[contains(@class, 'readings')]//a")[0])
    assert second.xpath("//input[@name='q']/@value") == ["tear/T IH1 R/"]
    assert second.xpath("//input[@name='syllables']/@value") == ["1"]
    assert "tier" in second.xpath("//ol//a/text()")[:3]


def test_a_guess_and_what_was_left_out_are_marked(client):
    text = page(client, "/words", q="bouba 🙂").text_content()
    assert "a guess" in text
    assert "Could not pronounce “🙂”" in text


def test_the_papers_ranking_stands_beside_ours(client):
    ours, papers = page(client, "/words", q="silver", paper="on").xpath("//ol")
    assert "salzer" in papers.text_content()
    assert "salzer" not in ours.text_content()


def test_a_link_by_a_poets_id_shows_the_name(client):
    poet = Poet.objects.first()
    found = page(client, "/lines", q="the lake", poet=poet.pk)
    assert found.xpath("//input[@name='poet']/@value") == [poet.name]
    assert found.xpath("//ol/li//cite")


def test_a_comparison_labels_each_word_and_column(client):
    found = page(client, "/compare", a="orange", b="door hinge")
    assert found.xpath("//span[@class='word']/text()") == ["door", "orange", "hinge"]
    assert found.xpath("//ol/li/@class") == ["gap", "same", "same", "gap", "like", "same", "same"]


@pytest.mark.parametrize(
    ("path", "parameters", "reason"),
    [
        *((path, {"q": "???"}, "Could not pronounce") for path in PAGES),
        ("/words", {"q": "cat", "syllables": "many"}, "Syllables"),
        ("/words", {"q": "cat", "stress": "loud"}, "stress pattern"),
        ("/lines", {"q": "cat", "poet": "nobody"}, "No poet"),
        ("/lines", {"q": "cat", "collection": "9" * 30}, "Collection"),
        ("/compare", {"a": "cat", "b": "la " * 100}, "too long"),
    ],
)
def test_a_problem_is_shown_beside_the_form(client, path, parameters, reason):
    found = page(client, path, 400, **parameters)
    assert reason in found.get_element_by_id("results").text_content()
    assert client.get(path, parameters, headers={"HX-Request": "true"}).status_code == 200


@pytest.mark.parametrize("path", [*PAGES, "/compare"])
def test_pages_start_empty_keep_text_as_text_and_take_no_post(client, path):
    assert page(client, path).xpath("//form//input")
    markup = '"><marquee>cat</marquee>'
    assert not page(client, path, q=markup, b=markup).xpath("//marquee")
    assert client.post(path).status_code == 405
