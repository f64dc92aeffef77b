"""The JSON paths. Each module here has a `router`. webui.middleware answers for our own errors."""

import pkgutil
from importlib import import_module

from django.http import HttpRequest, HttpResponse
from ninja import NinjaAPI
from ninja.errors import ValidationError

from webui import __version__
from webui.refusals import refuse

api = NinjaAPI(
    title="Soundalike",
    version=__version__,
    description="The sound of English verse. No path needs a login, and none stores anything.",
)


@api.exception_handler(ValidationError)
def refuse_invalid(request: HttpRequest, error: ValidationError) -> HttpResponse:
    reasons = (f"{problem['loc'][-1]}: {problem['msg']}" for problem in error.errors)
    return refuse(request, "; ".join(reasons), 422)


for module in pkgutil.iter_modules(__path__, f"{__name__}."):
    api.add_router("", import_module(module.name).router)
