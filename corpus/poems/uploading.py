"""Files on their way in: a preview, the hand-over to a worker, and its report."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict, replace
from datetime import timedelta
from functools import partial
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from corpus import jobs
from corpus.formats.files import DESCRIPTIONS, LARGEST_FILE, MEGABYTE, PINNED, VerseFile
from corpus.formats.poems import Poem, check_name, clean
from corpus.models import Job, Upload, UploadPart
from corpus.poems.importing import Tally, add_poems, lines_to_come, publish
from corpus.setup import CHICAGO
from corpus.snapshot import take_snapshot
from phonetics.errors import InputError

LARGEST_UPLOAD = 100 * MEGABYTE
LARGEST_UNPACKED_UPLOAD = 300 * MEGABYTE
PREVIEW_LINES = 30_000
PREVIEW_POEMS = 4
_PART_SIZE = MEGABYTE
_KEPT_FOR = timedelta(days=1)
_SUFFIXES = {".txt", ".text", ".md", ".xml", ".tei", ".csv", ".tsv", ".json", ".jsonl", ".ndjson"}

NamedFile = tuple[str, IO[bytes]]


def files_under(path: Path) -> list[Path]:
    """A file itself, or those in a folder and its subfolders whose names suggest poems."""
    if not path.is_dir():
        return [path]
    return sorted(
        file
        for file in path.rglob("*")
        if file.is_file()
        and Path(file.name.lower().removesuffix(".gz")).suffix in _SUFFIXES
        and not file.name.upper().startswith(("README", "LICEN"))
        and not any(part.startswith(".") for part in file.relative_to(path).parts)
    )


def label_for(file_name: str) -> str:
    """What to call a collection that nobody named."""
    name = Path(clean(file_name).removesuffix(".gz"))
    return (name.stem if name.suffix.lower() in _SUFFIXES else name.name) or "Imported poems"


@transaction.atomic
def stage(upload: Upload, files: Iterable[NamedFile], limit: int = LARGEST_FILE) -> None:
    """Preview each file, and keep those that can be read. No poem is stored yet."""
    check_name("The collection’s name", upload.collection_name or upload.label)
    check_name("The poet’s name", upload.poet)
    upload.save()
    for number, (name, file) in enumerate(files):
        preview = {"name": (name := clean(name))}
        try:
            preview |= _preview(upload, VerseFile(file, name, upload.format, limit=limit))
        except InputError as error:
            preview["refusal"] = str(error)
        else:
            file.seek(0)
            for content in iter(partial(file.read, _PART_SIZE), b""):
                upload.parts.create(file_number=number, file_name=name, content=content)
        upload.previews.append(preview)
    upload.save()


@transaction.atomic
def begin(upload: Upload) -> Job:
    """Hand the files to a worker, once however often it is asked."""
    row = Upload.objects.select_for_update().get(pk=upload.pk)
    if row.job is None:
        row.job = jobs.enqueue(import_files, upload_id=upload.pk)
        row.save(update_fields=["job"])
    return row.job


def import_files(upload_id: int) -> list[dict[str, Any]]:
    """The job. Its result has a report on each file, which went in whole or not at all."""
    upload, new = Upload.objects.get(pk=upload_id), lines_to_come()
    reports = [
        preview if "refusal" in preview else _import_file(upload, number, preview["name"])
        for number, preview in enumerate(upload.previews)
    ]
    if any(report.get("poems") for report in reports):
        publish(new)
    upload.parts.all().delete()
    Upload.objects.filter(pk=upload_id).update(previews=[])  # the report takes their place
    return reports


def forget_collection(name: str) -> None:
    """Delete the previews and reports of its files, which quote them. An import that is under way
    is left to finish."""
    naming_it = [{"collection": name}]
    uploads = Upload.objects.filter(
        Q(previews__contains=naming_it) | Q(job__result__contains=naming_it)
    )
    forget(uploads.exclude(job__status__in=Job.UNFINISHED))


def forget(uploads: QuerySet[Upload]) -> None:
    Job.objects.filter(upload__in=uploads).delete()
    uploads.delete()


def clear_away() -> None:
    """Forget previews that nobody took up, and the files of imports that failed."""
    Upload.objects.filter(job=None, created__lt=timezone.now() - _KEPT_FOR).delete()
    UploadPart.objects.filter(upload__job__status__in=["failed", "cancelled"]).delete()


def _import_file(upload: Upload, number: int, name: str) -> dict[str, Any]:
    with TemporaryFile() as copy:
        parts = upload.parts.filter(file_number=number).order_by("pk")
        copy.writelines(parts.values_list("content", flat=True).iterator(chunk_size=1))
        try:
            file = VerseFile(copy, name, upload.format)
            collection = _collection_name(upload, file)
            poems = ((name, poem) for poem in _poems(upload, file))
            tally = add_poems(poems, collection, once_a_site=not upload.collection_name)
        except InputError as error:
            return {"name": name, "refusal": str(error)}
    return {"name": name, "collection": collection, **asdict(tally)}


def _collection_name(upload: Upload, file: VerseFile) -> str:
    return upload.collection_name or (CHICAGO if file.format == PINNED else upload.label)


def _poems(upload: Upload, file: VerseFile) -> Iterator[Poem]:
    poems = file.poems(take_snapshot().pronouncer)
    return (replace(poem, poet=poem.poet or upload.poet) for poem in poems)


def _preview(upload: Upload, file: VerseFile) -> dict[str, Any]:
    tally, poets, shown, is_whole = Tally(), {}, list[dict[str, Any]](), True
    for poem in _poems(upload, file):
        if tally.lines >= PREVIEW_LINES:
            is_whole = False
            break
        tally.count(poem)
        poets[poem.poet] = True
        if len(shown) < PREVIEW_POEMS:
            shown.append(_opening(poem))
    return {
        **asdict(tally),
        "format": DESCRIPTIONS[file.format],
        "collection": _collection_name(upload, file),
        "poets": [poet for poet in poets if poet][:10],
        "openings": shown,
        "is_whole": is_whole,
    }


def _opening(poem: Poem) -> dict[str, Any]:
    first = poem.stanzas[0] if poem.stanzas else None
    lines, labels = (first.lines, first.scheme) if first else (poem.loose_lines, ())
    return {
        "title": poem.title,
        "stanzas": len(poem.stanzas),
        "lines": len(poem.lines),
        "verse": list(zip(lines[:6], [*labels, *[""] * 6], strict=False)),
    }
