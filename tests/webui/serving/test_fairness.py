import pytest
from axes.models import AccessAttempt
from django.contrib.auth.models import AnonymousUser
from django.http import HttpResponse

from webui.serving import fairness
from webui.serving.costs import is_heavy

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


def test_a_heavy_request_is_charged_when_it_starts_and_settled_when_it_ends(rf, settings):
    settings.RATE_LIMIT = "10/minute"
    answers = []

    def ask(address):
        request = rf.get(address, REMOTE_ADDR="192.0.2.1")
        request.user = AnonymousUser()
        return limit(request)

    def view(request):
        if "limit" in request.GET:
            answers.append(ask("/api/words?q=meanwhile"))
        return HttpResponse()

    limit = fairness.RateLimit(view)
    assert ask("/api/phrases?q=a&limit=1000").status_code == 200
    assert answers[0].status_code == 429
    assert 0 < int(answers[0]["Retry-After"]) <= 60
    assert [ask("/api/words?q=later").status_code for _ in range(10)] == [200] * 9 + [429]


def test_the_limit_starts_afresh_in_its_next_period(rf, settings):
    settings.RATE_LIMIT = "1/hour"
    limit, request = (
        fairness.RateLimit(lambda _: HttpResponse()),
        rf.get("/api/", REMOTE_ADDR="::2"),
    )
    request.user = AnonymousUser()
    assert [limit(request).status_code for _ in range(2)] == [200, 429]
    limit.windows["::/64"].ends -= 3600
    assert limit(request).status_code == 200


def test_the_limit_remembers_only_so_many_visitors(rf, monkeypatch):
    monkeypatch.setattr(fairness, "MOST_VISITORS", 3)
    limit = fairness.RateLimit(lambda _: HttpResponse())
    for host in range(10):
        limit(rf.get("/", REMOTE_ADDR=f"192.0.2.{host}"))
    assert sorted(limit.windows) == ["192.0.2.7", "192.0.2.8", "192.0.2.9"]


def test_the_addresses_of_one_ipv6_network_share_a_limit(client, settings):
    settings.RATE_LIMIT = "3/hour"
    assert codes(client, 3, REMOTE_ADDR="2001:db8::1") == [200] * 3
    assert codes(client, 1, REMOTE_ADDR="2001:db8::2") == [429]
    assert codes(client, 1, REMOTE_ADDR="2001:db8:1::1") == [200]


FORWARDED = {
    "203.0.113.9:51234": "203.0.113.9",
    "[2001:db8::1]:443": "2001:db8::1",
    "2001:DB8:0::1": "2001:db8::1",
    "fe80::1%eth0": "fe80::1",
    "::ffff:203.0.113.9": "203.0.113.9",
    "junk, 203.0.113.9": "203.0.113.9",
    "unknown": fairness.UNKNOWN,
    "[": fairness.UNKNOWN,
    "9" * 5000: fairness.UNKNOWN,
}


@pytest.mark.parametrize("header", FORWARDED, ids=lambda header: header[:20])
def test_any_forwarded_address_can_sign_in_and_is_counted(client, settings, reader, header):
    settings.PROXIES = 1
    reader.set_password("a long password")
    reader.save()
    for password, status in (("wrong", 200), ("a long password", 302)):
        given = {"username": reader.username, "password": password}
        assert client.post("/sign-in", given, HTTP_X_FORWARDED_FOR=header).status_code == status
    assert AccessAttempt.objects.get().ip_address == FORWARDED[header]


def test_a_forwarded_port_does_not_renew_the_limit(client, settings):
    settings.RATE_LIMIT, settings.PROXIES = "3/hour", 1
    found = [codes(client, 1, HTTP_X_FORWARDED_FOR=f"203.0.113.9:{port}") for port in range(4)]
    assert found == [[200], [200], [200], [429]]


@pytest.mark.parametrize(
    ("address", "expected"),
    [
        ("/", False),
        ("/health", False),
        ("/?q=four+candles", False),
        ("/lines?q=Of+man's+first+disobedience,+and+the+fruit", False),
        ("/studio/walk?seed=1&scheme=abab", False),
        ("/datamuse/words?rel_rhy=love", False),
        ("/?q=Of+man's+first+disobedience,+and+the+fruit", True),
        ("/phrases?q=777777", True),
        ("/phrases?q=wwwwww", True),
        ("/api/phrases?q=ice+cream&stress=*", True),
        ("/api/words?q=cat&limit=1000.0", True),
        ("/api/walk?steps=100", True),
        ("/next-line?q=day" + "&then=the+moon+upon+the+sea" * 20, True),
        ("/datamuse/words?rel_rhy=love&sl=dove", True),
        ("/poets/1/patterns", True),
    ],
)
def test_a_request_is_known_to_be_heavy_before_it_runs(rf, address, expected):
    assert is_heavy(rf.get(address)) == expected


def test_a_long_poem_is_heavy_but_nothing_that_a_curator_posts(rf):
    assert not is_heavy(rf.post("/studio/patterns", {"text": "word " * 100}))
    assert is_heavy(rf.post("/studio/patterns", {"text": "word " * 1000}))
    assert not is_heavy(rf.post("/import", {"text": "word " * 1000}))
