"""Choose files to import, and keep them where a worker can read them."""

import io
import zipfile
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import IO

from django.db import transaction

from corpus.formats.files import LARGEST_FILE
from corpus.formats.limits import MEGABYTE, too_large
from corpus.formats.poems import check_name, clean
from corpus.formats.signatures import ZIP
from corpus.models import Upload

LARGEST_UPLOAD = 100 * MEGABYTE
LARGEST_UNPACKED_UPLOAD = 300 * MEGABYTE
PASTED = "Pasted poems"  # the name of the file that holds pasted text
SUFFIXES = (
    *(".txt", ".text", ".md", ".markdown", ".docx", ".xml", ".tei", ".csv", ".tsv"),
    *(".json", ".jsonl", ".ndjson", ".lrc", ".cho", ".chordpro", ".chopro", ".crd"),
)

_NOT_POEMS = ("README", "LICEN", "~$")  # the last is Word's lock on an open document
_PART_SIZE = MEGABYTE
_GZIP_MARK = b"\x1f\x8b"

NamedFile = tuple[str, IO[bytes]]


def files_under(path: Path) -> list[Path]:
    """A file itself, or those in a folder and its subfolders whose names suggest poems."""
    if not path.is_dir():
        return [path]
    return sorted(
        file
        for file in path.rglob("*")
        if file.is_file()
        and Path(file.name.lower().removesuffix(".gz")).suffix in SUFFIXES
        and not file.name.upper().startswith(_NOT_POEMS)
        and not any(part.startswith(".") for part in file.relative_to(path).parts)
    )


def label_for(file_name: str) -> str:
    """What to call a collection that nobody named."""
    name = Path(clean(file_name).removesuffix(".gz"))
    return (name.stem if name.suffix.lower() in SUFFIXES else name.name) or "Imported poems"


@transaction.atomic
def receive(upload: Upload, files: Iterable[NamedFile], limit: int = LARGEST_FILE) -> None:
    """Save the upload with its files, unread."""
    check_name("The collection’s name", upload.collection_name or upload.label)
    check_name("The poet’s name", upload.poet)
    upload.save()
    for number, (name, file) in enumerate(files):
        name = clean(name)
        if file.seek(0, io.SEEK_END) > limit:
            upload.previews.append({"name": name, "refusal": str(too_large(limit))})
            continue
        preview: dict[str, object] = {"name": name, "size": _unpacked_size(file), "limit": limit}
        if name == PASTED:
            preview["chosen"] = {"encoding": "utf-8"}
        upload.previews.append(preview)
        file.seek(0)
        for content in iter(partial(file.read, _PART_SIZE), b""):
            upload.parts.create(file_number=number, file_name=name, content=content)
    upload.save()


def pasted_text(upload: Upload) -> str:
    parts = upload.parts.filter(file_name=PASTED).order_by("pk")
    return b"".join(parts.values_list("content", flat=True)).decode(errors="replace")


def _unpacked_size(file: IO[bytes]) -> int | None:
    """None if only unpacking it would tell."""
    file.seek(0)
    mark = file.read(len(ZIP))
    if mark.startswith(_GZIP_MARK):
        return None
    if mark == ZIP:
        try:
            with zipfile.ZipFile(file) as archive:
                return sum(member.file_size for member in archive.infolist())
        except (zipfile.BadZipFile, NotImplementedError, ValueError, OSError):
            pass  # the reader will say what it is
    return file.seek(0, io.SEEK_END)
