"""Load what the pages keep in memory before a visitor needs it, and again when it changes."""

import gc
import threading
import time
from collections.abc import Iterable
from wsgiref.util import setup_testing_defaults

from django.core.handlers.wsgi import WSGIHandler
from django.db import DatabaseError, connection

from corpus.snapshot import take_snapshot

# These come before the port opens. The rest would double the wait, and follow in the background.
SEARCHES = ("/words?q=bouba", "/lines?q=the+moon")
THE_REST = (
    "/rhymes?q=love",
    "/phrases?q=ice+cream",
    "/next-line?q=the+moon",
    "/studio/walk?seed=1",
    "/studio/arithmetic?q=sub%2Bmarine",
    "/studio/tint",
    "/studio/patterns",
    "/studio/map",
    "/desk",
)
SECONDS_BETWEEN_LOOKS = 2


def warm_up(application: WSGIHandler, addresses: Iterable[str]) -> None:
    for address in addresses:
        path, _, query = address.partition("?")
        environment = {
            "PATH_INFO": path,
            "QUERY_STRING": query,
            "REMOTE_ADDR": "127.0.0.1",
            "HTTP_X_FORWARDED_PROTO": "https",
        }
        setup_testing_defaults(environment)
        application(environment, lambda *_: print).close()


def keep_warm(application: WSGIHandler) -> None:
    threading.Thread(target=_watch, args=[application], daemon=True).start()


def _watch(application: WSGIHandler) -> None:
    warmed = None
    while True:
        time.sleep(SECONDS_BETWEEN_LOOKS)
        try:
            snapshot = take_snapshot()
        except DatabaseError:
            connection.close()
            continue
        state = (
            snapshot.active,
            snapshot.revision("lines"),
        )  # a correction or a dictionary touches this too
        if snapshot.active and state != warmed:
            warm_up(application, (*SEARCHES, *THE_REST))
            warmed = state
            gc.collect()
            gc.freeze()  # or the collector would go through all that again, in some request's time
