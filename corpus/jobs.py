"""Ask the workers for work, and follow it. corpus.working is their side.

A job is a row in Postgres, and a Celery message only wakes a worker to look for one. So a message
may be lost or come twice.
"""

import time
from collections.abc import Callable
from contextlib import closing, suppress
from contextvars import ContextVar
from typing import Any

from celery import current_app
from django.db import connections, transaction
from django.db.models import QuerySet
from django.utils import timezone
from kombu.exceptions import OperationalError as BrokerError

from corpus.db import locks
from corpus.db.outages import patiently
from corpus.job_names import name_of as name_of
from corpus.models import IndexVersion, Job
from phonetics.errors import InputError

POLL_SECONDS = 0.2

current_job: ContextVar[int | None] = ContextVar("job", default=None)


class Cancelled(Exception):
    """Ends the work of a job that is no longer wanted."""


def enqueue(
    function: Callable[..., Any],
    *,
    version: IndexVersion | None = None,
    stage: int = 0,
    **arguments: Any,
) -> Job:
    """Have a worker call a function of corpus.job_names. Its arguments and its result are JSON."""
    job = Job.objects.create(
        function=name_of(function), arguments=arguments, version=version, stage=stage
    )
    transaction.on_commit(wake_a_worker)
    return job


def unfinished() -> QuerySet[Job]:
    return Job.objects.filter(status__in=Job.UNFINISHED)


def calls_of(function: Callable[..., Any]) -> QuerySet[Job]:
    return Job.objects.filter(function=name_of(function))


def report(progress: str) -> None:
    """Say how far the running job is, on a connection outside its transaction. A job that has
    been cancelled ends here."""
    if job_id := current_job.get():
        with closing(connections.create_connection("default")) as other, other.cursor() as cursor:
            cursor.execute(
                "UPDATE corpus_job SET progress = %s WHERE id = %s RETURNING status",
                [progress, job_id],
            )
            if cursor.fetchone() == (Job.Status.CANCELLED,):
                raise Cancelled


def result_of(job: Job, show: Callable[[str], object] = lambda progress: None) -> Any:
    """Wait for a job, showing its progress, and raise its reason if it does not succeed."""
    shown = ""
    while job.status in Job.UNFINISHED:
        if job.progress != shown:
            show(shown := job.progress)
        time.sleep(POLL_SECONDS)
        try:
            patiently(job.refresh_from_db)
        except Job.DoesNotExist:  # a restore has replaced the site
            break
    if job.status != Job.Status.DONE:
        raise InputError(job.error or "It was cancelled.")
    return job.result


def cancel(job: Job) -> None:
    """Unless it has ended. Whatever it has done so far is undone."""
    row = unfinished().filter(pk=job.pk)
    if row.update(status=Job.Status.CANCELLED, finished=timezone.now()):
        locks.interrupt_jobs([job.pk])


def wake_a_worker() -> None:
    with suppress(BrokerError):  # the workers' own clock finds the job when Redis is back
        current_app.send_task("corpus.tasks.run_jobs", ignore_result=True)
