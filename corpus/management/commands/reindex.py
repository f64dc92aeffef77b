from typing import Any

from django.core.management.base import BaseCommand

from corpus.db.outages import patiently
from corpus.index.building import start_build, wait_for_build
from corpus.management.waiting import going_on
from corpus.status import status


class Command(BaseCommand):
    help = "Have the workers build a new index version, and return when it is active."

    def handle(self, **options: Any) -> None:
        version = start_build()
        with going_on("The build"):
            wait_for_build(self.stdout.write, version)
        now = patiently(status)
        self.stdout.write(
            f"Version {now.index} is active: {now.words:,} words, {now.lines:,} lines."
        )
