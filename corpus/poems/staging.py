"""Read an upload's files into staged poems, which the preview shows and the import stores.

`Upload.previews` has an entry for each file:

name, size, limit    as it was received; the size is None if only unpacking would tell
chosen               a format and an encoding, where they are not left to the reader
is_read              whether the rest is there, or else a refusal
format, encoding     as it was read, in words
collection           the name of the one that its poems are for
poems, lines, flagged, problems, left_out, left_out_count
"""

import math
import time
from collections.abc import Iterator
from dataclasses import asdict, replace
from tempfile import TemporaryFile
from typing import Any

from django.db import transaction

from corpus import jobs
from corpus.formats.files import DESCRIPTIONS, LARGEST_FILE, PINNED, VerseFile
from corpus.formats.poems import Poem, clean
from corpus.models import Upload
from corpus.poems import staged_poems
from corpus.poems.importing import Tally, sentences
from corpus.pronouncing.line_sounds import BATCH_SIZE
from corpus.setup import CHICAGO
from corpus.snapshot import take_snapshot
from phonetics.batching import batches
from phonetics.errors import InputError

FilePreview = dict[str, Any]

_AS_RECEIVED = ("name", "size", "limit", "chosen")


class OutOfTime(Exception):
    """The reading has taken all the CPU time that it was allowed."""


def unread(upload: Upload) -> dict[int, FilePreview]:
    """By the file's number. Version 0.1.0 left its files so too."""
    return {
        number: preview
        for number, preview in enumerate(upload.previews)
        if not preview.get("is_read") and "refusal" not in preview
    }


def as_received(preview: FilePreview) -> FilePreview:
    return {key: preview[key] for key in _AS_RECEIVED if key in preview}


def read_unread(upload: Upload, cpu_seconds: float = math.inf) -> list[FilePreview]:
    """Stage each file's poems, all or none. Returns the upload's previews, and saves none."""
    previews = list(upload.previews)
    deadline = time.thread_time() + cpu_seconds
    for number, preview in unread(upload).items():
        try:
            with transaction.atomic():
                found = _read(upload, number, deadline)
        except InputError as error:
            found = {"refusal": clean(str(error))}
        previews[number] = as_received(preview) | found | {"is_read": True}
    return previews


def _read(upload: Upload, number: int, deadline: float) -> FilePreview:
    preview, tally = upload.previews[number], Tally()
    chosen = {"format": upload.format, "encoding": upload.encoding} | preview.get("chosen", {})
    _check_time(deadline)
    with TemporaryFile() as copy:
        parts = upload.parts.filter(file_number=number).order_by("pk")
        copy.writelines(parts.values_list("content", flat=True).iterator(chunk_size=1))
        file = VerseFile(copy, preview["name"], limit=preview.get("limit", LARGEST_FILE), **chosen)
        poems = enumerate(_poems(file, upload.poet, deadline))
        for batch in batches(poems, BATCH_SIZE, lambda numbered: len(numbered[1].lines)):
            staged_poems.add(upload.pk, number, batch)
            for _, poem in batch:
                tally.count(poem)
            if tally.lines >= BATCH_SIZE:  # a report costs more than reading a small file
                jobs.report(f"Reading {preview['name']}: {tally.lines:,} lines so far")
    default_name = CHICAGO if file.format == PINNED else upload.label
    return {
        **asdict(tally),
        "format": DESCRIPTIONS[file.format],
        "encoding": "" if file.format == "docx" else file.encoding_label,  # it has no choice
        "collection": upload.collection_name or default_name,
        "left_out": [clean(sentence) for sentence in sentences(file.left_out)],
        "left_out_count": file.left_out_count,
    }


def _poems(file: VerseFile, poet: str, deadline: float) -> Iterator[Poem]:
    for poem in file.poems(take_snapshot().pronouncer):
        _check_time(deadline)
        yield poem if poem.poet else replace(poem, poet=poet)


def _check_time(deadline: float) -> None:
    if time.thread_time() > deadline:
        raise OutOfTime
