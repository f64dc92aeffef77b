"""A site behind nginx with TLS, set up as the manual shows."""

import re
import ssl
from contextlib import contextmanager

import httpx
import lxml.html
import pytest

from tests.faults.conftest import small_site
from tests.needs import system_program
from tests.separate_servers import listening, make_certificate
from tests.sites import ROOT, free_port

pytestmark = pytest.mark.slow

PASSWORD = "a-long-walk-through-verse"
LIMIT = 40


@contextmanager
def nginx(folder, port, site_port):
    certificate, _ = make_certificate(folder)
    server = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/server.md").read_text(), re.DOTALL)[1]
    server = server.replace("listen 443", f"listen 127.0.0.1:{port}")
    server = server.replace(":8000", f":{site_port}").replace("/etc/ssl/verse", str(folder))
    scratch = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    paths = "".join(f"{name}_temp_path {folder}/{name};" for name in scratch)
    (settings := folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/nginx.pid; events {{}}\n"
        f"http {{ access_log off; {paths}\n{server}}}"
    )
    with listening([system_program("nginx"), "-e", "stderr", "-c", settings], port):
        yield certificate


@pytest.fixture(scope="module")
def proxied(tmp_path_factory, dictionary_file):
    """The site, and a function that opens a browser at one of this machine's addresses."""
    folder, port = tmp_path_factory.mktemp("nginx"), free_port()
    url = f"https://127.0.0.1:{port}"
    environment = {
        "SOUNDALIKE_URL": url,
        "SOUNDALIKE_PROCESSES": "1",
        "SOUNDALIKE_RATE_LIMIT": f"{LIMIT}/hour",
    }
    with (
        small_site(folder / "home", dictionary_file, **environment) as site,
        nginx(folder, port, site.port) as certificate,
    ):
        trust = ssl.create_default_context(cafile=certificate)

        def browser_at(address):
            transport = httpx.HTTPTransport(verify=trust, local_address=address)
            options = {"headers": {"Origin": url}, "follow_redirects": True, "timeout": 60}
            return httpx.Client(base_url=url, transport=transport, **options)

        yield site.start().wait_until_ready(), browser_at


def submit(browser, page, **typed):
    hidden = lxml.html.fromstring(page.text).xpath("//main//form")[0].xpath(".//*[@type='hidden']")
    fields = {field.name: field.value for field in hidden}
    return browser.post(str(page.url), data=fields | typed)


def test_a_curator_signs_in_and_decides_a_stanza(proxied):
    site, browser_at = proxied
    link = site.run("invite", "ann").stdout.strip()
    with browser_at("127.0.0.3") as first:
        chosen = submit(first, first.get(link), new_password1=PASSWORD, new_password2=PASSWORD)
        assert "Your password is saved" in chosen.text
    with browser_at("127.0.0.4") as browser:
        page = submit(browser, browser.get("/import"), username="ann", password=PASSWORD)
        assert (page.url.scheme, page.url.path) == ("https", "/import")
        assert page.headers["Strict-Transport-Security"] == "max-age=31536000"
        assert {cookie.secure for cookie in browser.cookies.jar} == {True}

        [(stanza,)] = site.sql("SELECT min(id) FROM corpus_stanza WHERE scheme = '{a,b,a,b}'")
        screen = lxml.html.fromstring(browser.get(f"/desk/stanzas/{stanza}").text)
        fields = dict(screen.get_element_by_id("decision").form_values())
        answer = browser.post(f"/desk/stanzas/{stanza}", data=fields | {"choice": "a b c b"})
        assert answer.status_code == 200
    assert site.sql(f"SELECT scheme FROM corpus_stanza WHERE id = {stanza}") == [(list("abcb"),)]


def test_the_rate_limit_falls_on_the_visitor_and_not_on_the_proxy(proxied):
    _, browser_at = proxied
    with browser_at("127.0.0.2") as eager, browser_at("127.0.0.5") as other:
        statuses = [eager.get("/api/status").status_code for _ in range(LIMIT + 1)]
        assert (statuses[0], statuses[-1]) == (200, 429)
        claimed = eager.get("/api/status", headers={"X-Forwarded-For": "127.0.0.1"})
        assert claimed.status_code == 429
        assert other.get("/api/status").status_code == 200
