"""Signing in and out, and passwords."""

from typing import Any

from django.contrib import messages
from django.contrib.auth import views
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.messages.views import SuccessMessageMixin
from django.http import HttpRequest, HttpResponse

from webui.accounts.signed_out import AFTER_SIGNING_IN
from webui.serving.refusals import refuse

DEACTIVATED = "This account is deactivated, so its link does not work. An admin can reactivate it."


class SignIn(views.LoginView):
    template_name = "accounts/sign_in.html"

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        if notice := AFTER_SIGNING_IN.get(self.request.GET.get("after", "")):
            messages.info(self.request, notice)
        return super().form_valid(form)


class ChoosePassword(SuccessMessageMixin[Any], views.PasswordResetConfirmView):
    """Django calls `get` and `post` only for a link that is valid."""

    template_name = "accounts/password.html"
    post_reset_login = True
    post_reset_login_backend = "django.contrib.auth.backends.ModelBackend"
    success_url = "/"
    success_message = "Your password is saved, and you are signed in."
    http_method_names = ["get", "head", "post"]

    def get(self, request: HttpRequest, *arguments: Any, **options: Any) -> HttpResponse:
        return self._refusal() or super().get(request, *arguments, **options)

    def post(self, request: HttpRequest, *arguments: Any, **options: Any) -> HttpResponse:
        return self._refusal() or super().post(request, *arguments, **options)

    def _refusal(self) -> HttpResponse | None:
        return None if self.user and self.user.is_active else refuse(self.request, DEACTIVATED, 403)


class ChangePassword(SuccessMessageMixin[Any], views.PasswordChangeView):
    template_name = "accounts/password.html"
    success_url = "/"
    success_message = "Your password is changed."
