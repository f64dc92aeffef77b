"""Invite people, and close and open their accounts."""

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.contrib.auth.models import Group, User
from django.contrib.auth.tokens import default_token_generator
from django.core.exceptions import ValidationError
from django.db import transaction
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from corpus.db import locks
from corpus.setup import CURATORS
from phonetics.errors import InputError
from webui.launcher.address import site_address

FIRST_ADMIN = "admin"


@transaction.atomic
def invite(name: str) -> User:
    """The account of just that name. A new name becomes a curator's."""
    locks.hold(locks.Lock.SETUP)  # or two invitations at once could make twins
    name = User.normalize_username(name.strip())
    try:
        User._meta.get_field("username").clean(name, None)
    except ValidationError as error:
        raise InputError(" ".join(error.messages)) from error
    user = User.objects.filter(username=name).first()
    if user is None:
        check_no_twin(name)
        user = User.objects.create_user(name)
        user.groups.add(Group.objects.get(name=CURATORS))
    if not user.is_active:
        raise InputError(f"“{user}” is deactivated. An admin can reactivate it under Accounts.")
    return user


def check_no_twin(name: str, former_name: str = "") -> None:
    # Not taken for the same person, who would be handed a link to another's account.
    if twin := User.objects.filter(username__iexact=name).exclude(username=former_name).first():
        raise InputError(
            f"There is already an account “{twin}”, and names may not differ only in capitals."
        )


@transaction.atomic
def set_active(user: User, is_active: bool) -> None:
    if not is_active:
        check_not_last_admin(user)
    user.is_active = is_active
    user.save(update_fields=["is_active"])


@transaction.atomic
def check_not_last_admin(user: User) -> None:
    """Call it in the transaction that takes the rights away: two admins may do so to each other."""
    locks.hold(locks.Lock.SETUP)
    admins = User.objects.filter(is_superuser=True, is_staff=True, is_active=True)
    others = admins.exclude(pk=user.pk).exclude(password__startswith=UNUSABLE_PASSWORD_PREFIX)
    if admins.filter(pk=user.pk).exists() and not others.exists():
        raise InputError(f"No admin but “{user}” can sign in. Make another admin first.")


def sign_in_link(user: User) -> str:
    """An address where the user chooses a password. It works once, within three days."""
    user_id = urlsafe_base64_encode(str(user.pk).encode())
    token = default_token_generator.make_token(user)
    return site_address() + reverse("choose-password", args=[user_id, token])


def first_admin_invitation() -> str:
    """Make the first admin, who has no password, and say how to sign in until one is chosen."""
    admins = User.objects.filter(is_superuser=True, is_active=True).order_by("pk")
    if not admins.exists() and not User.objects.filter(username__iexact=FIRST_ADMIN).exists():
        User.objects.create_superuser(FIRST_ADMIN)
    if any(admin.has_usable_password() for admin in admins) or not admins:
        return ""
    admin = admins[0]
    return f"Sign in as {admin} by this link, which works once:\n  {sign_in_link(admin)}"
