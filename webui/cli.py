"""The `soundalike` program: Django's commands, with the servers that they need around them."""

import os
import signal
import sys

from django.core.management import execute_from_command_line
from django.db import OperationalError

from phonetics.errors import InputError
from webui.launcher.errors import LaunchError
from webui.launcher.home import Home
from webui.launcher.stack import servers_for_command
from webui.launcher.supervisor import STOP_SIGNALS

# `up` starts the servers itself, and its own children run `web` and `worker`.
WITHOUT_SERVERS = {
    *("up", "web", "worker"),
    *("help", "version", "--version", "check", "makemigrations"),
    *("lstm", "prompting"),
}


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "webui.settings"
    # Our matrices are small and our processes many: threads would only fight for the cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]
    arguments = sys.argv[1:] or ["help"]
    for number in STOP_SIGNALS:
        signal.signal(number, signal.default_int_handler)
    try:
        if arguments[0] in WITHOUT_SERVERS or {"-h", "--help"} & set(arguments):
            execute_from_command_line(["soundalike", *arguments])
        else:
            with servers_for_command(Home.from_environment()):
                execute_from_command_line(["soundalike", *arguments])
    except (InputError, LaunchError) as error:
        sys.exit(str(error))
    except OperationalError as error:
        sys.exit(f"The database failed: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
