"""The launcher, on machines and in folders that are not like ours."""

import json
import resource
import shutil
import signal
import stat
import subprocess
from dataclasses import replace
from types import SimpleNamespace

import psutil
import psycopg
import pytest

from webui.launcher import services
from webui.launcher.home import Home
from webui.launcher.launch_error import LaunchError
from webui.launcher.supervisor import Service, Supervisor

SLEEPER = Service("worker", ["sleep", "60"])
GIGABYTE = 2**30


@pytest.fixture
def home(tmp_path):
    (home := Home(tmp_path)).make()
    services.make_socket_folder(home)
    yield home
    shutil.rmtree(home.sockets)


@pytest.fixture
def step_clock(monkeypatch):
    """Linux then reports another time of boot."""
    booted = psutil.boot_time()
    return lambda by: monkeypatch.setattr("psutil._pslinux.boot_time", lambda: booted + by)


@pytest.fixture
def sleeper():
    with subprocess.Popen(SLEEPER.command, start_new_session=True) as process:
        yield process
        process.kill()


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


@pytest.mark.parametrize("seconds", [3, -3, 3600])
def test_a_stepped_clock_keeps_nothing_from_stopping(home, step_clock, seconds):
    with Supervisor(home) as supervisor:
        supervisor.start(SLEEPER)
        step_clock(seconds)
    assert supervisor.children["worker"].process.poll() == -signal.SIGTERM


def test_what_a_killed_launch_left_is_cleared_away_after_a_step(home, step_clock):
    (killed := Supervisor(home)).start(SLEEPER)
    step_clock(3600)
    with Supervisor(home):
        assert killed.children["worker"].process.poll() == -signal.SIGTERM


def test_what_the_first_release_left_is_cleared_away(home, sleeper, step_clock):
    entry = [sleeper.pid, psutil.Process(sleeper.pid).create_time(), signal.SIGTERM, 2]
    home.file("processes.json").write_text(json.dumps({"worker": entry}))
    step_clock(3)
    with Supervisor(home):
        assert sleeper.poll() == -signal.SIGTERM


@pytest.mark.parametrize("birth", ["another-boot 100", 1000.0])
def test_a_stranger_with_a_recorded_id_is_left_alone(home, sleeper, birth):
    entry = [sleeper.pid, birth, signal.SIGTERM, 2]
    home.file("processes.json").write_text(json.dumps({"worker": entry}))
    with Supervisor(home):
        assert sleeper.poll() is None


def test_the_servers_start_in_two_gigabytes_and_a_missing_locale(home, monkeypatch):
    monkeypatch.setenv("LANG", "xx_GB.UTF-8")
    monkeypatch.delenv("LC_ALL", raising=False)
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(total=2 * GIGABYTE))

    def limit_memory():
        resource.setrlimit(resource.RLIMIT_AS, (2 * GIGABYTE, 2 * GIGABYTE))

    database = services.postgres(home)
    limited = database.process_options | {"preexec_fn": limit_memory}
    with Supervisor(home) as supervisor:
        supervisor.start(replace(database, process_options=limited), services.redis(home))
        with psycopg.connect(home.database_url) as connection:
            assert connection.execute("SHOW shared_buffers").fetchone() == ("512MB",)
        assert not supervisor.has_died("queue")


@pytest.mark.parametrize(("other", "folder_mode"), [("up.log", 0o700), ("thesis.tex", 0o755)])
def test_a_home_is_closed_unless_it_holds_other_things(tmp_path, other, folder_mode):
    tmp_path.chmod(0o755)
    for name in other, "site.log":
        (tmp_path / name).touch()
        (tmp_path / name).chmod(0o644)
    Home(tmp_path).make()
    assert (mode(tmp_path), mode(tmp_path / other)) == (folder_mode, 0o644)
    assert mode(tmp_path / "site.log") == mode(tmp_path / "secret-key") == 0o600


def test_someone_elses_folder_named_postgres_is_not_taken_over(home):
    (folder := home.file("postgres")).mkdir()
    owner = folder.stat().st_uid
    with pytest.raises(LaunchError, match="is no database"):
        services.postgres(home)
    assert folder.stat().st_uid == owner
