"""Each module in webui.views lists the addresses of its page as `urlpatterns`."""

import pkgutil

from django.contrib import admin
from django.templatetags.static import static
from django.urls import include, path
from django.views.generic import RedirectView

from webui import refusals, user_admin, views  # noqa: F401
from webui.api import api

urlpatterns = [
    path("api/", api.urls),
    *(
        path("", include(module.name))
        for module in pkgutil.iter_modules(views.__path__, "webui.views.")
    ),
    path("favicon.ico", RedirectView.as_view(url=static("soundalike/icon.svg"))),  # the admin's
    path("admin/", admin.site.urls),
]

handler400 = refusals.bad_request
handler403 = refusals.forbidden
handler404 = refusals.not_found
handler500 = refusals.server_error
