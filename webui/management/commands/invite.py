from argparse import ArgumentParser
from typing import Any

from django.contrib.auth.models import Group, User
from django.core.exceptions import ValidationError
from django.core.management.base import BaseCommand, CommandError

from corpus.setup import CURATORS
from webui.access import sign_in_link


class Command(BaseCommand):
    help = "Print a link at which a user chooses a password. A new name gets a curator's account."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")

    def handle(self, name: str, **options: Any) -> None:
        user = User.objects.filter(username=name).first()
        if user is None:
            try:
                User._meta.get_field("username").clean(name, None)
            except ValidationError as error:
                raise CommandError(" ".join(error.messages)) from error
            user = User.objects.create_user(name)
            user.groups.add(Group.objects.get(name=CURATORS))
        self.stdout.write(sign_in_link(user))
