from django.contrib.auth import views
from django.urls import path

sign_in = views.LoginView.as_view(template_name="accounts/sign_in.html")
choose_password = views.PasswordResetConfirmView.as_view(
    template_name="accounts/password.html",
    post_reset_login=True,
    post_reset_login_backend="django.contrib.auth.backends.ModelBackend",
    success_url="/",
)
change_password = views.PasswordChangeView.as_view(
    template_name="accounts/password.html", success_url="/"
)

urlpatterns = [
    path("sign-in", sign_in, name="sign-in"),
    path("sign-out", views.LogoutView.as_view(), name="sign-out"),
    path("welcome/<uidb64>/<token>", choose_password, name="choose-password"),
    path("password", change_password, name="change-password"),
]
