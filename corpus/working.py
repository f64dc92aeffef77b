"""How a worker takes a job and does it.

It holds the job by a lock that dies with it, and does it and marks it done in one transaction.
"""

import logging
import os
import socket
from collections.abc import Callable

from django.db import connection, transaction
from django.db.models import Exists, F, OuterRef, QuerySet
from django.utils import timezone

from corpus.db import locks
from corpus.db.outages import is_clean_stop, patiently
from corpus.index.versions import abandon
from corpus.job_names import function_named
from corpus.jobs import Cancelled, current_job, unfinished, wake_a_worker
from corpus.models import IndexVersion, Job
from phonetics.errors import InputError

MAX_ATTEMPTS = 3  # that end in a death: a clean stop of the worker or the database is not counted

logger = logging.getLogger(__name__)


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
        wake_a_worker()  # those woken earlier may have found this stage not yet open
    held_on = connection.connection
    token = current_job.set(job.pk)
    try:
        with transaction.atomic():
            result = function_named(job.function)(**job.arguments)
            if not row.update(status=Job.Status.DONE, result=result, finished=timezone.now()):
                transaction.set_rollback(True)  # cancelled meanwhile
    except Cancelled:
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
        current_job.reset(token)


@transaction.atomic
def _fail(job: Job, reason: str) -> None:
    row = unfinished().filter(pk=job.pk)
    if not row.update(status=Job.Status.FAILED, error=reason, finished=timezone.now()):
        return
    logger.warning("Job %s (%s) failed: %s", job.pk, job, reason)
    if job.version:
        abandon(job.version, IndexVersion.Status.FAILED, f"In “{job}”: {reason}")
