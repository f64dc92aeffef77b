from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.csrf import csrf_exempt, csrf_protect
from django.views.decorators.http import require_http_methods

from corpus.index import building, versions
from corpus.models import Collection, IndexVersion, Job, Upload
from corpus.poems import uploading
from webui.accounts.access import curators_only
from webui.poems.forms import TOO_LARGE, ImportForm
from webui.serving.refusals import refuse


@csrf_exempt  # checked below: the check reads the whole body, so who and how much come first
@curators_only
@require_http_methods(["GET", "POST"])
def import_poems(request: HttpRequest) -> HttpResponse:
    if int(request.headers.get("Content-Length") or 0) > uploading.LARGEST_UPLOAD:
        return refuse(request, TOO_LARGE, 413)
    return _import_form(request)


@csrf_protect
def _import_form(request: HttpRequest) -> HttpResponse:
    if request.method == "GET":
        form = ImportForm(initial={"collection": request.GET.get("name")})
    elif (form := ImportForm(request.POST, request.FILES)).is_valid():
        upload = form.upload()
        upload.curator_id = request.user.pk
        uploading.stage(upload, form.named_files(), uploading.LARGEST_UNPACKED_UPLOAD)
        if not all("refusal" in preview for preview in upload.previews):
            return redirect("upload", upload.pk)
        for preview in upload.previews:
            form.add_error(None, "{name} was refused. {refusal}".format(**preview))
        upload.delete()
    context = {"form": form, "collections": Collection.objects.all()}
    return render(request, "collections/import.html", context, status=400 if form.errors else 200)


@curators_only
@require_http_methods(["GET", "POST"])
def upload(request: HttpRequest, upload_id: int) -> HttpResponse:
    """The preview, then the progress, then the report."""
    upload = get_object_or_404(Upload.objects.select_related("job"), pk=upload_id)
    if request.method == "POST" and "discard" in request.POST:
        if Upload.objects.filter(pk=upload_id, job=None).delete()[0]:
            messages.info(request, "Nothing was imported.")
            return redirect("import")
    elif request.method == "POST":
        uploading.begin(upload)
        return redirect("upload", upload_id)
    if upload.job is None:
        return render(request, "collections/preview.html", {"upload": upload})
    return render(request, "collections/report.html", {"upload": upload, **_state(upload.job)})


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
