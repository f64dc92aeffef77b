"""Answers to a page that was opened before its reader signed out, or signed in again."""

from urllib.parse import urlsplit, urlunsplit

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme

from webui.serving.htmx import is_htmx
from webui.serving.refusals import FOR_PROGRAMS, refuse

NOTHING_DONE = "You were signed out, so nothing was done."
# What to say once someone has signed in, by the `after` in the sign-in page's address.
AFTER_SIGNING_IN = {
    "form": f"{NOTHING_DONE} Now you can try again.",
    "tab": "You are signed in. Go back to your other tab, and try again.",
}


def ask_to_sign_in(request: HttpRequest) -> HttpResponse:
    if is_htmx(request):
        # htmx would follow a redirect, and draw the sign-in page over what was typed.
        response = refuse(request, NOTHING_DONE, 403)
        response["Sign-In"] = reverse("sign-in", query={"after": "tab"})
        return response
    if request.method in ("GET", "HEAD"):
        return redirect(reverse("sign-in", query={"next": request.get_full_path()}))
    # A form's own address may take nothing but a POST.
    return redirect(reverse("sign-in", query={"next": _came_from(request), "after": "form"}))


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Django's CSRF check failed. Signing in changes the token, so most often the tab is old."""
    if request.path.startswith(FOR_PROGRAMS) or is_htmx(request):
        get_token(request)  # sets the cookie, if that is what was missing
        return refuse(request, "This page was out of date, so nothing was done. Try again.", 403)
    context = {"back": _came_from(request), "fields": _fields_to_send_again(request)}
    return render(request, "accounts/stale_form.html", context, status=403)


def _fields_to_send_again(request: HttpRequest) -> list[tuple[str, str]]:
    """None of another site's form, which one click would then send. No passwords or files."""
    if not _is_from_our_page(request) or request.content_type == "multipart/form-data":
        return []
    fields = [("came_from", _came_from(request))]
    for name, values in request.POST.lists():
        if "password" in name:
            return []
        if name not in ("csrfmiddlewaretoken", "came_from"):
            fields += [(name, value) for value in values]
    return fields


def _is_from_our_page(request: HttpRequest) -> bool:
    ours = (f"{request.scheme}://{request.get_host()}", settings.PUBLIC_URL)
    return request.headers.get("Origin") in ours


def _came_from(request: HttpRequest) -> str:
    """The page that held the form. A form that is sent again names it itself."""
    address = request.headers.get("Referer", "")
    if request.content_type != "multipart/form-data":  # which would be read whole, files and all
        address = request.POST.get("came_from", address)
    if not url_has_allowed_host_and_scheme(address, request.get_host()):
        return "/"
    page = urlunsplit(urlsplit(address)._replace(scheme="", netloc=""))
    return page if url_has_allowed_host_and_scheme(page, None) else "/"
