from django.http import HttpRequest
from django_htmx.middleware import HtmxDetails


def is_htmx(request: HttpRequest) -> bool:
    """As `request.htmx`, but also for a request that is refused before any middleware sees it."""
    return bool(HtmxDetails(request))
