"""Postgres's advisory locks, which end with the connection of a process that dies."""

from enum import IntEnum

from django.db import connection


class Lock(IntEnum):
    JOB = 1
    SOUNDS = 2
    VERSIONS = 3
    SETUP = 4


def hold(lock: Lock) -> None:
    """Wait for the lock, and keep it until the transaction ends."""
    _call("pg_advisory_xact_lock", lock, 0)


def try_job(job_id: int) -> bool:
    return _call("pg_try_advisory_lock", Lock.JOB, job_id)


def release_job(job_id: int) -> None:
    _call("pg_advisory_unlock", Lock.JOB, job_id)


def interrupt_jobs(job_ids: list[int]) -> None:
    """Cancel the statements that these jobs are running."""
    with connection.cursor() as cursor:
        cursor.execute(
            """
            SELECT pg_cancel_backend(pid) FROM pg_locks
            WHERE locktype = 'advisory' AND classid = %s AND objid = ANY(%s::oid[])
              AND database = (SELECT oid FROM pg_database WHERE datname = current_database())
              AND pid <> pg_backend_pid()
            """,
            [int(Lock.JOB), job_ids],
        )


def _call(function: str, lock: Lock, number: int) -> bool:
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {function}(%s, %s)", [int(lock), number])
        return bool(cursor.fetchone()[0])
