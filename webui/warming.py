"""Load what the searches keep in memory before the first visitor needs it."""

from wsgiref.util import setup_testing_defaults

from django.core.handlers.wsgi import WSGIHandler

PATHS = ("/api/words?q=bouba", "/api/rhymes?q=love", "/api/lines?q=the+moon")


def warm_up(application: WSGIHandler) -> None:
    for address in PATHS:
        path, _, query = address.partition("?")
        environment = {
            "PATH_INFO": path,
            "QUERY_STRING": query,
            "REMOTE_ADDR": "127.0.0.1",
            "HTTP_X_FORWARDED_PROTO": "https",
        }
        setup_testing_defaults(environment)
        application(environment, lambda *_: print).close()
