"""Load what the pages keep in memory before a visitor needs it, and again when it changes."""

import gc
import threading
import time
from collections.abc import Iterable
from wsgiref.util import setup_testing_defaults

from django.core.handlers.wsgi import WSGIHandler
from django.db import DatabaseError, connection

from corpus.pronouncing import word_counts
from corpus.snapshot import Snapshot, take_snapshot
from phonetics.batching import batches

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
POETS_WORDS = 20_000  # more than the Chicago corpus has outside the dictionary
_WORDS_AT_ONCE = 2000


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


def read_poets_words(snapshot: Snapshot) -> None:
    """Pages that read stored lines would otherwise have to guess a few of their words each time."""
    for words in batches(word_counts.commonest(POETS_WORDS), _WORDS_AT_ONCE):
        snapshot.pronouncer.read_all(words)


def keep_warm(application: WSGIHandler) -> None:
    threading.Thread(target=_watch, args=[application], daemon=True).start()


def _watch(application: WSGIHandler) -> None:
    warmed = None
    while True:
        time.sleep(SECONDS_BETWEEN_LOOKS)
        try:
            snapshot = take_snapshot()
            # A correction or a dictionary touches "lines" too.
            state = snapshot.active, snapshot.revision("lines")
            if snapshot.active and state != warmed:
                warm_up(application, (*SEARCHES, *THE_REST))
                read_poets_words(snapshot)
                warmed = state
                gc.collect()
                gc.freeze()  # or the collector would go through all that in some request's time
        except DatabaseError:
            connection.close()
