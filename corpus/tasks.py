"""What Celery calls."""

import multiprocessing
from contextlib import closing
from typing import Any

from celery import shared_task
from celery.signals import worker_shutting_down
from django.db import connection

from corpus import pruning, working

_stopping = multiprocessing.Event()  # shared with the processes that the worker forks


@shared_task  # type: ignore[untyped-decorator]
def run_jobs() -> None:
    working.run_waiting(until=_stopping.is_set)


@shared_task  # type: ignore[untyped-decorator]
def prune() -> None:
    pruning.prune()


@worker_shutting_down.connect  # type: ignore[untyped-decorator]
def hand_jobs_back(**signal: Any) -> None:
    """Called in the worker's main process, which is free to answer while the others are busy."""
    _stopping.set()
    with closing(connection):
        working.hand_back()
