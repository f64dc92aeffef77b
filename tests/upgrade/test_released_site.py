from contextlib import contextmanager

import httpx
import pytest

from tests.faults.checks import in_a_shell
from tests.sites import Site, eventually
from tests.upgrade.conftest import work_in

pytestmark = pytest.mark.slow

USES_ITS_OWN_DETECTOR = """
from corpus.reviewing.site_detector import current_model
from phonetics.schemes.model import shipped_model
print(current_model() is not shipped_model())
"""


@contextmanager
def running(site):
    try:
        site.start().wait_until_ready()
        eventually(
            lambda: not site.sql("SELECT FROM corpus_job WHERE status IN ('queued', 'running')"),
            seconds=180,
        )
        yield site
    finally:
        site.stop()


def post(browser, address, **fields):
    fields["csrfmiddlewaretoken"] = browser.cookies["csrftoken"]
    return browser.post(address, data=fields).raise_for_status()


def assert_opens_whole(site, released):
    for table, rows in work_in(site).items():
        assert rows[: len(released.work[table])] == released.work[table], table
    assert site.sql("SELECT function, error FROM corpus_job WHERE status = 'failed'") == []
    assert in_a_shell(site, USES_ITS_OWN_DETECTOR) == "True\n"
    fixed = "The ferry leaves at half past six,"
    assert site.get("/api/lines", q=fixed).json()["results"][0]["text"] == fixed


def assert_an_old_review_can_be_reverted(site):
    [(review, stanza)] = site.sql("SELECT id, stanza_id FROM corpus_review WHERE note ~ 'upgrade'")
    state = f"SELECT scheme, status FROM corpus_stanza WHERE id = {stanza}"
    assert site.sql(state) == [(list("aabb"), "approved")]
    with httpx.Client(base_url=site.url, follow_redirects=True, timeout=60) as browser:
        browser.get("/sign-in")
        post(browser, "/sign-in", username="bob", password="a long password")
        assert "Worth a look" in browser.get("/desk/history").text
        post(browser, f"/desk/reviews/{review}/revert")
    assert site.sql(state) == [(list("abab"), "unreviewed")]


def test_a_released_home_opens_whole(released):
    with running(Site(released.home)) as site:
        assert_opens_whole(site, released)
        queued = "A marmoset is juggling plums"
        assert site.get("/api/lines", q=queued).json()["results"][0]["text"] == queued
        assert_an_old_review_can_be_reverted(site)


def test_a_released_backup_opens_whole(released, tmp_path):
    Site(tmp_path / "home").run("restore", released.backup)
    with running(Site(tmp_path / "home")) as site:
        assert_opens_whole(site, released)
        assert_an_old_review_can_be_reverted(site)
