"""The real web server, with one process, so that every request meets the same queues."""

import socket
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack, contextmanager, suppress
from itertools import islice

import httpx
import psycopg
import pytest

from tests.needs import missing
from tests.sites import Site, eventually
from webui.serving import application

# It reads corpus_rhymepair, as no other request here does, so a lock on that table holds it up.
HEAVY = "/rhymes?show=poets&q=" + "the+" * 40 + "day"
HELD_UP = "SELECT FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND query LIKE '%''day''%'"


@contextmanager
def web_server(running_site, host, url_host):
    site = Site(
        running_site.home.path, SOUNDALIKE_PROCESSES="1", SOUNDALIKE_RATE_LIMIT="9999/second"
    )
    site.url = f"http://{url_host}:{site.port}"

    def answers():
        assert process.poll() is None
        with suppress(httpx.TransportError):
            return site.get("/").status_code == 200

    with site.spawn("web", "--host", host) as process:
        try:
            eventually(answers)
            yield site
        finally:
            process.terminate()


@pytest.fixture(scope="module")
def server(running_site):
    with web_server(running_site, "127.0.0.1", "127.0.0.1") as site:
        yield site


@contextmanager
def heavy_requests_held_up(site):
    with psycopg.connect(site.database_url) as holder:
        holder.execute("LOCK corpus_rhymepair")
        yield


def get(site, address, visitor):
    with httpx.Client(transport=httpx.HTTPTransport(local_address=visitor, verify=False)) as client:
        return client.get(site.url + address, timeout=60)


@pytest.mark.parametrize("other", ["127.0.0.2", "127.0.0.3"])
def test_heavy_requests_wait_or_are_refused_and_the_rest_are_answered(server, other):
    admitted = application.HEAVY_RUNNING + application.HEAVY_WAITING // 2
    with ThreadPoolExecutor(admitted + 3) as pool:
        with heavy_requests_held_up(server):
            flood = [pool.submit(get, server, HEAVY, "127.0.0.2") for _ in range(admitted + 3)]
            for refused in islice(as_completed(flood), 3):
                assert (refused.result().status_code, refused.result().headers["Retry-After"]) == (
                    429,
                    "5",
                )
            for address in ("/", "/health", "/words?q=moon", "/static/soundalike/site.css"):
                assert get(server, address, other).status_code == 200
        assert sorted(each.result().status_code for each in flood) == [200] * admitted + [429] * 3


def test_a_burst_of_searches_is_queued_on_a_few_connections(server):
    count = "SELECT count(*) FROM pg_stat_activity WHERE backend_type = 'client backend'"
    [(before,)] = server.sql(count)
    with ThreadPoolExecutor(40) as pool:
        answers = pool.map(lambda n: get(server, f"/api/words?q={n}", "127.0.0.2"), range(80))
        assert [answer.status_code for answer in answers] == [200] * 80
    assert server.sql(count)[0][0] - before <= application.LIGHT_RUNNING + application.HEAVY_RUNNING


def test_no_work_is_begun_for_a_client_that_has_left(server):
    with ThreadPoolExecutor(1) as pool:
        with heavy_requests_held_up(server):
            first = pool.submit(server.get, HEAVY)
            eventually(lambda: server.sql(HELD_UP))
            with socket.create_connection(("127.0.0.1", server.port), timeout=20) as client:
                client.sendall(f"GET {HEAVY} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
                client.shutdown(socket.SHUT_WR)  # to the server, the same as hanging up
                assert client.recv(12) == b"HTTP/1.1 429"
        assert first.result().status_code == 200


def test_clients_that_do_not_hang_up_keep_nobody_out(server):
    with ExitStack() as lingering:
        for _ in range(30):  # gunicorn alone would wait for each in turn, past the time-out
            client = socket.create_connection(("127.0.0.1", server.port), timeout=30)
            lingering.enter_context(client).sendall(b"GET /api/status HTTP/1.0\r\n\r\n")
        assert httpx.get(f"{server.url}/health", timeout=30).status_code == 200


def test_a_connection_that_postgres_has_ended_is_replaced(server):
    assert server.get("/api/words", q="moon").status_code == 200
    assert server.sql(
        """SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity
        WHERE query LIKE '%FROM words_%' AND pid <> pg_backend_pid()"""
    )
    assert server.get("/api/words", q="moon").status_code == 200


def test_a_posted_text_reaches_its_view(server):
    answer = httpx.post(f"{server.url}/api/analyze", json={"text": "the day\nthe way\n\n" * 200})
    assert [stanza["scheme"] for stanza in answer.json()["stanzas"]] == [["a", "a"]] * 200


def test_listens_on_an_ipv6_address(running_site):
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        missing("needs IPv6")
    with web_server(running_site, "::", "[::1]") as site:
        assert site.get("/api/words", q="moon", limit=1).json()["results"]
