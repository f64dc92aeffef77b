from typing import Any

from django.core.management.base import BaseCommand

from corpus.index.building import start_build, wait_for_build
from corpus.status import status


class Command(BaseCommand):
    help = "Have the workers build a new index version, and return when it is active."

    def handle(self, **options: Any) -> None:
        wait_for_build(self.stdout.write, start_build())
        now = status()
        self.stdout.write(
            f"Version {now.index} is active: {now.words:,} words, {now.lines:,} lines."
        )
