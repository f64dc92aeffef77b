"""Who runs a home's servers: `up`, or else the first command that needs them."""

import fcntl
import os
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import IO

from django.db import connections

from corpus.program import command
from webui.launcher import database, services
from webui.launcher.home import Home
from webui.launcher.launch_error import LaunchError
from webui.launcher.reserve import has_room
from webui.launcher.supervisor import Supervisor


def is_all_external() -> bool:
    return bool(os.environ.get("DATABASE_URL") and os.environ.get("REDIS_URL"))


def is_in_use(home: Home) -> bool:
    """Whether the home holds a site, or its part of one whose database is elsewhere."""
    return bool(home.secret_key) if os.environ.get("DATABASE_URL") else home.has_cluster


def require_home(home: Home) -> None:
    if not is_in_use(home) and not is_all_external():
        raise LaunchError(
            f"SOUNDALIKE_HOME is {home.path}, and there is no site there. "
            f"Set it to your site's folder, or make a new site with `{command('up')}`."
        )


def require_site(home: Home) -> None:
    require_home(home)
    if os.environ.get("DATABASE_URL"):
        database.check_database()
        if not database.has_site():
            raise LaunchError(
                "DATABASE_URL leads to a database, but there is no site there. "
                f"Correct it, or make a new site with `{command('prepare')}`."
            )


@contextmanager
def servers_for_site(home: Home) -> Iterator[Supervisor]:
    with ExitStack() as stack:
        with _turnstile(home):
            owner = stack.enter_context(home.private_file("owner.lock").open("a"))
            if not _try_lock(owner):
                raise LaunchError(
                    f"Soundalike is already running in {home.path}. Stop it or wait for its "
                    "command to end, or set SOUNDALIKE_HOME to another folder."
                )
            supervisor = stack.enter_context(_servers(home))
        yield supervisor


@contextmanager
def servers_for_command(home: Home) -> Iterator[None]:
    if is_all_external():
        database.check_database()
        if not database.has_site():
            database.migrate()
        yield
        return
    with ExitStack() as stack:
        with _turnstile(home):
            guests = stack.enter_context(home.private_file("guests.lock").open("a"))
            owner = stack.enter_context(home.private_file("owner.lock").open("a"))
            if _try_lock(owner):
                stack.enter_context(_servers(home)).start(services.worker())
                # Commands that joined us keep the servers until they too have ended.
                stack.callback(fcntl.flock, guests, fcntl.LOCK_EX)
            else:
                fcntl.flock(guests, fcntl.LOCK_SH)
        yield


@contextmanager
def _servers(home: Home) -> Iterator[Supervisor]:
    """Start whichever of Postgres and Redis is not given by a URL, and update the database."""
    with ExitStack() as stack:
        stack.callback(shutil.rmtree, home.sockets, ignore_errors=True)
        supervisor = stack.enter_context(Supervisor(home))
        has_room(home, is_starting=True)
        for variable, service in ("DATABASE_URL", services.postgres), ("REDIS_URL", services.redis):
            if not os.environ.get(variable):
                services.make_socket_folder(home)
                supervisor.start(service(home))
        stack.callback(connections.close_all)
        database.check_database()
        database.migrate()
        yield supervisor


@contextmanager
def _turnstile(home: Home) -> Iterator[None]:
    """Hold others back while servers start, so that none finds them half ready."""
    with home.private_file("start.lock").open("a") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        yield


def _try_lock(file: IO[str]) -> bool:
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
