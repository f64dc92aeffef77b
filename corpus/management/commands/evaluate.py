import pkgutil
from argparse import ArgumentParser
from importlib import import_module
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from corpus.program import command
from corpus.research import evaluation
from corpus.research.datasets import MissingData
from corpus.snapshot import NotReady


class Command(BaseCommand):
    help = "Measure the product on the public sets, beside the papers' and the peers' figures."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("topics", nargs="*", help="by default, all")
        parser.add_argument("--save", action="store_true", help="replace the shipped results")

    def handle(self, topics: list[str], save: bool, **options: Any) -> None:
        names = [module.name for module in pkgutil.iter_modules(evaluation.__path__)]
        modules = {name: import_module(f"corpus.research.evaluation.{name}") for name in names}
        known = [name for name in names if hasattr(modules[name], "evaluate")]
        if unknown := set(topics) - set(known):
            raise CommandError(f"No topic {', '.join(unknown)}. Choose from {', '.join(known)}.")
        for topic in topics or known:
            try:
                report = modules[topic].evaluate()
            except MissingData as missing:
                self.stdout.write(f"Skipped {topic}: {missing}\n\n")
            except NotReady:
                self.stdout.write(
                    f"Skipped {topic}: there is no index yet. Run `{command('up')}`.\n\n"
                )
            else:
                self.stdout.write(f"{report}\n\n")
                if save:
                    report.save(topic)
