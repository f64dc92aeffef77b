from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from corpus.index.building import wait_for_build
from corpus.management.waiting import going_on
from corpus.poems.backups import restore
from phonetics.errors import InputError


class Command(BaseCommand):
    help = "Bring back a backup, and return when its lines can be searched."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--replace",
            action="store_true",
            help="delete this site's poems, reviews, corrections and accounts, after saving them",
        )

    def handle(self, file: Path, replace: bool, **options: Any) -> None:
        try:
            restore(file, replace, self.stdout.write)
        except OSError as error:
            raise InputError(f"Cannot read {file}: {error.strerror}.") from error
        with going_on("Indexing", done="The backup is restored."):
            wait_for_build(self.stdout.write)
        self.stdout.write(f"Restored {file}.")
