"""Say why a request cannot be met: as JSON to a program, and as a page to a person."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string

from corpus.status import activity, last_failure
from webui.serving.htmx import is_htmx

FOR_PROGRAMS = ("/api/", "/datamuse/")


def refuse(request: HttpRequest, reason: str, status: int) -> HttpResponse:
    if request.path.startswith(FOR_PROGRAMS):
        return JsonResponse({"detail": reason}, status=status)
    if is_htmx(request):
        return HttpResponse(reason, status=status, content_type="text/plain; charset=utf-8")
    # Without the request, whose user could not be looked up if the database is what failed.
    return HttpResponse(render_to_string("refusal.html", {"reason": reason}), status=status)


def not_ready(request: HttpRequest) -> HttpResponse:
    doing, failure = activity(), last_failure()
    if request.path.startswith(FOR_PROGRAMS) or is_htmx(request):
        return refuse(request, f"The index is not ready yet. {doing}".strip(), 503)
    response = render(request, "not_ready.html", {"doing": doing, "failure": failure}, status=503)
    response["Refresh"] = response["Retry-After"] = "2"
    return response


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refuse(request, "That request is too large, malformed, or for another host name.", 400)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refuse(request, "Your account may not do that. An admin can make you a curator.", 403)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refuse(request, "There is nothing at this address.", 404)


def server_error(request: HttpRequest) -> HttpResponse:
    return refuse(request, "Something went wrong on our side. It is in the site's log.", 500)
