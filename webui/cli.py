"""The `soundalike` program: Django's commands, with the servers that they need around them."""

import os
import signal
import sys

import django
from django.core.management import execute_from_command_line, get_commands, load_command_class
from django.db import OperationalError

from phonetics.errors import InputError
from webui import __version__
from webui.launcher.errors import LaunchError
from webui.launcher.home import Home
from webui.launcher.stack import servers_for_command
from webui.launcher.supervisor import STOP_SIGNALS

# `up` starts the servers itself, and its own children run `web` and `worker`.
WITHOUT_SERVERS = {"up", "web", "worker", "help", "check", "makemigrations", "lstm", "prompting"}
OUR_APPS = ("webui", "corpus")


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
        _run(*arguments)
    except (InputError, LaunchError) as error:
        sys.exit(str(error))
    except OperationalError as error:
        sys.exit(f"The database failed: {error}")
    except KeyboardInterrupt:
        sys.exit(130)


def _run(name: str, *options: str) -> None:
    if name in ("--version", "version"):
        print(f"Soundalike {__version__}")
        return
    django.setup()
    if name in ("help", "--help", "-h") and not options:
        print(_overview())
    elif name in WITHOUT_SERVERS or name not in get_commands() or {"-h", "--help"} & set(options):
        execute_from_command_line(["soundalike", name, *options])
    else:
        with servers_for_command(Home.from_environment()):
            execute_from_command_line(["soundalike", name, *options])


def _overview() -> str:
    ours = {name: app for name, app in sorted(get_commands().items()) if app in OUR_APPS}
    rows = (
        f"  {name:<12}{load_command_class(app, name).help.partition('. ')[0].rstrip('.')}\n"
        for name, app in ours.items()
    )
    return (
        f"Usage: soundalike COMMAND [--help]\n\n{''.join(rows)}\n"
        "Start with `soundalike up`. Django's own commands work too: `soundalike help --commands`."
    )
