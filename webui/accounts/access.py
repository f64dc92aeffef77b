"""Visitors read, curators annotate and import, and admins do all that and run the site."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

from django.contrib.auth.decorators import permission_required
from django.http import HttpRequest, HttpResponseBase

from webui.accounts.signed_out import ask_to_sign_in
from webui.serving.refusals import refuse

View = TypeVar("View", bound=Callable[..., HttpResponseBase])


def signed_in_only(view: View) -> View:
    """Send a visitor to sign in."""

    @wraps(view)
    def guarded(request: HttpRequest, *arguments: Any, **options: Any) -> HttpResponseBase:
        if not request.user.is_authenticated:
            return ask_to_sign_in(request)
        return view(request, *arguments, **options)

    return cast(View, guarded)


def curators_only(view: View) -> View:
    """Send a visitor to sign in, and refuse an account that is no curator's."""
    return signed_in_only(permission_required("corpus.curate", raise_exception=True)(view))


def admins_only(view: View) -> View:
    """Send a visitor to sign in, and refuse an account that is no admin's."""

    @wraps(view)
    def guarded(request: HttpRequest, *arguments: Any, **options: Any) -> HttpResponseBase:
        if not request.user.is_superuser:
            return refuse(request, "Only an admin may do that.", 403)
        return view(request, *arguments, **options)

    return signed_in_only(cast(View, guarded))
