"""How the site is doing."""

from dataclasses import dataclass
from datetime import timedelta

from celery import current_app
from django.db import DatabaseError
from django.utils import timezone
from kombu.exceptions import OperationalError as BrokerError
from redis import RedisError

from corpus import jobs
from corpus.index import building, versions
from corpus.models import IndexVersion, Job

FAILURES_SHOWN = 5
FAILURES_SHOWN_FOR = timedelta(days=7)


@dataclass(frozen=True)
class Status:
    ready: bool
    index: int | None
    words: int
    lines: int


def status() -> Status:
    if active := versions.having(IndexVersion.Status.ACTIVE):
        return Status(True, active.pk, active.word_count, active.line_count)
    return Status(False, None, 0, 0)


def activity() -> str:
    """What the workers are doing, in a sentence, or nothing."""
    if job := jobs.unfinished().exclude(progress="").order_by("pk").first():
        return job.progress
    if version := versions.having(IndexVersion.Status.BUILDING):
        return f"Building the index. {building.progress(version)}"
    return ""


def last_failure() -> str:
    job = Job.objects.filter(status=Job.Status.FAILED).order_by("finished").last()
    return job.error if job and not jobs.unfinished().exists() else ""


def recent_failures() -> list[Job]:
    """Newest first."""
    since = timezone.now() - FAILURES_SHOWN_FOR
    failed = Job.objects.filter(status=Job.Status.FAILED, finished__gt=since)
    return list(failed.order_by("-finished")[:FAILURES_SHOWN])


def health() -> dict[str, bool]:
    """Whether each part works."""
    try:
        database, index = True, status().ready
    except DatabaseError:
        database = index = False
    try:
        # A connection from the pool may date from before Redis last started.
        with current_app.connection_for_write() as fresh:
            replies = current_app.control.ping(timeout=1, limit=1, connection=fresh)
        queue, worker = True, bool(replies)
    except (BrokerError, RedisError):
        queue = worker = False
    return {"database": database, "queue": queue, "worker": worker, "index": index}
