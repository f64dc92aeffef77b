"""What the two experiments' commands have in common."""

import sys
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable
from importlib.util import find_spec

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError

from corpus.measurements.report import Report
from corpus.poems import chicago_corpus
from corpus.research.experiments.couplets import Couplet, Line, split_couplets
from phonetics.pronouncer import Pronouncer

_LONGEST_LINE = 200


def within(kind: type[int] | type[float], least: float, most: float) -> Callable[[str], float]:
    """An argument's type, with bounds."""

    def number(text: str) -> float:
        if not least <= kind(text) <= most:
            raise ArgumentTypeError(f"must be from {least:,} to {most:,}")
        return kind(text)

    return number


def require(package: str) -> None:
    if not find_spec(package):
        raise CommandError(
            f"This experiment needs {package}, an optional extra. "
            f"Install it with: {sys.executable} -m pip install {package}"
        )


def given_line(text: str, pronouncer: Pronouncer) -> Line:
    if len(text) > _LONGEST_LINE:
        raise CommandError(f"Give one line of at most {_LONGEST_LINE} characters.")
    return Line(" ".join(text.split()), pronouncer.pronounce(text).words)


class ExperimentCommand(BaseCommand):
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--seed", type=within(int, 0, 1_000_000), default=1)
        either = parser.add_mutually_exclusive_group()
        either.add_argument("--line", help="continue this line, instead of running the experiment")
        either.add_argument("--save", action="store_true", help="replace the shipped results")

    def say(self, progress: str) -> None:
        self.stderr.write(progress, style_func=str)

    def couplets(self, pronouncer: Pronouncer) -> tuple[list[Couplet], list[Couplet]]:
        self.say("Reading the Chicago corpus")
        folder = chicago_corpus.fetch(settings.DOWNLOADS / "chicago")
        return split_couplets(chicago_corpus.read_corpus(folder), pronouncer)

    def publish(self, report: Report, name: str, save: bool) -> None:
        self.stdout.write(str(report))
        if save:
            report.save(name)
