"""What holds for every request: the content policy, the rate limit, and refusals in plain words."""

import logging
import time
from collections.abc import Callable

import limits
from django.conf import settings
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

SECONDS_A_REQUEST = 0.05  # a slower one counts as several against the rate limit

logger = logging.getLogger(__name__)


def content_security_policy(get_response: Handler) -> Handler:
    def add_policy(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response["Content-Security-Policy"] = POLICY
        return response

    return add_policy


def client_address(request: HttpRequest) -> str:
    """Each of our proxies adds an address to the header. Those before them anyone can forge."""
    forwarded = request.headers.get("X-Forwarded-For", "").replace(",", " ").split()
    chain = [*forwarded, request.META.get("REMOTE_ADDR")]
    return str(chain[max(len(chain) - 1 - settings.PROXIES, 0)] or "")


class RateLimit:
    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response
        # Counted in each process, so that searches go on while Redis is down.
        self.limiter = limits.strategies.FixedWindowRateLimiter(limits.storage.MemoryStorage())
        self.rate = limits.parse(settings.RATE_LIMIT)

    def __call__(self, request: HttpRequest) -> HttpResponse:
        address = client_address(request)
        if address in ("127.0.0.1", "::1"):
            return self.get_response(request)
        if not self.limiter.hit(self.rate, address) and not request.user.is_authenticated:
            response = refuse(request, "Too many requests. Please wait a minute.", 429)
            response["Retry-After"] = self.rate.get_expiry()
            return response
        start = time.perf_counter()
        response = self.get_response(request)
        if more := int((time.perf_counter() - start) / SECONDS_A_REQUEST):
            self.limiter.hit(self.rate, address, cost=more)
        return response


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
