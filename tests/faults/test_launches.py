import os
import signal
import subprocess
import time
from contextlib import suppress

import psycopg
import pytest

from tests.faults.checks import QUIET, assert_whole, review_a_stanza, status
from tests.sites import Site, eventually

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_stops_everything(new_site, tmp_path, how):
    site = new_site(tmp_path).start().wait_until_ready()
    assert site.stop(how) == 0
    eventually(lambda: not site.processes(), 5)


def test_the_first_up_killed_at_each_stage(tmp_path):
    site = Site(tmp_path)
    stages = [
        lambda: (tmp_path / "postgres.new/base").exists(),
        lambda: (tmp_path / "queue.log").exists() and not time.sleep(2),
        lambda: "Building the index" in site.output,
    ]
    try:
        for reached in stages:
            site.start()
            eventually(reached)
            site.stop(signal.SIGKILL)
        site.start().wait_until_ready()
        assert_whole(site, 1)
        assert site.sql("SELECT count(*) FROM auth_user") == [(1,)]
    finally:
        site.stop()
    eventually(lambda: not site.processes(), 5)


def test_commands_share_servers_and_the_last_one_out_stops_them(new_site, tmp_path):
    site = new_site(tmp_path)
    nap = (
        "import time; from corpus.status import status; print(flush=True); time.sleep({}); status()"
    )
    first = site.spawn("shell", "--no-imports", "-c", nap.format(3), stdout=subprocess.PIPE)
    first.stdout.readline()
    second = site.spawn("shell", "--no-imports", "-c", nap.format(6), **QUIET)
    assert (second.wait(), first.wait()) == (0, 0)
    eventually(lambda: not site.processes(), 5)


@pytest.fixture
def small_disk(tmp_path):
    mount = ["mount", "-t", "tmpfs", "-o", "size=600m", "tmpfs", tmp_path]
    if os.geteuid() or subprocess.run(mount).returncode:
        pytest.skip("needs the right to mount a small file system")
    yield tmp_path
    subprocess.run(["umount", "--lazy", tmp_path], check=True)


@pytest.mark.parametrize("log_is_full", [False, True], ids=["tables", "write-ahead log"])
def test_a_full_disk(small_disk, new_site, log_is_full):
    site = new_site(small_disk / "home").start().wait_until_ready()
    review_a_stanza(site)
    active = status(site)["index"]
    filler = small_disk / "filler"
    subprocess.run(["dd", "if=/dev/zero", f"of={filler}", "bs=4k"], **QUIET)
    if log_is_full:
        with suppress(psycopg.Error):
            for _ in range(200):
                site.sql("SELECT pg_logical_emit_message(true, 'x', repeat('x', 1000000))")
        eventually(lambda: status(site).get("ready"))
    else:
        assert "space" in site.run("reindex", check=False).stderr
    assert_whole(site, active)
    assert site.sql("SELECT count(*) FROM corpus_review") == [(1,)]
    filler.unlink()
    site.run("reindex")
    assert status(site)["index"] > active
