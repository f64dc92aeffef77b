import pytest

from corpus.models import IndexVersion
from tests.sites import Site

pytestmark = pytest.mark.usefixtures("db")


def test_pages_may_load_from_this_site_alone(client):
    assert client.get("/poets")["Content-Security-Policy"].startswith("default-src 'self';")


def test_programs_are_refused_in_json_and_people_on_a_page(client):
    assert "NUL" in client.get("/api/status?q=%00").json()["detail"]
    assert "nothing at this address" in client.get("/api/nothing").json()["detail"]
    page = client.get("/poets?name=a%00")
    assert (page.status_code, page["Content-Type"]) == (400, "text/html; charset=utf-8")


def test_before_the_first_index_a_search_says_to_wait(client):
    IndexVersion.objects.update(status="retired")
    assert client.get("/api/status").json() == {
        "ready": False,
        "index": None,
        "words": 0,
        "lines": 0,
    }
    assert "not ready" in client.get("/api/words?q=cat").json()["detail"]
    page = client.get("/words?q=cat")
    assert (page.status_code, page["Refresh"]) == (503, "2")


def test_the_https_settings_pass_djangos_checks(tmp_path):
    site = Site(tmp_path, SOUNDALIKE_URL="https://verse.example.org")
    assert "no issues" in site.run("check", "--deploy", "--fail-level", "WARNING").stdout
