import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from tests.sites import eventually
from webui.serving.turns import Lane, NoTurn


def never():
    return False


class Queue:
    """Requests that wait in a lane, each in its thread, and note when they run."""

    def __init__(self, pool, lane):
        self.pool, self.lane, self.served = pool, lane, []

    def join(self, visitor, has_left=never):
        def ask():
            with self.lane.turn(visitor, has_left):
                self.served.append(visitor)

        before = self.lane.waiting
        request = self.pool.submit(ask)
        eventually(lambda: self.lane.waiting > before or request.done())
        return request


@pytest.fixture
def queue():
    with ThreadPoolExecutor(10) as pool:
        yield Queue(pool, Lane(running=1, waiting=8, patience=60))


def test_visitors_take_turns(queue):
    with queue.lane.turn("a", never):
        requests = [queue.join(visitor) for visitor in "aaabbc"]
    assert [request.result() for request in requests] == [None] * 6
    assert "".join(queue.served) == "bcabaa"


def test_one_visitor_gets_half_the_places_and_a_newcomer_still_finds_one(queue):
    with queue.lane.turn("a", never):
        requests = [queue.join(visitor) for visitor in "aaaaabbbc"]
    refused = [isinstance(request.exception(), NoTurn) for request in requests]
    assert [place for place, is_refused in enumerate(refused) if is_refused] == [4, 7]


def test_one_visitor_runs_in_at_most_half_the_threads(queue):
    queue.lane.most_running = 6
    with ExitStack() as running:
        for _ in range(3):
            running.enter_context(queue.lane.turn("a", never))
        fourth = queue.join("a")
        queue.join("b").result()
        assert queue.served == ["b"]
    fourth.result()
    assert queue.served == ["b", "a"]


def test_whoever_leaves_gives_up_the_place(queue):
    left = threading.Event()
    with queue.lane.turn("a", never):
        request = queue.join("b", left.is_set)
        left.set()
        assert isinstance(request.exception(), NoTurn)
    assert (queue.served, queue.lane.waiting) == ([], 0)


def test_nobody_waits_for_ever(queue):
    queue.lane.patience = 0
    with queue.lane.turn("a", never):
        assert isinstance(queue.join("b").exception(), NoTurn)


def test_a_failure_frees_the_turn(queue):
    with pytest.raises(ZeroDivisionError), queue.lane.turn("a", never):
        raise ZeroDivisionError
    queue.join("b").result()
    assert queue.served == ["b"]
