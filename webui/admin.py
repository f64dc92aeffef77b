"""The admin's pages: the index, the workers' jobs and the accounts."""

from collections.abc import Callable
from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path
from django.views.decorators.http import require_POST

from corpus import jobs
from corpus.index import building, versions
from corpus.models import IndexVersion, Job
from phonetics.errors import InputError

admin.site.site_header = admin.site.site_title = "Soundalike"
admin.site.index_template = "admin/home.html"


class ReadOnly(admin.ModelAdmin[Any]):
    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False


def start() -> str:
    return f"{building.start_build()} is being built."


def cancel(version_id: int) -> str:
    versions.cancel(version_id)
    return f"Version {version_id} is cancelled."


def roll_back(version_id: int) -> str:
    versions.roll_back(version_id)
    return f"Going back to version {version_id}."


@admin.register(IndexVersion)
class IndexVersionAdmin(ReadOnly):
    list_display = ("__str__", "status", "news", "word_count", "line_count", "created", "finished")
    fields = list_display[1:]

    @admin.display(description="Progress or reason")
    def news(self, version: IndexVersion) -> str:
        is_building = version.status == IndexVersion.Status.BUILDING
        return building.progress(version) if is_building else version.error

    def get_queryset(self, request: HttpRequest) -> QuerySet[IndexVersion]:
        return IndexVersion.objects.defer(*IndexVersion.ARRAYS).order_by("-pk")

    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        is_busy = jobs.unfinished().exists()  # asked first, or the page could miss the last change
        context = {
            "title": "The search index",
            "building": versions.having(IndexVersion.Status.BUILDING),
            "previous": versions.having(IndexVersion.Status.PREVIOUS),
            "last_switch": jobs.calls_of(versions.switch_to).last(),
        }
        response = super().changelist_view(request, context)
        if is_busy:
            response["Refresh"] = "2"
        return response

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(require_POST(self.press))
        paths = [
            path("start/", view, {"button": start}, name="index-start"),
            path("<int:version_id>/cancel/", view, {"button": cancel}, name="index-cancel"),
            path(
                "<int:version_id>/roll-back/", view, {"button": roll_back}, name="index-roll-back"
            ),
        ]
        return paths + super().get_urls()

    def press(
        self, request: HttpRequest, button: Callable[..., str], **version: int
    ) -> HttpResponse:
        if not request.user.has_perm("corpus.change_indexversion"):
            raise PermissionDenied
        try:
            messages.success(request, button(**version))
        except InputError as error:
            messages.error(request, str(error))
        return redirect("admin:corpus_indexversion_changelist")


@admin.register(Job)
class JobAdmin(ReadOnly):
    list_display = ("__str__", "status", "progress", "error", "attempts", "worker", "started")
    list_filter = ("status",)
