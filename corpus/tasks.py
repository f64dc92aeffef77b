from celery import shared_task

from corpus import jobs


@shared_task  # type: ignore[untyped-decorator]
def run_jobs() -> None:
    jobs.run_waiting()
