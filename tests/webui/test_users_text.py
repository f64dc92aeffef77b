"""Users' text stays text on every page, and no query is a server error."""

import pytest

from corpus.models import Line
from tests.small import store_verse

pytestmark = pytest.mark.usefixtures("db")

MARKUP = "=1+1 <xss onload=x> '); DROP TABLE corpus_line; -- %s {{7}} moon"
ASKED = """
    /words /rhymes /phrases /lines /next-line /pronounce /pronounce.wav /compare /studio/arithmetic
    /studio/walk /studio/map /studio/blend /studio/average /poets /desk /desk/words /api/words
    /api/rhymes /api/phrases /api/lines /api/next-line /api/pronounce /api/compare /api/walk
    /api/arithmetic /datamuse/words /datamuse/sug"""


@pytest.mark.parametrize(
    "text", ["", " ", "???", "🙂 你好", "/Q/", "la " * 1500, "9" * 80, MARKUP], ids=range(8)
)
def test_any_query_gets_an_answer_or_a_reason(client, admin, text):
    client.force_login(admin)
    for path in ASKED.split():
        answer = client.get(
            path, dict.fromkeys(("q", "a", "b", "s", "sl", "name"), text), follow=True
        )
        assert answer.status_code in (200, 400, 422), path
        if "html" in answer["Content-Type"]:
            assert "<xss" not in answer.text, path


def test_a_poem_full_of_markup_is_shown_as_text(client, admin):
    store_verse(MARKUP, "and soon", poet=MARKUP, collection=MARKUP, scheme="aa")
    client.force_login(admin)
    line = Line.objects.get(text=MARKUP)
    poem = line.poem
    paths = f"""
        /poets /poets/{poem.poet_id} /poets/{poem.poet_id}/patterns /poems/{poem.pk}
        /poems/{poem.pk}/patterns /collections /collections/{poem.collection_id}
        /collections/{poem.collection_id}/remove /desk /desk/stanzas/{line.stanza_id}
        /desk/poems/{poem.pk} /desk/dashboard /desk/words /lines?q=drop+table+moon
        /rhymes?q=soon /studio/walk?poet={poem.poet_id}&seed=1"""
    for path in paths.split():
        page = client.get(path, follow=True)
        assert page.status_code == 200, path
        assert "<xss" not in page.text, path
    assert "&lt;xss" in client.get("/lines?q=drop+table+moon").text
