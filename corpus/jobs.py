"""Work for the workers.

A job is a row in Postgres, and a Celery message only wakes a worker to look for one. So a message
may be lost or come twice. A worker holds its job by a lock that dies with it, and does the job and
marks it done in one transaction.
"""

import logging
import os
import socket
import time
from collections.abc import Callable
from contextlib import closing, suppress
from contextvars import ContextVar
from typing import Any

from celery import current_app
from django.db import connection, connections, transaction
from django.db.models import Exists, F, OuterRef, QuerySet
from django.utils import timezone
from kombu.exceptions import OperationalError as BrokerError

from corpus.db import locks
from corpus.db.outages import is_clean_stop, patiently
from corpus.job_names import function_named
from corpus.job_names import name_of as name_of
from corpus.models import IndexVersion, Job
from phonetics.errors import InputError

MAX_ATTEMPTS = 3  # that end in a death: a clean stop of the worker or the database is not counted
POLL_SECONDS = 0.2

logger = logging.getLogger(__name__)
_current_job: ContextVar[int | None] = ContextVar("job", default=None)


class _Cancelled(Exception):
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
    transaction.on_commit(_wake_a_worker)
    return job


def unfinished() -> QuerySet[Job]:
    return Job.objects.filter(status__in=Job.UNFINISHED)


def report(progress: str) -> None:
    """Say how far the running job is, on a connection outside its transaction. A job that has
    been cancelled ends here."""
    if job_id := _current_job.get():
        with closing(connections.create_connection("default")) as other, other.cursor() as cursor:
            cursor.execute(
                "UPDATE corpus_job SET progress = %s WHERE id = %s RETURNING status",
                [progress, job_id],
            )
            if cursor.fetchone() == (Job.Status.CANCELLED,):
                raise _Cancelled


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


def run_waiting(until: Callable[[], bool] = lambda: False) -> None:
    while not until() and (job := _claim()):
        held_on = connection.connection
        try:
            _attempt(job)
        finally:
            if not held_on.closed:
                locks.release_job(job.pk)


def hand_back() -> None:
    """In a worker that was told to stop: its jobs may be cut short, through no fault of theirs."""
    ours = f"{socket.gethostname()}:{os.getpid()}:"
    running = Job.objects.filter(status=Job.Status.RUNNING, worker__startswith=ours)
    running.filter(attempts__gt=0).update(status=Job.Status.QUEUED, attempts=F("attempts") - 1)


def fail_all(reason: str) -> None:
    """But for the job that drops unused tables, which makes room."""
    for job in unfinished().exclude(function="drop_unused"):
        _fail(job, reason)
        locks.interrupt_jobs([job.pk])


def _wake_a_worker() -> None:
    with suppress(BrokerError):  # the workers' own clock finds the job when Redis is back
        current_app.send_task("corpus.tasks.run_jobs", ignore_result=True)


def _ready() -> QuerySet[Job]:
    earlier = unfinished().filter(version=OuterRef("version"), stage__lt=OuterRef("stage"))
    return unfinished().exclude(Exists(earlier)).order_by(F("version").asc(nulls_first=True), "pk")


def _claim() -> Job | None:
    for job_id in _ready().values_list("pk", flat=True):
        if locks.try_job(job_id):
            if job := unfinished().filter(pk=job_id).first():
                return job
            locks.release_job(job_id)
    return None


def _attempt(job: Job) -> None:
    if job.attempts >= MAX_ATTEMPTS:
        deaths = f"Its worker or the database stopped {MAX_ATTEMPTS} times without warning"
        _fail(job, f"{deaths}, maybe out of memory.")
        return
    row = unfinished().filter(pk=job.pk)
    row.update(
        status=Job.Status.RUNNING,
        attempts=F("attempts") + 1,
        started=timezone.now(),
        worker=f"{socket.gethostname()}:{os.getppid()}:{os.getpid()}",
    )
    if _ready().filter(status=Job.Status.QUEUED).exists():
        _wake_a_worker()  # those woken earlier may have found this stage not yet open
    held_on = connection.connection
    token = _current_job.set(job.pk)
    try:
        with transaction.atomic():
            result = function_named(job.function)(**job.arguments)
            if not row.update(status=Job.Status.DONE, result=result, finished=timezone.now()):
                transaction.set_rollback(True)  # cancelled meanwhile
    except _Cancelled:
        pass
    except InputError as error:
        _fail(job, str(error))
    except Exception as error:
        if held_on.closed:
            if is_clean_stop(error):
                patiently(lambda: row.filter(attempts__gt=0).update(attempts=F("attempts") - 1))
            raise  # the lock went with the connection, and the job is tried again
        logger.exception("Job %s raised an error", job.pk)
        _fail(job, f"{type(error).__name__}: {error}")
    finally:
        _current_job.reset(token)


@transaction.atomic
def _fail(job: Job, reason: str) -> None:
    from corpus.index.versions import abandon

    row = unfinished().filter(pk=job.pk)
    if not row.update(status=Job.Status.FAILED, error=reason, finished=timezone.now()):
        return
    logger.warning("Job %s (%s) failed: %s", job.pk, job, reason)
    if job.version:
        abandon(job.version, IndexVersion.Status.FAILED, f"In “{job}”: {reason}")
