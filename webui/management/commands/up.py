import socket
import time
from contextlib import suppress
from datetime import datetime
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.db import DatabaseError, connection

from corpus.models import Job
from corpus.program import command
from corpus.setup import begin_first_load, why_only_samples
from corpus.status import activity, last_failure, status
from corpus.working import fail_all
from webui.accounts.membership import first_admin_invitation
from webui.launcher import services
from webui.launcher.logs import rotate_logs
from webui.launcher.reserve import has_room
from webui.launcher.stack import servers_for_site

FULL = "The disk has no space left. Searches go on, but imports and builds need 200 MB free."
SAMPLES = f"The site has sample verses, and `{command('chicago')}` adds the corpus."


class Command(BaseCommand):
    help = "Run the whole site: Postgres, Redis, a worker and the web server. Ctrl-C stops it."
    requires_system_checks = []

    def handle(self, **options: Any) -> None:
        with suppress(KeyboardInterrupt), servers_for_site(settings.HOME) as supervisor:
            port = free_port()  # asked now that a crashed site's processes are cleared away
            known = failures()
            begin_first_load()
            supervisor.start(services.web(port), services.worker())
            self.stdout.write(f"Soundalike is at {settings.PUBLIC_URL}/ and Ctrl-C stops it.")
            self.stdout.write(f"Its data and logs are in {settings.HOME.path}.")
            if invitation := first_admin_invitation():
                self.stdout.write(invitation)
            shown = ""
            while True:
                is_full = not has_room(settings.HOME, is_starting=supervisor.has_died("database"))
                supervisor.restart_the_dead()
                rotate_logs(settings.HOME)
                with suppress(DatabaseError, OSError):  # `news` tells of those
                    earlier, known = known, failures()
                    for key in sorted(known.keys() - earlier.keys()):
                        print(known[key], flush=True)
                with suppress(OSError):  # our output may be a file on that disk
                    if (now := news(is_full) or shown) != shown:
                        print(shown := now, flush=True)
                time.sleep(0.5)


def free_port() -> int:
    if not settings.PORT.isdecimal() or not 0 < int(settings.PORT) < 2**16:
        raise CommandError(f"SOUNDALIKE_PORT must be from 1 to 65535, not {settings.PORT!r}.")
    try:
        socket.create_server(("127.0.0.1", int(settings.PORT))).close()
    except OSError as error:
        advice = "Stop what uses it, or set SOUNDALIKE_PORT to another."
        raise CommandError(f"Port {settings.PORT} is taken or closed to us. {advice}") from error
    return int(settings.PORT)


def failures() -> dict[tuple[datetime, int], str]:
    """A sentence for each failed job, by when it was made and its id."""
    sentences = {}
    for job in Job.objects.filter(status=Job.Status.FAILED).defer("arguments", "result"):
        sentences[job.created, job.pk] = f"The job “{job}” was given up. {job.error}"
    return sentences


def news(is_full: bool) -> str:
    """Also stops the work that would take the last of a full disk."""
    try:
        if is_full:
            fail_all(FULL)
            return FULL
        if doing := activity():
            return doing
        now = status()
        if now.ready:
            ready = f"Ready: {now.words:,} words and {now.lines:,} lines can be searched."
            return f"{ready}\n{SAMPLES} {why}" if (why := why_only_samples()) else ready
        return (failure := last_failure()) and f"The index could not be built. {failure}"
    except DatabaseError:
        connection.close()
        return "The database is not answering."
