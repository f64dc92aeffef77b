"""A queue in which visitors take turns, so that none can keep the others waiting."""

import threading
import time
from collections import Counter, deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_SECONDS_BETWEEN_LOOKS = 0.25  # at whether a waiting client is still there


class NoTurn(Exception):
    """The queue is full, the wait was too long, or the client has left."""


class Lane:
    """So many requests run at once, and so many wait.

    A visitor may take a place of either sort only while holding fewer than are left. So one
    visitor gets at most half of them, and there is room for a newcomer until the very last.
    """

    def __init__(self, running: int, waiting: int, patience: float) -> None:
        self.most_running, self.most_waiting, self.patience = running, waiting, patience
        self._lock = threading.Lock()
        self._running: Counter[str] = Counter()
        self._waiting: dict[str, deque[threading.Event]] = {}  # the next visitor first

    @property
    def waiting(self) -> int:
        with self._lock:
            return sum(map(len, self._waiting.values()))

    @contextmanager
    def turn(self, visitor: str, has_left: Callable[[], bool]) -> Iterator[None]:
        called = self._join(visitor)
        try:
            deadline = time.monotonic() + self.patience
            while not called.wait(_SECONDS_BETWEEN_LOOKS):
                if has_left() or time.monotonic() > deadline:
                    raise NoTurn
            if has_left():
                raise NoTurn
            yield
        finally:
            self._leave(visitor, called)

    def _join(self, visitor: str) -> threading.Event:
        called = threading.Event()
        with self._lock:
            free = self.most_waiting - sum(map(len, self._waiting.values()))
            if len(self._waiting.get(visitor, ())) >= free:
                raise NoTurn
            self._waiting.setdefault(visitor, deque()).append(called)
            self._call_next()
        return called

    def _leave(self, visitor: str, called: threading.Event) -> None:
        with self._lock:
            if called.is_set():
                self._running -= Counter([visitor])
                if visitor in self._waiting:  # to the back, behind those who came meanwhile
                    self._waiting[visitor] = self._waiting.pop(visitor)
            else:
                self._waiting[visitor].remove(called)
                if not self._waiting[visitor]:
                    del self._waiting[visitor]
            self._call_next()

    def _call_next(self) -> None:
        """One request has come or gone, so a single round finds all that may start."""
        for visitor in list(self._waiting):
            if self._running[visitor] < self.most_running - self._running.total():
                requests = self._waiting.pop(visitor)
                requests.popleft().set()
                self._running[visitor] += 1
                if requests:
                    self._waiting[visitor] = requests
