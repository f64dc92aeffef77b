"""A command that stops waiting for the workers says what becomes of their work."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import OperationalError, connection

from corpus import jobs
from corpus.models import Job


@contextmanager
def going_on(work: str, done: str = "") -> Iterator[None]:
    """Around the wait for work that is left to finish. `done` says what has changed already."""
    try:
        yield
    except (KeyboardInterrupt, OperationalError):
        _say(f"{done} {_goes_on(work)}".strip())
        raise


@contextmanager
def cancelling(job: Job, work: str) -> Iterator[None]:
    """Around the wait for a job that Ctrl-C cancels."""
    try:
        yield
    except KeyboardInterrupt:
        _say(_cancel(job, work))
        raise
    except OperationalError:
        _say(_goes_on(work))
        raise


def _cancel(job: Job, work: str) -> str:
    connection.close()  # the interrupt may have come in the middle of a query
    try:
        jobs.cancel(job)
        is_done = Job.objects.filter(pk=job.pk, status=Job.Status.DONE).exists()
    except OperationalError:
        return f"The database is not answering, so nothing was cancelled. {_goes_on(work)}"
    if is_done:
        return f"{work} had finished, so it was not cancelled."
    return f"{work} was cancelled, and nothing was changed."


def _goes_on(work: str) -> str:
    return f"{work} goes on without this command, whenever the site is running."


def _say(sentence: str) -> None:
    print(sentence, file=sys.stderr)
