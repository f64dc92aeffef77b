import socket
import stat

from tests.sites import Site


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
    assert not (tmp_path / "postgres").exists()


def test_the_terminal_says_why_there_are_only_samples(running_site):
    assert "`./manage.py chicago` adds the corpus. SOUNDALIKE_FIRST_POEMS" in running_site.output
