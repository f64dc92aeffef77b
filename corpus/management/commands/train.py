from argparse import ArgumentParser
from importlib import import_module
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand

from phonetics.errors import InputError

# Each with its module in corpus.research.training, and how many of each file its `main` takes.
PARTS: dict[str, tuple[str, dict[str, int | str]]] = {
    "guesser": ("guesser_network", {}),
    "guesser-refinement": ("guesser_refinement", {"LEXICON": 1, "TEST_WORDS": 1}),
    "rhymes": ("rhyme_ranker", {}),
    "scansion": ("scansion_model", {}),
    "schemes": ("scheme_detector", {}),
    "similarity": ("similarity_costs", {}),
    "titles": ("title_signs", {}),
    "word-levels": ("word_levels", {"SCOWL_FOLDER": 1}),
    "word-pairs": ("word_pairs", {"LINES": "+"}),
}


class Command(BaseCommand):
    help = "Fit one of the shipped models or word lists again, and overwrite it in the source."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parts = parser.add_subparsers(dest="part", required=True)
        for name, (_, files) in PARTS.items():
            part = parts.add_parser(name)
            for file, count in files.items():
                part.add_argument("paths", metavar=file, type=Path, nargs=count, action="extend")

    def handle(self, part: str, **options: Any) -> None:
        paths = options.get("paths", [])
        for path in paths:
            if not path.exists():
                raise InputError(f"There is no {path}.")
        import_module(f"corpus.research.training.{PARTS[part][0]}").main(*paths)
