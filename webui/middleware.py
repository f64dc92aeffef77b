"""What holds for every request: the content policy, and refusals in plain words."""

import logging
from collections.abc import Callable

from django.db import OperationalError
from django.http import HttpRequest, HttpResponse

from corpus.snapshot import NotReady
from phonetics.errors import InputError
from webui.refusals import not_ready, refuse

Handler = Callable[[HttpRequest], HttpResponse]

POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)

logger = logging.getLogger(__name__)


def content_security_policy(get_response: Handler) -> Handler:
    def add_policy(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response["Content-Security-Policy"] = POLICY
        return response

    return add_policy


class Refusals:
    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if "%00" in request.get_full_path():
            return refuse(request, "The address holds a NUL character, which is not text.", 400)
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, InputError):
            return refuse(request, str(error), 400)
        if isinstance(error, NotReady):
            return not_ready(request)
        if isinstance(error, OperationalError):
            logger.error("The database failed: %s", error)
            reason = "The database is not answering, or has no room left. Nothing was changed."
            return refuse(request, reason, 503)
        return None
