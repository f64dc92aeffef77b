"""The `soundalike` program: Django's commands, with the servers that they need around them."""

import os
import signal
import sys
from contextlib import suppress

import django
from django.core.management import execute_from_command_line, get_commands, load_command_class
from django.db import OperationalError, connections

from corpus.program import command
from phonetics.errors import InputError
from webui import __version__
from webui.launcher import stack
from webui.launcher.address import record_address
from webui.launcher.database import check_sessions
from webui.launcher.home import Home
from webui.launcher.launch_error import LaunchError
from webui.launcher.supervisor import STOP_SIGNALS

# Every other command needs a site, so that a mistyped home is never taken for an empty site.
MAY_MAKE_A_SITE = {"up", "prepare", "restore", "import", "dictionary", "chicago"}
NEED_NO_SITE = {"help", "check", "makemigrations", "lstm", "prompting", "train"}
# `up` runs them on its servers, and they wait for a server that is away.
PARTS_OF_UP = {"web", "worker"}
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
    home = Home.from_environment()
    only_tells = name in NEED_NO_SITE or bool({"-h", "--help"} & set(options))
    if not only_tells and _needs_folder(name, home):
        home.make()  # before the settings are read, as they take its secret key
    django.setup()
    arguments = [command("").strip(), name, *options]
    if name in ("help", "--help", "-h") and not options:
        print(_overview())
    elif only_tells or name == "up" or name not in get_commands():
        execute_from_command_line(arguments)
    elif name in PARTS_OF_UP:
        _check_part(name, home)
        execute_from_command_line(arguments)
    else:
        if name not in MAY_MAKE_A_SITE:
            stack.require_site(home)
        with stack.servers_for_command(home):
            execute_from_command_line(arguments)


def _needs_folder(name: str, home: Home) -> bool:
    if name == "up":
        return True
    if stack.is_all_external():  # then the folder would hold nothing but the secret key
        return name in ("prepare", "web") and not os.environ.get("SOUNDALIKE_SECRET_KEY")
    return name in MAY_MAKE_A_SITE or stack.is_in_use(home)


def _check_part(name: str, home: Home) -> None:
    stack.require_home(home)
    with suppress(OperationalError):
        check_sessions()
    connections.close_all()  # the processes that it forks must not share one
    if name == "web" and stack.is_in_use(home):
        record_address()


def _overview() -> str:
    ours = {name: app for name, app in sorted(get_commands().items()) if app in OUR_APPS}
    rows = (
        f"  {name:<12}{load_command_class(app, name).help.partition('. ')[0].rstrip('.')}\n"
        for name, app in ours.items()
    )
    return (
        f"Usage: {command('COMMAND')} [--help]\n\n{''.join(rows)}\n"
        f"Start with `{command('up')}`. "
        f"Django's own commands work too: `{command('help --commands')}`."
    )
