import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from corpus.formats.poems import Poem, Stanza
from corpus.models import Line
from corpus.poems.importing import store_poems
from tests.small import store_verse

pytestmark = pytest.mark.usefixtures("db")


def test_a_line_opens_its_poem_at_that_line_in_a_whole_stanza(client):
    stanzas = tuple(Stanza(tuple(f"Line {s} {i}" for i in "abc"), tuple("aba")) for s in range(150))
    store_poems([("long.txt", Poem("A test", "Long", stanzas))], "Tests")
    line = Line.objects.get(text="Line 133 b")
    address = client.get(f"/line/{line.pk}").url
    assert address == f"/poems/{line.poem_id}?page=2#line-401"
    with CaptureQueriesContext(connection) as queries:
        page = client.get(address).text
    assert '<li id="line-401"><span class="label">b</span>' in page
    assert "Line 133 a" in page
    assert "Line 132 c" not in page
    assert len(queries) < 6


def test_markup_stays_text(client):
    store_verse("<script>alert(1)</script> rain", poet="<b>Bold</b>")
    poem = Line.objects.latest("pk").poem
    for address in ("/poets", f"/poets/{poem.poet_id}", f"/poems/{poem.pk}"):
        page = client.get(address).text
        assert "&lt;b&gt;Bold" in page
        assert "<b>Bold" not in page
        assert "<script>alert" not in page


@pytest.mark.parametrize("address", ["/poets/0", "/poems/99999999999999999999999", "/line/0"])
def test_what_is_not_there_is_a_404(client, address):
    assert client.get(address).status_code == 404
