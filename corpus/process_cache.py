"""Keep heavy things in the process's memory, for all its threads."""

import threading
from collections.abc import Callable, Hashable
from typing import Any, ParamSpec, TypeVar

from cachetools import LRUCache, TTLCache, cached

P = ParamSpec("P")
T = TypeVar("T")

# Longer than a request takes, and enough for those that began before the last change or two.
_LINGER_SECONDS = 60
_MOST_LINGERING = 2


class _Results(LRUCache[Hashable, Any]):
    """What is pushed out lingers a while, for the requests that began before a change.

    Otherwise they and the newer ones would rebuild their data in turn, each evicting the other's.
    """

    def __init__(self, room: int, size_of: Callable[[Any], int] | None) -> None:
        super().__init__(room, size_of)
        self._lingering = TTLCache[Hashable, Any](
            _MOST_LINGERING * room, _LINGER_SECONDS, getsizeof=size_of
        )

    def __getitem__(self, key: Hashable) -> Any:
        self._lingering.expire()
        return super().__getitem__(key)

    def __missing__(self, key: Hashable) -> Any:
        self[key] = result = self._lingering.pop(key)
        return result

    def popitem(self) -> tuple[Hashable, Any]:
        key, result = super().popitem()
        self._lingering[key] = result
        return key, result


def keep(
    results: int, size_of: Callable[[Any], int] | None = None
) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """Remember the last results of a slow function: so many, or so much by `size_of`.

    Threads that want the same result wait for one call. No other thread waits for it.
    """

    def decorate(build: Callable[P, T]) -> Callable[P, T]:
        return cached(_Results(results, size_of), condition=threading.Condition())(build)

    return decorate


def keep_latest(build: Callable[P, T]) -> Callable[P, T]:
    return keep(1)(build)
