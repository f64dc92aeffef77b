"""Outlast a restart of the database."""

import time
from collections.abc import Callable
from typing import TypeVar

from django.db import InterfaceError, OperationalError, connection
from psycopg.errors import AdminShutdown

T = TypeVar("T")

PATIENCE_SECONDS = 120
_RETRY_SECONDS = 0.5


def patiently(query: Callable[[], T]) -> T:
    """Try again on a new connection until the database answers. The query must bear repeating."""
    if connection.in_atomic_block:
        return query()  # a transaction does not outlive its connection
    deadline = time.monotonic() + PATIENCE_SECONDS
    while True:
        try:
            return query()
        except (OperationalError, InterfaceError):
            connection.close()
            if time.monotonic() > deadline:
                raise
        time.sleep(_RETRY_SECONDS)


def is_clean_stop(error: BaseException | None) -> bool:
    """Whether it all began with Postgres being told to stop. Rolling back raises more errors."""
    while error and not isinstance(error, AdminShutdown):
        error = error.__context__
    return error is not None
