"""Share the site fairly among its visitors."""

import time

import limits
from django.conf import settings
from django.http import HttpRequest, HttpResponse

from webui.middleware import Handler
from webui.refusals import refuse

SECONDS_A_REQUEST = 0.05  # a slower one counts as several against the rate limit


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
