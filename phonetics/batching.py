from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")


def batches(
    items: Iterable[T], size: int, size_of: Callable[[T], int] = lambda item: 1
) -> Iterator[list[T]]:
    """A batch ends with the item that fills it.

    >>> list(batches(["ode", "elegy", "lay"], 6, len))
    [['ode', 'elegy'], ['lay']]
    """
    batch, filled = [], 0
    for item in items:
        batch.append(item)
        if (filled := filled + size_of(item)) >= size:
            yield batch
            batch, filled = [], 0
    if batch:
        yield batch
