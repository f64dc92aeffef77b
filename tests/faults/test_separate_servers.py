"""The commands of docker-compose.yml, on servers of their own over TCP."""

import pytest

from tests.faults.checks import assert_whole, status
from tests.separate_servers import separate_servers
from tests.sites import Site, eventually

pytestmark = pytest.mark.slow


def test_two_workers_that_share_no_folder_build_one_index(tmp_path):
    with separate_servers(tmp_path / "servers") as environment:
        web, *workers = (
            Site(tmp_path / name, SOUNDALIKE_PROCESSES="1", **environment) for name in "abc"
        )
        assert "Sign in as admin" in web.run("prepare").stdout
        processes = [web.spawn("web"), *(worker.spawn("worker") for worker in workers)]
        try:
            eventually(lambda: status(web).get("ready"), 300)
            web.run("reindex")
            assert_whole(web, 2)
            used = web.sql("SELECT DISTINCT worker FROM corpus_job WHERE function LIKE '%embed%'")
            assert len(used) == 2
            assert [path.name for path in tmp_path.iterdir()] == ["servers"]
        finally:
            for process in processes:
                process.terminate()
                process.wait()
