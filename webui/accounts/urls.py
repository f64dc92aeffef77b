from django.contrib.auth.views import LogoutView
from django.urls import path

from webui.accounts import people, sign_in
from webui.accounts.access import signed_in_only

urlpatterns = [
    path("sign-in", sign_in.SignIn.as_view(), name="sign-in"),
    path("sign-out", LogoutView.as_view(), name="sign-out"),
    path("welcome/<uidb64>/<token>", sign_in.ChoosePassword.as_view(), name="choose-password"),
    path("password", signed_in_only(sign_in.ChangePassword.as_view()), name="change-password"),
    path("accounts", people.list_and_invite, name="accounts"),
    path("accounts/<int:user_id>/link", people.link, name="account-link"),
    path(
        "accounts/<int:user_id>/deactivate",
        people.set_active,
        {"is_active": False},
        name="deactivate",
    ),
    path(
        "accounts/<int:user_id>/reactivate",
        people.set_active,
        {"is_active": True},
        name="reactivate",
    ),
]
