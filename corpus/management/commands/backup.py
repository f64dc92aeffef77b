from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from corpus.poems.backups import back_up
from phonetics.errors import InputError


class Command(BaseCommand):
    help = "Save the poems, reviews, corrections and accounts to a file. The site may be running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, file: Path, **options: Any) -> None:
        try:
            back_up(file)
        except OSError as error:
            raise InputError(f"Cannot write {file}: {error.strerror}.") from error
        self.stdout.write(f"Saved {file} ({file.stat().st_size:,} bytes).")
