import sys
from contextlib import suppress
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from corpus.models import Collection
from corpus.poems.exporting import FORMATS, export
from corpus.program import command
from corpus.snapshot import NotReady
from phonetics.errors import InputError
from phonetics.spaces import DIMENSIONS


class Command(BaseCommand):
    help = "Write poems, rhyming pairs or word vectors to standard output, in UTF-8."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--format", choices=FORMATS, required=True)
        parser.add_argument("--collection", help="by its name; all of them by default")
        parser.add_argument("--approved", action="store_true", help="only approved stanzas")
        parser.add_argument("--space", choices=DIMENSIONS, default="paper", help="for vectors")

    def handle(self, format: str, collection: str | None, **options: Any) -> None:
        chosen = Collection.objects.filter(name=collection).first()
        if collection and not chosen:
            names = ", ".join(f"“{known}”" for known in Collection.objects.all()) or "none"
            raise InputError(f"There is no collection “{collection}”. There are: {names}.")
        try:
            pieces = export(format, chosen, options["approved"], options["space"])
        except NotReady as error:
            raise InputError(f"There are no vectors yet. Run `{command('reindex')}`.") from error
        # Unlike sys.stdout, it is UTF-8 in any locale, and ends quietly when `head` has enough.
        with suppress(BrokenPipeError), open(sys.stdout.fileno(), "wb", closefd=False) as out:
            out.writelines(map(str.encode, pieces))
