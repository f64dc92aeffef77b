"""Tell of long work as it goes."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

Say = Callable[[str], None]
Item = TypeVar("Item")


def with_progress(name: str, items: Iterable[Item], total: int, say: Say) -> Iterator[Item]:
    """Pass the items on, with a word at each tenth of the way."""
    for done, item in enumerate(items, 1):
        if 10 * done // total > 10 * (done - 1) // total:
            say(f"{name}: {done:,} of {total:,}")
        yield item
