from typing import Any

from django.core.management.base import BaseCommand

from corpus.setup import begin_first_load, update_database
from webui.access import first_admin_invitation


class Command(BaseCommand):
    help = "Migrate, make the first admin, and queue the first load: what `up` does as it starts."

    def handle(self, **options: Any) -> None:
        update_database()
        begin_first_load()
        self.stdout.write(first_admin_invitation() or "The database is up to date.")
