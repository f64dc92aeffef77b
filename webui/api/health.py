from django.http import HttpRequest, JsonResponse
from django.views.decorators.http import require_safe
from ninja import Router

from corpus.status import Status, health, status

router = Router(tags=["site"])


@router.get("/status", response=Status, summary="The active index, and what can be searched")
def get_status(request: HttpRequest) -> Status:
    return status()


@require_safe
def health_check(request: HttpRequest) -> JsonResponse:
    parts = health()
    return JsonResponse(parts, status=200 if all(parts.values()) else 503)
