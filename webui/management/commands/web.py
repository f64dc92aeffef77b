import gc
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.core.management.base import BaseCommand
from django.db import connections
from gunicorn.app.base import BaseApplication
from gunicorn.util import close_graceful
from gunicorn.workers.gthread import ThreadWorker

from webui.serving.application import THREADS, Application
from webui.serving.warming import SEARCHES, keep_warm, warm_up


class Command(BaseCommand):
    help = "Run the web server alone, on the servers that DATABASE_URL and REDIS_URL name."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="the address to listen on")

    def handle(self, host: str, **options: Any) -> None:
        if ":" in host:
            host = f"[{host.strip('[]')}]"
        Gunicorn(f"{host}:{settings.PORT}").run()


class Worker(ThreadWorker):  # type: ignore[misc]
    def handle(self, connection: Any) -> Any:
        """Gunicorn waits up to 2 s for each client to hang up, in the thread that accepts the
        others. Here the request's own thread waits, and leaves that one nothing to close."""
        if not (stays_open := super().handle(connection)):
            close_graceful(connection.sock)
            connection.close = lambda graceful=False: None
        return stays_open


class Gunicorn(BaseApplication):  # type: ignore[misc]
    def __init__(self, address: str) -> None:
        self.address = address
        self.unqueued = WSGIHandler()
        super().__init__()

    def load_config(self) -> None:
        self.cfg.set("bind", self.address)
        self.cfg.set("workers", settings.PROCESSES)
        self.cfg.set("worker_class", Worker)
        self.cfg.set("threads", THREADS)
        # A kept connection stays with one process, which may be busy while another is idle.
        self.cfg.set("keepalive", 0)
        self.cfg.set("timeout", 120)
        self.cfg.set("limit_request_line", 8190)
        self.cfg.set("preload_app", True)
        self.cfg.set("post_worker_init", lambda worker: keep_warm(self.unqueued))
        # An export is read as it is sent, after its turn, over a connection of its own.
        self.cfg.set("post_request", lambda worker, request: connections.close_all())
        self.cfg.set("control_socket_disable", True)

    def load(self) -> WSGIHandler:
        warm_up(self.unqueued, SEARCHES)
        connections.close_all()
        gc.freeze()  # the forked processes then share the lexicon's pages, and never scan them
        gc.set_threshold(20_000)  # more than a search allocates
        return Application()
