from datetime import UTC, datetime, timedelta
from typing import Any
from uuid import uuid4

from django.conf import settings
from django.core.management.base import BaseCommand

from webui.celery import app

PRUNING = {
    "task": "corpus.tasks.prune",
    "schedule": timedelta(hours=1),
    # So that it is due at once: some sites never run for an hour on end.
    "last_run_at": datetime.fromtimestamp(0, UTC),
}


class Command(BaseCommand):
    help = "Run a Celery worker alone, on the servers that DATABASE_URL and REDIS_URL name."
    requires_system_checks = []

    def handle(self, **options: Any) -> None:
        app.conf.beat_schedule["clear away old records"] = PRUNING
        app.worker_main(
            [
                *("--quiet", "worker", "--beat", "--without-gossip", "--without-mingle"),
                f"--concurrency={settings.PROCESSES}",
                f"--hostname={uuid4().hex[:8]}@%h",
            ]
        )
