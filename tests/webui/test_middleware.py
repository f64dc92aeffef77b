import pytest

from corpus.models import IndexVersion
from tests.sites import Site
from webui import middleware

pytestmark = pytest.mark.usefixtures("db")


@pytest.fixture(autouse=True)
def however_slow_the_machine(monkeypatch):
    monkeypatch.setattr(middleware, "SECONDS_A_REQUEST", 1000)


def codes(client, count=4, **request):
    return [client.get("/api/status", **request).status_code for _ in range(count)]


def test_strangers_are_rate_limited_but_not_loopback_or_members(client, settings, reader):
    settings.RATE_LIMIT = "3/hour"
    assert codes(client) == [200] * 4
    assert codes(client, REMOTE_ADDR="192.0.2.1") == [200, 200, 200, 429]
    forged = {"REMOTE_ADDR": "192.0.2.1", "HTTP_X_FORWARDED_FOR": "127.0.0.1"}
    assert "Too many" in client.get("/api/status", **forged).json()["detail"]
    client.force_login(reader)
    assert codes(client, REMOTE_ADDR="192.0.2.1") == [200] * 4


def test_a_costly_request_counts_as_many(client, monkeypatch):
    monkeypatch.setattr(middleware, "SECONDS_A_REQUEST", 1e-9)
    assert codes(client, 2, REMOTE_ADDR="192.0.2.1") == [200, 429]


def test_behind_a_proxy_the_address_that_it_saw_is_limited(client, settings):
    settings.RATE_LIMIT, settings.PROXIES = "3/hour", 1
    assert codes(client, HTTP_X_FORWARDED_FOR="127.0.0.1, 192.0.2.1")[-1] == 429
    assert codes(client, 1, HTTP_X_FORWARDED_FOR="192.0.2.2") == [200]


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
