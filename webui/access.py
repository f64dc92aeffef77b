"""Visitors read, curators annotate and import, and admins do all that and run the site."""

from collections.abc import Callable
from typing import TypeVar

from django.conf import settings
from django.contrib.auth.decorators import login_required, permission_required
from django.contrib.auth.models import User
from django.contrib.auth.tokens import default_token_generator
from django.http import HttpResponseBase
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

View = TypeVar("View", bound=Callable[..., HttpResponseBase])


def signed_in_only(view: View) -> View:
    """Send a visitor to sign in."""
    return login_required(view)


def curators_only(view: View) -> View:
    """Send a visitor to sign in, and refuse an account that is no curator's."""
    return signed_in_only(permission_required("corpus.curate", raise_exception=True)(view))


def sign_in_link(user: User) -> str:
    """An address where the user chooses a password. It works once, within three days."""
    user_id = urlsafe_base64_encode(str(user.pk).encode())
    token = default_token_generator.make_token(user)
    return str(settings.PUBLIC_URL) + reverse("choose-password", args=[user_id, token])


def first_admin_invitation() -> str:
    """Make the first admin, who has no password, and say how to sign in until one is chosen."""
    admins = User.objects.filter(is_superuser=True)
    if not admins.exists() and not User.objects.filter(username="admin").exists():
        User.objects.create_superuser("admin")
    if any(admin.has_usable_password() for admin in admins) or not admins:
        return ""
    admin = admins[0]
    return f"Sign in as {admin} by this link, which works once:\n  {sign_in_link(admin)}"
