"""Tell visitors apart, and limit how much each may ask for. `turns` orders what they ask."""

import math
import threading
import time
from dataclasses import dataclass
from ipaddress import IPv6Address, ip_address, ip_network

import limits
from cachetools import LRUCache
from django.conf import settings
from django.http import HttpRequest, HttpResponse

from webui.serving.costs import is_heavy
from webui.serving.middleware import Handler
from webui.serving.refusals import refuse

SECONDS_A_REQUEST = 0.05  # a slower one counts as several against the rate limit
HEAVY_DEPOSIT = 20  # what a heavy request counts as, until its real cost is known
MOST_VISITORS = 20_000  # past that, the one not seen for longest is forgotten
UNKNOWN = "0.0.0.0"  # whoever has no valid address shares this one's limit
_THIS_MACHINE = ("127.0.0.1", "::1")
_HOUSEHOLD_BITS = 64  # of an IPv6 address: its owner can choose the rest freely


def client_address(request: HttpRequest) -> str:
    """Each of our proxies adds an address to the header. Those before them anyone can forge."""
    forwarded = request.META.get("HTTP_X_FORWARDED_FOR", "").replace(",", " ").split()
    chain = [*forwarded, request.META.get("REMOTE_ADDR") or ""]
    return _plain_address(chain[max(len(chain) - 1 - settings.PROXIES, 0)])


def _plain_address(text: str) -> str:
    """Without the port, brackets or zone that some proxies add."""
    if text.startswith("["):
        text = text[1:].partition("]")[0]
    elif text.count(":") == 1:
        text = text.partition(":")[0]
    try:
        address = ip_address(text.partition("%")[0])
    except ValueError:
        return UNKNOWN
    if isinstance(address, IPv6Address) and address.ipv4_mapped:
        return str(address.ipv4_mapped)
    return str(address)


def visitor_of(request: HttpRequest) -> str:
    address = client_address(request)
    if address in _THIS_MACHINE or ":" not in address:
        return address
    return str(ip_network((address, _HOUSEHOLD_BITS), strict=False))


def too_many(request: HttpRequest, reason: str, seconds: int) -> HttpResponse:
    response = refuse(request, reason, 429)
    response["Retry-After"] = seconds
    return response


@dataclass
class _Window:
    """What one visitor has spent in the current minute, or whatever period the limit names."""

    ends: float
    spent: int = 0


class RateLimit:
    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response
        self.rate = limits.parse(settings.RATE_LIMIT)
        # Counted in each process, so that searches go on while Redis is down.
        self.windows = LRUCache[str, _Window](MOST_VISITORS)
        self.lock = threading.Lock()

    def __call__(self, request: HttpRequest) -> HttpResponse:
        visitor = visitor_of(request)
        if visitor in _THIS_MACHINE:
            return self.get_response(request)
        deposit = HEAVY_DEPOSIT if is_heavy(request) else 1
        with self.lock:
            window = self._window_of(visitor)
            has_room = window.spent < self.rate.amount
            if has_room:
                window.spent += deposit
        if not has_room:
            if request.user.is_authenticated:
                return self.get_response(request)
            seconds = max(math.ceil(window.ends - time.monotonic()), 1)
            return too_many(
                request, f"Too many requests. Please try again in {seconds} s.", seconds
            )
        start = time.perf_counter()
        response = self.get_response(request)
        cost = 1 + int((time.perf_counter() - start) / SECONDS_A_REQUEST)
        with self.lock:
            window.spent += cost - deposit
        return response

    def _window_of(self, visitor: str) -> _Window:
        now, window = time.monotonic(), self.windows.get(visitor)
        if window is None or window.ends <= now:
            window = self.windows[visitor] = _Window(now + self.rate.get_expiry())
        return window
