"""The web server's application: Django's own, behind a light queue and a heavy one.

The server has many threads, so that waiting is cheap. They share a few connections to the database.
"""

import socket
import sys
from contextlib import suppress
from functools import partial
from queue import LifoQueue

from django.conf import settings
from django.core.exceptions import RequestDataTooBig
from django.core.handlers.wsgi import WSGIHandler
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.http import HttpRequest, HttpResponseBase, UnreadablePostError

from webui.serving.costs import TEXT_PATHS, is_heavy
from webui.serving.fairness import too_many, visitor_of
from webui.serving.turns import Lane, NoTurn

LIGHT_RUNNING, LIGHT_WAITING = 6, 96
HEAVY_RUNNING, HEAVY_WAITING = 1, 32  # a second would only compete for the interpreter's lock
_SPARE_THREADS = 24  # for refusals, and for sending answers and files
THREADS = LIGHT_RUNNING + LIGHT_WAITING + HEAVY_RUNNING + HEAVY_WAITING + _SPARE_THREADS
# A search gives up the interpreter's lock hundreds of times, to numpy and to Postgres, and may wait
# this long to have it back. Python's 5 ms is too long beside a heavy request; 0.1 ms costs CPU.
SWITCH_SECONDS, SWITCH_SECONDS_BESIDE_HEAVY = 0.001, 0.0001
PATIENCE = 30  # seconds in a queue, well within a proxy's time-out
RETRY_SECONDS = 5
BUSY = "The site has too many requests waiting. Please try again in a few seconds."


class Application(WSGIHandler):
    def __init__(self) -> None:
        super().__init__()
        self.light = Lane(LIGHT_RUNNING, LIGHT_WAITING, PATIENCE)
        self.heavy = Lane(HEAVY_RUNNING, HEAVY_WAITING, PATIENCE)
        self._idle = LifoQueue[BaseDatabaseWrapper]()  # each connects when it is first used
        for _ in range(LIGHT_RUNNING + HEAVY_RUNNING):
            connection = connections.create_connection(DEFAULT_DB_ALIAS)
            connection.inc_thread_sharing()
            self._idle.put(connection)
        sys.setswitchinterval(SWITCH_SECONDS)

    def get_response(self, request: HttpRequest) -> HttpResponseBase:
        if request.path.startswith(str(settings.STATIC_URL)):
            return super().get_response(request)
        _receive(request)
        lane, work = (
            (self.heavy, self._heavy_work) if is_heavy(request) else (self.light, self._work)
        )
        try:
            with lane.turn(visitor_of(request), partial(_is_abandoned, request)):
                return work(request)
        except NoTurn:
            return too_many(request, BUSY, RETRY_SECONDS)

    def _work(self, request: HttpRequest) -> HttpResponseBase:
        connections[DEFAULT_DB_ALIAS] = connection = self._idle.get()
        try:
            connection.close_if_unusable_or_obsolete()  # as Django does at a request's start
            return super().get_response(request)
        finally:
            del connections[DEFAULT_DB_ALIAS]
            self._idle.put(connection)

    def _heavy_work(self, request: HttpRequest) -> HttpResponseBase:
        sys.setswitchinterval(SWITCH_SECONDS_BESIDE_HEAVY)
        try:
            return self._work(request)
        finally:
            sys.setswitchinterval(SWITCH_SECONDS)


def _receive(request: HttpRequest) -> None:
    """A slow sender must not use up a turn. Only a large upload is left to be read during it."""
    with suppress(RequestDataTooBig, UnreadablePostError, ValueError):  # the view will refuse it
        request.body  # noqa: B018


def _is_abandoned(request: HttpRequest) -> bool:
    """Whether nobody waits for the answer, and the request would store nothing."""
    if request.method == "POST" and request.path not in TEXT_PATHS:
        return False
    try:
        client: socket.socket = request.META["gunicorn.socket"]
        return not client.recv(1, socket.MSG_PEEK | socket.MSG_DONTWAIT)
    except BlockingIOError:
        return False
    except OSError:
        return True
