"""The JSON paths. webui.serving.middleware answers for our own errors."""

from django.http import HttpRequest, HttpResponse
from ninja import NinjaAPI
from ninja.errors import ValidationError

from webui import __version__
from webui.api import health, patterns, pronounce, review_queue, rhyme_search, search, studio
from webui.serving.refusals import refuse

api = NinjaAPI(
    title="Soundalike",
    version=__version__,
    description="The sound of English verse. No path needs a login, and none stores anything.",
)


@api.exception_handler(ValidationError)
def refuse_invalid(request: HttpRequest, error: ValidationError) -> HttpResponse:
    reasons = (f"{problem['loc'][-1]}: {problem['msg']}" for problem in error.errors)
    return refuse(request, "; ".join(reasons), 422)


for module in (patterns, pronounce, rhyme_search, search, review_queue, health, studio):
    api.add_router("", module.router)
