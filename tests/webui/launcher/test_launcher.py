import socket
import stat

import psycopg
import pytest

from corpus.models import Job
from corpus.working import MAX_ATTEMPTS
from tests.sites import Site, eventually
from webui.launcher.logs import LARGEST_LOG


def test_a_second_up_is_refused(running_site):
    second = running_site.run("up", check=False)
    assert second.returncode == 1
    assert "already running" in second.stderr
    assert running_site.get("/api/status").json()["ready"]


def test_the_servers_are_closed_to_other_users(running_site):
    home = running_site.home
    for path in (home.sockets, home.file("postgres"), home.file("secret-key")):
        assert stat.S_IMODE(path.stat().st_mode) & 0o077 == 0
    assert running_site.sql("SHOW listen_addresses") == [("",)]


def test_a_taken_port_is_named_and_nothing_is_left_running(tmp_path):
    site = Site(tmp_path / ("a long name " * 12))
    with socket.create_server(("127.0.0.1", site.port)):
        result = site.run("up", check=False)
    assert f"Port {site.port} is taken" in result.stderr
    assert not site.processes()
    assert not site.home.sockets.exists()


def test_an_unreachable_database_is_named(tmp_path):
    url = f"postgresql:///verse?host={tmp_path}"
    result = Site(tmp_path, DATABASE_URL=url, REDIS_URL="memory://").run("reindex", check=False)
    assert result.stderr.startswith("Cannot reach the database")


def test_help_and_a_mistyped_command_start_no_server(tmp_path):
    site = Site(tmp_path)
    overview = site.run().stdout
    assert "Run the whole site" in overview
    assert "flush" not in overview
    assert "Did you mean reindex?" in site.run("reindx", check=False).stderr
    assert not any(tmp_path.iterdir())


def test_the_terminal_says_why_there_are_only_samples(running_site):
    assert "`./manage.py chicago` adds the corpus. SOUNDALIKE_FIRST_POEMS" in running_site.output


@pytest.mark.parametrize(
    "arguments",
    [("backup", "FILE"), ("export",), ("invite", "ann"), ("reindex",), ("shell",), ("web",)],
)
def test_a_mistyped_home_is_refused_and_nothing_is_made(tmp_path, arguments):
    (good := tmp_path / "good.backup").write_text("All the work")
    arguments = [good if argument == "FILE" else argument for argument in arguments]
    result = Site(tmp_path / "mistyped").run(*arguments, check=False)
    assert result.returncode == 1
    assert "there is no site there" in result.stderr
    assert list(tmp_path.iterdir()) == [good]
    assert good.read_text() == "All the work"


def test_an_invitation_has_the_port_of_the_running_site(site):
    for port in "", "8399":
        elsewhere = Site(site.home.path, SOUNDALIKE_PORT=port)
        assert elsewhere.run("invite", "ann").stdout.startswith(f"{site.url}/welcome/")


def test_the_terminal_tells_of_each_job_that_is_given_up(site):
    job = Job.objects.create(function="refit", attempts=MAX_ATTEMPTS)
    eventually(lambda: "was given up" in site.output)
    job.refresh_from_db()
    assert site.output.count(f"The job “refit” was given up. {job.error}") == 1


def test_the_database_log_quotes_nothing(site):
    failures = [
        "SELECT 'private'::int",
        "INSERT INTO auth_group (name) VALUES ('private'), ('private')",
        "DO $$ BEGIN EXECUTE 'SELECT 1 / 0 AS private'; END $$",
        "SELECT pg_terminate_backend(pg_backend_pid()), pg_sleep(1) AS private",
    ]
    for statement in failures:
        with pytest.raises(psycopg.Error):
            site.sql(statement)
    log = site.home.read("database.log")
    assert "terminating connection" in log
    assert "private" not in log


def test_the_logs_of_a_running_site_are_rotated(running_site):
    log, older = running_site.home.file("queue.log"), running_site.home.file("queue.log.1")
    older.unlink(missing_ok=True)
    with log.open("a") as file:
        file.write("x" * 2 * LARGEST_LOG + "The end")
    eventually(lambda: older.exists() and older.stat().st_size == LARGEST_LOG)
    assert log.stat().st_size < LARGEST_LOG
    assert stat.S_IMODE(older.stat().st_mode) == 0o600
