"""Remember results in a bounded amount of memory, however long the words that users send."""

from collections.abc import Callable, Sized
from functools import cache, wraps
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])

# A rough reckoning of a result and its arguments, on the high side.
_BYTES_AN_ENTRY = 400
_BYTES_AN_ITEM = 40  # a phone or a letter of an argument


def remember(megabytes: float, bytes_an_entry: int = _BYTES_AN_ENTRY) -> Callable[[F], F]:
    """For a quick function of words and sounds. When its memory is full, it starts afresh.

    A cache that evicts by size is written in Python, and a hit would cost as much as the call.
    """

    def decorate(function: F) -> F:
        filled = 0

        @cache
        @wraps(function)
        def remembered(*arguments: Sized) -> Any:
            nonlocal filled
            size = bytes_an_entry + _BYTES_AN_ITEM * sum(map(len, arguments))
            filled += size
            if filled > megabytes * 1e6:
                remembered.cache_clear()
                filled = size
            return function(*arguments)

        return cast(F, remembered)

    return decorate
