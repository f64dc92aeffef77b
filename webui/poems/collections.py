from collections.abc import Iterator

from django.core.paginator import Paginator
from django.db.models import Count, Sum
from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from corpus import jobs
from corpus.models import Collection, Upload
from corpus.poems import exporting, removing
from phonetics.errors import InputError
from phonetics.spaces import SpaceName
from webui.accounts.access import curators_only
from webui.downloads import BYTE_ORDER_MARK, attachment
from webui.poems.browsing import ROWS_A_PAGE
from webui.poems.forms import ExportForm, RemovalForm

_COUNTED = Collection.objects.annotate(
    poem_count=Count("poems"), line_count=Sum("poems__line_count", default=0)
).order_by("name")


@require_safe
def collections(request: HttpRequest) -> HttpResponse:
    context = {
        "page": Paginator(_COUNTED.all(), ROWS_A_PAGE).get_page(request.GET.get("page")),
        "uploads": Upload.objects.exclude(job=None).select_related("job").order_by("-pk")[:10],
        "export_form": ExportForm(label_suffix=""),
    }
    return render(request, "collections/collections.html", context)


@require_safe
def collection(request: HttpRequest, collection_id: int) -> HttpResponse:
    collection = get_object_or_404(_COUNTED.all(), pk=collection_id)
    poems = collection.poems.select_related("poet").order_by("pk")
    context = {
        "collection": collection,
        "page": Paginator(poems, ROWS_A_PAGE).get_page(request.GET.get("page")),
        "export_form": ExportForm(initial={"collection": collection}, label_suffix=""),
    }
    return render(request, "collections/collection.html", context)


@curators_only
@require_http_methods(["GET", "POST"])
def remove(request: HttpRequest, collection_id: int) -> HttpResponse:
    collection = get_object_or_404(_COUNTED.all(), pk=collection_id)
    if (form := RemovalForm(request.POST)).is_valid():
        reviews = form.cleaned_data["reviews"]
        job = jobs.enqueue(
            removing.remove_collection, collection_id=collection_id, reviews_agreed=reviews
        )
        return redirect("removal", job.pk)
    context = {"collection": collection, "reviews": removing.review_count(collection_id)}
    return render(request, "collections/remove.html", context)


@curators_only
@require_safe
def removal(request: HttpRequest, job_id: int) -> HttpResponse:
    job = get_object_or_404(removing.removals(), pk=job_id)
    context = {"job": job, "is_working": job.status in job.UNFINISHED}
    return render(request, "collections/removal.html", context)


@curators_only
@require_safe
def export(request: HttpRequest) -> HttpResponseBase:
    if not (form := ExportForm(request.GET)).is_valid():
        raise InputError(f"Choose the export’s {' and '.join(form.errors)} from the list.")
    name, collection = form.cleaned_data["format"], form.cleaned_data["collection"]
    space: SpaceName = form.cleaned_data["space"] or "paper"
    pieces = exporting.export(name, collection, form.cleaned_data["approved"], space)
    format = exporting.FORMATS[name]
    return StreamingHttpResponse(
        _marked(pieces) if format.suffix == "csv" else pieces,
        headers=attachment(f"{collection or 'soundalike'} {name}", format.suffix, format.media),
    )


def _marked(pieces: Iterator[str]) -> Iterator[str]:
    yield BYTE_ORDER_MARK
    yield from pieces
