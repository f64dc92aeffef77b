from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand

from corpus import jobs
from corpus.db.outages import patiently
from corpus.management.waiting import cancelling, going_on
from corpus.models import Job
from corpus.reviewing.refitting import refit_detector, restore_shipped_detector


class Command(BaseCommand):
    help = "Refit the rhyme scheme detector to the current annotations, and redo its suggestions."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--reset", action="store_true", help="go back to the shipped detector")

    def handle(self, reset: bool, **options: Any) -> None:
        job = jobs.enqueue(restore_shipped_detector if reset else refit_detector)
        with cancelling(job, "The change of detector"):
            outcome = jobs.result_of(job, self.stdout.write)
        self.stdout.write(
            "The shipped detector is in use."
            if reset
            else f"Fitted to {outcome['stanzas']:,} stanzas, and in use."
        )
        with going_on("Redoing the suggestions"):
            refreshing = patiently(lambda: Job.objects.in_bulk(outcome["refreshing"]))
            changed = sum(map(jobs.result_of, refreshing.values()))
        self.stdout.write(f"Suggested schemes that changed: {changed:,}.")
