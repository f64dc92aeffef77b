from django.http import HttpRequest
from ninja import Router

from corpus.status import Status, status

router = Router(tags=["site"])


@router.get("/status", response=Status, summary="The active index, and what can be searched")
def get_status(request: HttpRequest) -> Status:
    return status()
