from django.contrib import admin
from django.templatetags.static import static
from django.urls import include, path
from django.views.generic import RedirectView

from webui.accounts import user_admin  # noqa: F401
from webui.serving import refusals

urlpatterns = [
    path("", include("webui.search.urls")),
    path("", include("webui.write.urls")),
    path("", include("webui.studio.urls")),
    path("", include("webui.poems.urls")),
    path("", include("webui.desk.urls")),
    path("", include("webui.about.urls")),
    path("", include("webui.accounts.urls")),
    path("", include("webui.api.urls")),
    path("favicon.ico", RedirectView.as_view(url=static("soundalike/icon.svg"))),  # the admin's
    path("admin/", admin.site.urls),
]

handler400 = refusals.bad_request
handler403 = refusals.forbidden
handler404 = refusals.not_found
handler500 = refusals.server_error
