"""An upload's course once it is received: it is read, maybe amended, and imported by a worker."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from corpus import jobs
from corpus.models import Job, StagedPoem, Upload, UploadPart
from corpus.poems import staging
from corpus.poems.importing import MOST_PROBLEMS, add_poems, lines_to_come, publish
from corpus.poems.previewing import IN_DOUBT
from corpus.poems.staged_poems import as_it_will_be_stored, in_file_order
from phonetics.errors import InputError

# A request reads so much itself, for so long. More than that is left to a worker. The clock alone
# is not enough, as a reader may weigh a whole text before it yields a poem.
READ_AT_ONCE = 50_000  # bytes, unpacked
CPU_SECONDS_AT_ONCE = 1.0

_KEPT_FOR = timedelta(days=1)
_GIVEN_UP = (Job.Status.FAILED, Job.Status.CANCELLED)
_REPORTED = ("name", "format", "encoding", "collection", "left_out", "left_out_count")


class OutOfDate(InputError):
    def __init__(self) -> None:
        super().__init__(
            "The preview had changed since that page was shown, so nothing more was done. "
            "This is how it stands now."
        )


class NoLongerAPreview(InputError):
    def __init__(self) -> None:
        super().__init__("That preview had been imported or discarded, so nothing was changed.")


@contextmanager
def changing(upload_id: int, seen: int | None = None) -> Iterator[Upload]:
    """Around a change to a preview, which it counts. Changes and the import take turns.
    With `seen`, it is refused if the preview has changed at all since then."""
    with transaction.atomic():
        upload = _locked(upload_id)
        if upload is None or upload.job_id:
            raise NoLongerAPreview
        _check_seen(upload, seen)
        upload.changes += 1
        upload.save(update_fields=["changes"])
        yield upload


@transaction.atomic
def read(upload_id: int) -> None:
    """Have the unread files read, unless that is in hand."""
    upload = _locked(upload_id)
    if upload is None or upload.job_id or upload.reading_id or not staging.unread(upload):
        return
    sizes = [preview.get("size") for preview in staging.unread(upload).values()]
    if None not in sizes and sum(filter(None, sizes)) <= READ_AT_ONCE:
        with suppress(staging.OutOfTime), transaction.atomic():
            upload.previews = staging.read_unread(upload, CPU_SECONDS_AT_ONCE)
    if staging.unread(upload):
        upload.reading = jobs.enqueue(read_files, upload_id=upload_id)
    upload.save(update_fields=["previews", "reading"])


def read_files(upload_id: int) -> None:
    """A job. It locks the upload only at its end, so that no request waits for it."""
    rows = Upload.objects.filter(pk=upload_id, job=None)
    upload = rows.first()
    if upload is None or not rows.update(previews=staging.read_unread(upload), reading=None):
        raise jobs.Cancelled


def read_again(upload_id: int, number: int, seen: int, chosen: dict[str, str]) -> None:
    """With another format or encoding. The amendments to that file are lost."""
    with changing(upload_id, seen) as upload:
        if staging.unread(upload):
            raise OutOfDate
        if number >= len(upload.previews) or not upload.previews[number].get("is_read"):
            raise InputError("That file was not kept, so it cannot be read again.")
        preview = staging.as_received(upload.previews[number])
        upload.previews[number] = preview | {"chosen": preview.get("chosen", {}) | chosen}
        upload.save(update_fields=["previews"])
        upload.poems.filter(file_number=number).delete()
        read(upload_id)


@transaction.atomic
def begin(upload_id: int, seen: int | None = None) -> Job:
    """Hand the upload to a worker, once however often it is asked."""
    upload = _locked(upload_id)
    if upload is None:
        raise NoLongerAPreview
    if upload.job is None:
        _check_seen(upload, seen)
        if upload.reading:
            jobs.cancel(upload.reading)  # the import reads for itself
        upload.job = jobs.enqueue(import_files, upload_id=upload_id)
        upload.save(update_fields=["job"])
    return upload.job


@transaction.atomic
def discard(upload_id: int) -> None:
    upload = _locked(upload_id)
    if upload and upload.job_id:
        raise NoLongerAPreview
    if upload:
        if upload.reading:
            jobs.cancel(upload.reading)
        upload.delete()


def import_files(upload_id: int) -> list[dict[str, Any]]:
    """A job. Its result has a report on each file, which went in whole or not at all."""
    upload = Upload.objects.get(pk=upload_id)
    upload.previews = staging.read_unread(upload)
    new = lines_to_come()
    reports = [import_file(upload, number) for number in range(len(upload.previews))]
    if any(report.get("poems") for report in reports):
        publish(new)
    upload.parts.all().delete()
    upload.poems.all().delete()
    Upload.objects.filter(pk=upload_id).update(previews=[])  # the report takes their place
    return reports


def import_file(upload: Upload, number: int) -> dict[str, Any]:
    """Store the poems that are staged for one file, and report on it."""
    preview = upload.previews[number]
    name = preview["name"]
    if "refusal" in preview:
        return {"name": name, "refusal": preview["refusal"]}
    rows = upload.poems.filter(file_number=number)
    kept = in_file_order(rows.filter(is_left_out=False))
    poems = ((name, as_it_will_be_stored(row)) for row in kept)
    try:
        tally = add_poems(poems, preview["collection"], once_a_site=not upload.collection_name)
    except InputError as error:
        return {"name": name, "refusal": str(error)}
    return {
        **{key: preview[key] for key in _REPORTED},
        **asdict(tally),
        **doubts_in(upload, number),
        "poems_left_out": rows.filter(is_left_out=True).count(),
    }


def doubts_in(upload: Upload, number: int) -> dict[str, Any]:
    """For a report on one file: how many poems are doubtful, and the first of their doubts."""
    rows = upload.poems.filter(IN_DOUBT, file_number=number, is_left_out=False)
    first = rows.only("title", "doubts", "upload").order_by(*StagedPoem.FILE_ORDER)[:MOST_PROBLEMS]
    doubts = [f"“{row}”: {doubt}" for row in first for doubt in row.doubts]
    return {"doubtful": rows.count(), "doubts": doubts[:MOST_PROBLEMS]}


def forget_collection(name: str) -> None:
    """Delete the previews and reports of its files, which quote them. An import that is under way
    is left to finish."""
    naming_it = [{"collection": name}]
    uploads = Upload.objects.filter(
        Q(previews__contains=naming_it) | Q(job__result__contains=naming_it)
    )
    forget(uploads.exclude(job__status__in=Job.UNFINISHED))


@transaction.atomic
def forget(uploads: QuerySet[Upload]) -> None:
    # Locked first, or a poem that is being staged would be left without its upload.
    list(uploads.select_for_update(of=["self"]).values_list("pk"))
    jobs.unfinished().filter(pk__in=uploads.values("reading")).update(status=Job.Status.CANCELLED)
    Job.objects.filter(upload__in=uploads).delete()
    uploads.delete()


def clear_away() -> None:
    """Forget previews that nobody took up, and the files and poems of imports that failed."""
    forget(Upload.objects.filter(job=None, created__lt=timezone.now() - _KEPT_FOR))
    UploadPart.objects.filter(upload__job__status__in=_GIVEN_UP).delete()
    StagedPoem.objects.filter(upload__job__status__in=_GIVEN_UP).delete()


def _locked(upload_id: int) -> Upload | None:
    return Upload.objects.select_for_update().filter(pk=upload_id).first()


def _check_seen(upload: Upload, seen: int | None) -> None:
    if seen is not None and seen != upload.changes:
        raise OutOfDate
