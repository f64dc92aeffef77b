"""Hold a build in the middle of a batch, and check a site after a fault."""

import subprocess
from contextlib import contextmanager, suppress

import httpx
import psycopg

from tests.sites import eventually

QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
BUILDING = "SELECT id FROM corpus_indexversion WHERE status = 'building'"
BLOCKED = "SELECT FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND query LIKE 'COPY lines%'"


@contextmanager
def mid_batch(site):
    """Start a reindex whose batch of lines is stuck until the block ends. Yields the version."""
    url = site.home.database_url
    with suppress(psycopg.OperationalError), psycopg.connect(url) as holder:
        with psycopg.connect(url) as gate:
            gate.execute("LOCK corpus_line")  # until the version's own table is there to lock
            command = site.spawn("reindex", **QUIET)
            [(version,)] = eventually(lambda: site.sql(BUILDING))
            holder.execute(f"LOCK lines_{version}")
        eventually(lambda: site.sql(BLOCKED))
        yield version
    command.terminate()
    command.wait()


def in_a_shell(site, code):
    return site.run("shell", "--no-imports", "--command", code).stdout


def review_a_stanza(site):
    site.sql(
        """INSERT INTO corpus_review (stanza_id, curator_id, created, action, note, undone)
        SELECT (SELECT min(id) FROM corpus_stanza), min(id), now(), 'note', 'Worth a look', false
        FROM auth_user"""
    )


def status(site):
    with suppress(httpx.TransportError):
        return site.get("/api/status").json()
    return {}


def assert_whole(site, version):
    """Within a minute the version is active, with one vector for each sound, and all is well."""
    eventually(lambda: status(site).get("index") == version)
    sounds = site.sql("SELECT DISTINCT sound_key FROM corpus_line WHERE sound_key IS NOT NULL")
    vectors = site.sql(f"SELECT key FROM lines_{version}")
    assert len(vectors) == len(set(vectors))
    assert set(sounds) <= set(vectors)
    eventually(lambda: site.get("/health").status_code == 200)
    assert site.get("/api/lines", q="the moon").json()["results"]
    assert site.get("/api/words", q="moon").json()["results"]
