import threading
import weakref
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from corpus import process_cache
from corpus.index import shortlists
from corpus.index.nearest import nearest_lines, nearest_words
from corpus.index.scopes import EVERYWHERE, Scope, _select
from corpus.index.tables import execute
from corpus.models import Revision
from corpus.process_cache import keep, keep_latest
from corpus.search.line_candidates import lines_with_words
from corpus.search.rhyming import rhymer
from corpus.snapshot import take_snapshot

STUCK = 60  # seconds after which a thread is taken to wait for ever
VECTOR = np.full(128, 128**-0.5, np.float32)


def test_a_hit_does_not_wait_for_a_miss_and_equal_misses_share_one_call():
    started, finish, calls = threading.Event(), threading.Event(), []

    @keep_latest
    def build(name):
        calls.append(name)
        if name == "slow":
            started.set()
            finish.wait()
        return [name]

    hit = build("quick")
    with ThreadPoolExecutor(3) as pool:
        misses = [pool.submit(build, "slow") for _ in range(2)]
        try:
            assert started.wait(STUCK)
            assert pool.submit(build, "quick").result(STUCK) is hit
        finally:
            finish.set()
    assert misses[0].result() is misses[1].result()
    assert calls == ["quick", "slow"]


def test_an_old_and_a_new_request_do_not_evict_each_other():
    calls = []
    build = keep_latest(lambda revision: calls.append(revision))
    for revision in (1, 2, 1, 2, 3, 1, 2, 3):
        build(revision)
    assert calls == [1, 2, 3]


def test_what_was_pushed_out_is_freed_after_a_while(monkeypatch):
    monkeypatch.setattr(process_cache, "_LINGER_SECONDS", 0)
    build = keep_latest(lambda revision: {revision})
    old, new = weakref.ref(build(1)), weakref.ref(build(2))
    build(2)
    assert (old(), new()) == (None, {2})


def test_results_can_be_kept_by_size():
    build = keep(10, len)(lambda size: np.zeros(size))
    kept = [weakref.ref(build(size)) for size in (6, 7, 8, 9, 10)]
    assert [len(result()) for result in kept if result() is not None] == [8, 9, 10]


def test_a_snapshot_sees_one_state_however_many_changes_follow(db):
    old = take_snapshot()
    seen = old.pronouncer, old.lexicon, rhymer(old)
    for _ in range(4):
        Revision.touch("corrections")
        assert take_snapshot().pronouncer is not seen[0]
    assert (old.pronouncer, old.lexicon, rhymer(old)) == seen


def test_scopes_are_kept_by_their_size_and_never_by_their_end_words(db):
    snapshot, kept = take_snapshot(), shortlists._kept_scanners
    kept.cache_clear()
    found = nearest_lines(snapshot, "ear", VECTOR, 1000, Scope(syllables=6))
    assert kept.cache.currsize == shortlists._EMPTY_SCANNERS + len(found)
    nearest_lines(snapshot, "ear", VECTOR, 1, Scope(end_words=frozenset(["day"])))
    queries = _select.cache_info().currsize
    rhymed = Scope(end_words=frozenset(["sea", "light"]))
    found = nearest_lines(snapshot, "ear", VECTOR, 99, rhymed)
    assert {line.id for line in found} == {line.pk for line in rhymed.lines()} != set()
    assert (len(kept.cache), _select.cache_info().currsize) == (1, queries)


def test_a_search_leaves_the_settings_of_an_enclosing_transaction_alone(db):
    snapshot = take_snapshot()
    assert lines_with_words(snapshot.lexicon, ["the", "moon"], EVERYWHERE)
    assert nearest_words(snapshot, VECTOR, 5)
    names = ("enable_seqscan", "enable_sort", "hnsw.iterative_scan")
    assert [execute(f"SHOW {name}") for name in names] == [[("on",)], [("on",)], [("off",)]]
