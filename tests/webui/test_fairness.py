import pytest

from webui import fairness

pytestmark = pytest.mark.usefixtures("db")


@pytest.fixture(autouse=True)
def however_slow_the_machine(monkeypatch):
    monkeypatch.setattr(fairness, "SECONDS_A_REQUEST", 1000)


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
    monkeypatch.setattr(fairness, "SECONDS_A_REQUEST", 1e-9)
    assert codes(client, 2, REMOTE_ADDR="192.0.2.1") == [200, 429]


def test_behind_a_proxy_the_address_that_it_saw_is_limited(client, settings):
    settings.RATE_LIMIT, settings.PROXIES = "3/hour", 1
    assert codes(client, HTTP_X_FORWARDED_FOR="127.0.0.1, 192.0.2.1")[-1] == 429
    assert codes(client, 1, HTTP_X_FORWARDED_FOR="192.0.2.2") == [200]
