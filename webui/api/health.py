from django.http import HttpRequest, JsonResponse
from django.views.decorators.http import require_safe

from corpus.status import health


@require_safe
def health_check(request: HttpRequest) -> JsonResponse:
    parts = health()
    return JsonResponse(parts, status=200 if all(parts.values()) else 503)
