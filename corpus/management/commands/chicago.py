from typing import Any

from django.core.management.base import BaseCommand

from corpus.index.building import wait_for_build
from corpus.management.waiting import going_on
from corpus.setup import load_chicago


class Command(BaseCommand):
    help = "Load the Chicago Rhyming Poetry Corpus, from SOUNDALIKE_DATASETS or by download."

    def handle(self, **options: Any) -> None:
        added = load_chicago()
        with going_on("Indexing", done="The corpus is loaded."):
            wait_for_build(self.stdout.write)
        self.stdout.write(f"Added {added:,} lines.")
