import pytest

from corpus.models import Poem
from tests.phonetics.verse.scansion.test_scanner import (
    COMMON_METRE,
    FREE_VERSE,
    PENTAMETERS,
    TROCHEES,
)
from tests.small import store_verse

pytestmark = pytest.mark.django_db

TOO_LONG = "The farmer drives his cattle down the lane again"


def analysis(client, lines):
    body = {"text": "\n".join(lines)}
    return client.post("/api/analyze", body, content_type="application/json").json()


@pytest.mark.parametrize(
    ("lines", "metre"),
    [
        (PENTAMETERS, {"foot": "iambic", "feet": 5}),
        (COMMON_METRE, {"foot": "iambic", "feet": [4, 3]}),
        (FREE_VERSE, None),
    ],
)
def test_the_poem_and_its_stanza_have_a_metre(client, lines, metre):
    found = analysis(client, lines)
    assert found["metre"] == found["stanzas"][0]["metre"] == metre


def test_a_line_has_its_scansion_and_its_fault(client):
    first, *_, last = analysis(client, [*PENTAMETERS, TOO_LONG])["stanzas"][0]["lines"]
    assert (first["scansion"], first["feet"], first["fault"]) == ("-+" * 5, ["-+"] * 5, None)
    assert first["spans"][3:6] == [[11, 16], [17, 18], [18, 21]]
    assert last["fault"] == {"start": 43, "end": 48, "reason": "a foot too many"}


def test_the_page_names_the_metre_and_marks_a_broken_line(client):
    page = client.post("/studio/patterns", {"text": "\n".join([*PENTAMETERS, TOO_LONG])}).text
    assert "Iambic pentameter" in page
    assert page.count("Breaks the metre") == 1
    assert "“again”: a foot too many" in page


def test_every_page_and_excerpt_of_a_stored_poem_names_one_metre(client):
    store_verse(*PENTAMETERS * 20, *TROCHEES, poet="Poet of two metres")
    poem = Poem.objects.latest("pk")
    own = f"/poems/{poem.pk}/patterns"
    for address in (own, f"{own}?page=2", f"/poets/{poem.poet_id}/patterns"):
        assert client.get(address).context["poems"][0][0].metre.name == "iambic pentameter"
    assert "Trochaic tetrameter" in client.get(f"{own}?page=2").text
