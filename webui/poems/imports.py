"""The import form, and an upload's page: its preview, then the progress, then the report."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt, csrf_protect
from django.views.decorators.http import require_http_methods

from corpus.index import building, versions
from corpus.models import Collection, IndexVersion, Job, Upload
from corpus.poems import receiving, staging, uploading
from webui.accounts.access import curators_only
from webui.poems.forms import TOO_LARGE, EarlierUploadForm, ImportForm, StartForm, cleaned
from webui.poems.preview_list import preview_context
from webui.serving.htmx import is_htmx
from webui.serving.refusals import refuse


@csrf_exempt  # checked below: the check reads the whole body, so who and how much come first
@curators_only
@require_http_methods(["GET", "POST"])
def import_poems(request: HttpRequest) -> HttpResponse:
    if int(request.headers.get("Content-Length") or 0) > receiving.LARGEST_UPLOAD:
        return refuse(request, TOO_LARGE, 413)
    return _import_form(request)


@csrf_protect
def _import_form(request: HttpRequest) -> HttpResponse:
    if request.method == "GET":
        form = ImportForm(initial=_as_it_was_filled(request))
    elif (form := ImportForm(request.POST, request.FILES)).is_valid():
        upload = form.upload()
        upload.curator_id = request.user.pk
        receiving.receive(upload, form.named_files(), receiving.LARGEST_UNPACKED_UPLOAD)
        uploading.read(upload.pk)
        upload.refresh_from_db()
        if not all("refusal" in preview for preview in upload.previews):
            return redirect("upload", upload.pk)
        for preview in upload.previews:
            form.add_error(None, "{name} was refused. {refusal}".format(**preview))
        upload.delete()
    context = {"form": form, "collections": Collection.objects.all()}
    return render(request, "collections/import.html", context, status=400 if form.errors else 200)


def _as_it_was_filled(request: HttpRequest) -> dict[str, object]:
    if not (form := EarlierUploadForm(request.GET)).is_valid():
        messages.info(request, "That preview has been imported or discarded, and its text is gone.")
        return {}
    upload = form.cleaned_data["upload"]
    if upload is None:
        return {"collection": request.GET.get("name")}
    if names := [file["name"] for file in upload.previews if file["name"] != receiving.PASTED]:
        messages.info(request, f"Choose your files again: {', '.join(names)}.")
    return {
        "text": receiving.pasted_text(upload),
        "collection": upload.collection_name,
        "poet": upload.poet,
        "format": upload.format,
        "encoding": upload.encoding,
    }


@curators_only
@require_http_methods(["GET", "POST"])
@never_cache  # Back must show a preview as it is now
def upload(request: HttpRequest, upload_id: int) -> HttpResponse:
    if request.method == "POST":
        return _import_or_discard(request, upload_id)
    uploads = Upload.objects.select_related("job", "reading")
    upload = get_object_or_404(uploads, pk=upload_id)
    if not upload.job and not upload.reading and staging.unread(upload):
        uploading.read(upload_id)  # as version 0.1.0 left it
        upload = get_object_or_404(uploads, pk=upload_id)
    if upload.job:
        return render(request, "collections/report.html", {"upload": upload, **_state(upload.job)})
    if job := upload.reading:
        context = {"upload": upload, "job": job, "is_working": job.status in Job.UNFINISHED}
        return render(request, "collections/reading.html", context)
    if "reading" in request.GET and is_htmx(request):  # its last poll: show the whole preview
        return HttpResponse(headers={"HX-Refresh": "true"})
    return render(request, "collections/preview.html", preview_context(upload, request.GET))


def _import_or_discard(request: HttpRequest, upload_id: int) -> HttpResponse:
    try:
        if "discard" in request.POST:
            uploading.discard(upload_id)
            messages.info(request, "Nothing was imported.")
            return redirect("import")
        uploading.begin(upload_id, cleaned(StartForm(request.POST))["seen"])
    except (uploading.OutOfDate, uploading.NoLongerAPreview) as error:
        messages.error(request, str(error))
    return back_to_upload(upload_id)


def back_to_upload(upload_id: int) -> HttpResponse:
    is_there = Upload.objects.filter(pk=upload_id).exists()
    return redirect("upload", upload_id) if is_there else redirect("import")


def _state(job: Job) -> dict[str, object]:
    version = versions.having(IndexVersion.Status.BUILDING)
    is_ours = (
        version and job.started and job.finished and job.started < version.created < job.finished
    )
    names = {report.get("collection") for report in job.result or []}
    return {
        "job": job,
        "is_working": job.status in Job.UNFINISHED or is_ours,
        "indexing": building.progress(version) if version and is_ours else "",
        "collections": Collection.objects.filter(name__in=names),
    }
