"""What holds for every request: the content policy, and refusals in plain words."""

import logging
from collections.abc import Callable

from django.db import OperationalError
from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed

from corpus.snapshot import NotReady
from phonetics.errors import InputError
from webui.accounts.signed_out import ask_to_sign_in
from webui.serving.refusals import not_ready, refuse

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
        response = self.get_response(request)
        if isinstance(response, HttpResponseNotAllowed):  # a blank page
            reason = f"This address takes no {request.method} request, so nothing was done."
            refusal = refuse(request, reason, 405)
            refusal["Allow"] = response["Allow"]
            return refusal
        return response

    def process_view(self, request: HttpRequest, *view: object) -> HttpResponse | None:
        """Django's admin would come back from its sign-in page to an address that needs a POST."""
        match = request.resolver_match
        if not match or match.app_name != "admin" or match.url_name in ("login", "logout"):
            return None
        if request.method == "POST" and not request.user.is_authenticated:
            return ask_to_sign_in(request)
        return None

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
