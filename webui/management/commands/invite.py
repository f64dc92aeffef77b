from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand

from phonetics.errors import InputError
from webui.accounts import membership


class Command(BaseCommand):
    help = "Print a link at which a user chooses a password. A new name gets a curator's account."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")

    def handle(self, name: str, **options: Any) -> None:
        if not settings.KEPT_SECRET_KEY:
            raise InputError(
                "A link needs the site's secret key. Set SOUNDALIKE_SECRET_KEY or SOUNDALIKE_HOME."
            )
        self.stdout.write(membership.sign_in_link(membership.invite(name)))
