import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle

import psutil
import pytest
import redis

from phonetics.phones import pack
from tests.faults.checks import assert_whole, in_a_shell, mid_batch, review_a_stanza, status
from tests.sites import eventually

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def no_review_is_lost(victim):
    review_a_stanza(victim)
    before = victim.sql("SELECT * FROM corpus_review ORDER BY id")
    yield
    assert victim.sql("SELECT * FROM corpus_review ORDER BY id") == before


def batch_of(site, version):
    """The process that holds the batch of lines, and how often it has been tried."""
    [(worker, attempts)] = site.sql(
        "SELECT worker, attempts FROM corpus_job "
        f"WHERE version_id = {version} AND function LIKE '%embed_lines'"
    )
    return int(worker.rpartition(":")[2]), attempts


def test_a_worker_process_killed_mid_batch(victim):
    with mid_batch(victim) as version:
        psutil.Process(batch_of(victim, version)[0]).kill()
    assert_whole(victim, version)
    assert batch_of(victim, version)[1] == 2


def test_the_whole_worker_killed_mid_batch(victim):
    with mid_batch(victim) as version:
        worker = victim.service("worker")
        for process in (*worker.children(), worker):
            process.kill()
    assert_whole(victim, version)


def test_a_batch_that_kills_every_worker_fails_the_build_with_a_reason(victim):
    active = status(victim)["index"]
    with mid_batch(victim) as version:
        for attempt in (1, 2, 3):
            eventually(lambda attempt=attempt: batch_of(victim, version)[1] == attempt)
            psutil.Process(batch_of(victim, version)[0]).kill()
        failure = (
            f"SELECT error FROM corpus_indexversion WHERE id = {version} AND status = 'failed'"
        )
        assert "stopped 3 times" in eventually(lambda: victim.sql(failure))[0][0]
    assert_whole(victim, active)


def test_redis_stopped_mid_build(victim):
    with mid_batch(victim) as version:
        victim.process.send_signal(signal.SIGSTOP)  # or it would bring Redis back at once
        try:
            victim.service("queue").kill()
            assert victim.get("/api/words", q="moon").json()["results"]
            assert victim.get("/api/lines", q="moon").json()["results"]
            health = victim.get("/health").json()
            assert health == {"database": True, "queue": False, "worker": False, "index": True}
            in_a_shell(
                victim,
                "from corpus.jobs import enqueue; "
                "from corpus.pronouncing.line_sounds import repronounce_all; "
                "enqueue(repronounce_all)",
            )
        finally:
            victim.process.send_signal(signal.SIGCONT)
    assert_whole(victim, version)
    eventually(lambda: not victim.sql("SELECT FROM corpus_job WHERE status = 'queued'"))


def test_redis_emptied_mid_build(victim):
    with mid_batch(victim) as version:
        redis.Redis(unix_socket_path=str(victim.home.sockets / "redis.sock")).flushall()
    assert_whole(victim, version)


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL], ids=["stopped", "killed"])
def test_postgres_restarted_mid_build(victim, how):
    with mid_batch(victim) as version:
        victim.process.send_signal(signal.SIGSTOP)
        try:
            victim.service("database").send_signal(how)
            eventually(lambda: victim.get("/api/words", q="moon").status_code == 503)
            assert not victim.get("/health").json()["database"]
        finally:
            victim.process.send_signal(signal.SIGCONT)
    assert_whole(victim, version)


def test_up_killed_mid_build(victim):
    with mid_batch(victim) as version:
        victim.stop(signal.SIGKILL)
        leftovers = victim.processes()
        victim.start()
        eventually(lambda: not set(leftovers) & set(victim.processes()))
    assert_whole(victim, version)


def test_messages_delivered_many_times(victim):
    with mid_batch(victim) as version:
        in_a_shell(
            victim, "from corpus.tasks import run_jobs; [run_jobs.delay() for _ in range(20)]"
        )
    assert_whole(victim, version)
    attempts = victim.sql(f"SELECT DISTINCT attempts FROM corpus_job WHERE version_id = {version}")
    assert attempts == [(1,)]


def test_two_reindexes_at_once_build_one_version(victim):
    with mid_batch(victim) as version:
        second = victim.spawn("reindex", stdout=subprocess.PIPE, text=True)
        assert "Embedding" in second.stdout.readline()
    assert f"Version {version} is active" in second.communicate()[0]
    assert_whole(victim, version)


def test_an_import_during_a_build_and_another_before_a_rollback(victim, tmp_path):
    def bring(line):
        (tmp_path / "poem.txt").write_text(f"{line}\nand nobody knows why\n")
        victim.run("import", tmp_path / "poem.txt")

    def finds(line):
        return victim.get("/api/lines", q=line).json()["results"][0]["text"] == line

    old = status(victim)["index"]
    with ThreadPoolExecutor() as pool, mid_batch(victim) as version:
        pool.submit(bring, "a marmoset is juggling plums")
        eventually(lambda: finds("a marmoset is juggling plums"))
    assert_whole(victim, version)
    assert finds("a marmoset is juggling plums")
    bring("the lighthouse keeps a spare umbrella")
    in_a_shell(victim, f"from corpus.index.versions import roll_back; roll_back({old})")
    assert_whole(victim, old)
    assert finds("the lighthouse keeps a spare umbrella")


def test_a_correction_during_a_build_and_another_before_a_rollback(victim):
    def correct(word, phones):
        in_a_shell(
            victim,
            "from django.contrib.auth.models import User\n"
            "from corpus.pronouncing.corrections import correct\n"
            f"correct(User.objects.first(), {word!r}, {phones!r})",
        )
        eventually(lambda: hears(word, phones))

    def hears(word, phones):
        """Whether the word's lines have its new sound, and the active version the word's vector."""
        sound = pack(tuple(phones.split()))
        lines = victim.sql(f"SELECT sound FROM corpus_line WHERE '{word}' = ANY(words)")
        words = victim.sql(f"SELECT sound FROM words_{status(victim)['index']}")
        return lines and all(sound in line for (line,) in lines) and words.count((sound,)) == 1

    old = status(victim)["index"]
    with mid_batch(victim) as version:
        correct("moon", "ZH OY1 ZH OY0 ZH OY0 ZH OY0")
    assert_whole(victim, version)
    assert hears("moon", "ZH OY1 ZH OY0 ZH OY0 ZH OY0")
    correct("ferry", "CH AW1 CH AW0 CH AW0 CH AW0")
    in_a_shell(victim, f"from corpus.index.versions import roll_back; roll_back({old})")
    assert_whole(victim, old)
    assert hears("ferry", "CH AW1 CH AW0 CH AW0 CH AW0")


def test_every_search_is_answered_during_two_reindexes(victim):
    searches = cycle(["/api/words", "/api/lines", "/api/rhymes", "/api/walk"])
    answers = []
    for _ in range(2):  # the second drops the tables of the version before the first
        command = victim.spawn("reindex", stdout=subprocess.DEVNULL)
        while command.poll() is None:
            answers.append(victim.get(next(searches), q="the night"))
        assert command.returncode == 0
    assert len(answers) > 20
    assert {answer.status_code for answer in answers} == {200}
    assert all(answer.json().get("results") or answer.json()["lines"] for answer in answers)
