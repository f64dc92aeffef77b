"""Stops and restarts in the middle of an import, which a lock holds there."""

import signal
import subprocess
from contextlib import contextmanager, suppress

import psycopg
import pytest

from corpus.working import MAX_ATTEMPTS
from tests.faults.checks import mid_batch, status
from tests.sites import eventually

pytestmark = pytest.mark.slow

PIPES = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
LAST_IMPORT = "FROM corpus_job WHERE function = 'import_files' ORDER BY id DESC LIMIT 1"
BLOCKED = "SELECT FROM pg_stat_activity WHERE wait_event = 'PgSleep'"


@pytest.fixture
def poem(tmp_path, request):
    (path := tmp_path / "poem.txt").write_text(f"a marmoset is juggling plums\n{request.node.name}")
    return path


@contextmanager
def imports_held(site):
    """An import stops at its first poem until the block ends, however often the site restarts."""
    site.sql(
        """CREATE TABLE held AS SELECT true AS still;
        CREATE FUNCTION hold() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
            WHILE (SELECT still FROM held) LOOP PERFORM pg_sleep(0.2); END LOOP; RETURN NULL;
        END $$;
        CREATE TRIGGER hold BEFORE INSERT ON corpus_poem EXECUTE FUNCTION hold()"""
    )
    try:
        yield
    finally:
        site.sql("UPDATE held SET still = false")
        site.sql("DROP FUNCTION hold CASCADE; DROP TABLE held")


def is_held(site):
    with suppress(psycopg.OperationalError):
        return site.sql(BLOCKED)
    return False


def is_published(site, poem):
    return bool(site.sql(f"SELECT FROM corpus_line WHERE text = '{poem.read_text().split()[-1]}'"))


def test_clean_stops_do_not_discard_an_import(victim, poem):
    with imports_held(victim):
        command = victim.spawn("import", poem, **PIPES)
        for _ in range(MAX_ATTEMPTS):
            eventually(lambda: is_held(victim))
            assert victim.stop() == 0
            victim.start()
        eventually(lambda: is_held(victim))
    assert "added 1 poem (2 lines)" in command.communicate(timeout=60)[0]
    assert victim.sql(f"SELECT status, attempts {LAST_IMPORT}") == [("done", 1)]


@pytest.mark.parametrize(
    ("how", "attempts"), [(signal.SIGINT, 1), (signal.SIGKILL, 2)], ids=["stopped", "killed"]
)
def test_the_command_outlasts_a_restart_of_postgres(victim, poem, how, attempts):
    with imports_held(victim):
        command = victim.spawn("import", poem, **PIPES)
        eventually(lambda: is_held(victim))
        database = victim.service("database")
        database.send_signal(how)
        eventually(lambda: not database.is_running())
        eventually(lambda: is_held(victim))
    out, errors = command.communicate(timeout=60)
    assert (command.returncode, errors) == (0, "")
    assert "added 1 poem (2 lines)" in out and is_published(victim, poem)
    assert victim.sql(f"SELECT attempts {LAST_IMPORT}") == [(attempts,)]


def test_ctrl_c_cancels_an_import(victim, poem):
    with imports_held(victim):
        command = victim.spawn("import", poem, **PIPES)
        eventually(lambda: is_held(victim))
        command.send_signal(signal.SIGINT)
        errors = command.communicate(timeout=60)[1]
    assert (command.returncode, errors) == (
        130,
        "The import was cancelled, and nothing was changed.\n",
    )
    eventually(lambda: not victim.sql("SELECT FROM pg_locks WHERE locktype = 'advisory'"))
    assert victim.sql(f"SELECT status {LAST_IMPORT}") == [("cancelled",)]
    assert not is_published(victim, poem)


def test_ctrl_c_says_that_a_build_goes_on(victim):
    with mid_batch(victim) as version:
        command = victim.spawn("reindex", **PIPES)
        assert "Embedding" in command.stdout.readline()
        command.send_signal(signal.SIGINT)
        assert "The build goes on without this command" in command.communicate(timeout=60)[1]
    eventually(lambda: status(victim).get("index") == version)


def test_a_worker_prunes_as_it_starts(victim):
    victim.sql("INSERT INTO django_session VALUES ('expired', '', '2001-01-01')")
    victim.service("worker").terminate()
    eventually(lambda: not victim.sql("SELECT FROM django_session WHERE session_key = 'expired'"))
    assert victim.get("/api/status").json()["ready"]
