"""Django's own pages for users, held to the rules of webui.accounts.membership."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.contrib import admin
from django.contrib.auth import forms
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.http import HttpRequest

from phonetics.errors import InputError
from webui.accounts import membership

ADMIN_RIGHTS = ("is_active", "is_staff", "is_superuser")


@contextmanager
def as_form_error() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise ValidationError(str(error)) from error


class ChangeForm(forms.UserChangeForm[User]):
    """The form that adds a user refuses twins by itself."""

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        if "username" in self.changed_data:  # twins from 0.1.0 can still be edited
            with as_form_error():
                membership.check_no_twin(name, self.instance.username)
        return name

    def clean(self) -> dict[str, Any] | None:
        if not all(self.cleaned_data.get(right) for right in ADMIN_RIGHTS):
            with as_form_error():
                membership.check_not_last_admin(self.instance)
        return super().clean()


class PasswordForm(forms.AdminPasswordChangeForm):  # type: ignore[type-arg]
    def clean_usable_password(self) -> str:
        choice: str = self.cleaned_data["usable_password"]
        if choice == "false":
            with as_form_error():
                membership.check_not_last_admin(self.user)
        return choice


admin.site.unregister(User)


@admin.register(User)
class AccountAdmin(UserAdmin[User]):
    form = ChangeForm
    change_password_form = PasswordForm

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        """An admin is demoted or deactivated first, which the last one cannot be."""
        is_admin = obj is not None and obj.is_superuser and obj.is_active
        return not is_admin and super().has_delete_permission(request, obj)
