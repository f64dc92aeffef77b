from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import transaction

from corpus import jobs
from corpus.db import locks
from corpus.formats.poems import check_name
from corpus.index.building import wait_for_build
from corpus.management.waiting import going_on
from corpus.pronouncing.line_sounds import repronounce_all
from corpus.pronouncing.stored_dictionary import store_dictionary
from phonetics.dictionary import packaged_dictionary, read_dictionary


class Command(BaseCommand):
    help = "Replace the dictionary, and pronounce every line again. Curators' corrections stay."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file",
            nargs="?",
            type=Path,
            help="in CMUdict 0.7b's format; by default, today's CMUdict",
        )

    def handle(self, file: Path | None, **options: Any) -> None:
        try:
            dictionary = read_dictionary(file) if file else packaged_dictionary()
        except OSError as error:
            raise CommandError(error) from error
        if not dictionary:
            raise CommandError(f"{file} has no words.")
        for word in dictionary:
            check_name("The word", word)
        with transaction.atomic():
            locks.hold(locks.Lock.SOUNDS)
            store_dictionary(dictionary)
            job = jobs.enqueue(repronounce_all)
        with going_on("Pronouncing and indexing the lines", done="The dictionary is replaced."):
            changed = jobs.result_of(job, self.stdout.write)
            wait_for_build(self.stdout.write)
        self.stdout.write(
            f"Loaded {len(dictionary):,} words. {changed:,} lines sound otherwise now."
        )
