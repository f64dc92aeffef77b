from typing import Any

from django.core.management.base import BaseCommand
from kombu.exceptions import OperationalError as BrokerError

from corpus.setup import begin_first_load
from webui.accounts.membership import first_admin_invitation
from webui.celery import app
from webui.launcher.database import migrate


class Command(BaseCommand):
    help = "Migrate, make the first admin, and queue the first load: what `up` does as it starts."

    def handle(self, **options: Any) -> None:
        migrate()
        begin_first_load()
        self.stdout.write(first_admin_invitation() or "The database is up to date.")
        try:
            with app.connection() as queue:
                queue.ensure_connection(max_retries=0)
        except BrokerError as error:
            self.stderr.write(f"No job will start until Redis can be reached: {error}")
