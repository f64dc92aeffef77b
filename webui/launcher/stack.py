"""Who runs a home's servers: `up`, or else the first command that needs them."""

import fcntl
import os
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import IO

from django.db import OperationalError, connection, connections

from webui.launcher import services
from webui.launcher.errors import LaunchError
from webui.launcher.home import Home
from webui.launcher.reserve import has_room
from webui.launcher.supervisor import Supervisor


@contextmanager
def servers_for_site(home: Home) -> Iterator[Supervisor]:
    with ExitStack() as stack:
        with _turnstile(home):
            owner = stack.enter_context(home.file("owner.lock").open("a"))
            if not _try_lock(owner):
                raise LaunchError(
                    f"Soundalike is already running in {home.path}. Stop it or wait for its "
                    "command to end, or set SOUNDALIKE_HOME to another folder."
                )
            supervisor = stack.enter_context(_servers(home))
        yield supervisor


@contextmanager
def servers_for_command(home: Home) -> Iterator[None]:
    if os.environ.get("DATABASE_URL") and os.environ.get("REDIS_URL"):
        _check_database()
        yield
        return
    with ExitStack() as stack:
        with _turnstile(home):
            guests = stack.enter_context(home.file("guests.lock").open("a"))
            owner = stack.enter_context(home.file("owner.lock").open("a"))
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
        _check_database()

        from corpus.setup import update_database

        update_database()
        yield supervisor


@contextmanager
def _turnstile(home: Home) -> Iterator[None]:
    """Hold others back while servers start, so that none finds them half ready."""
    with home.file("start.lock").open("a") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        yield


def _try_lock(file: IO[str]) -> bool:
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def _check_database() -> None:
    try:
        connection.ensure_connection()
    except OperationalError as error:
        raise LaunchError(f"Cannot reach the database: {error}") from error
