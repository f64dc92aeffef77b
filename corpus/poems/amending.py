"""A curator's changes to the poems of a preview.

Each takes its turn by the upload's row, and says how many of the upload's changes its form had
`seen`. It is refused if a poem that it touches has changed since, so none is made twice.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.db.models import F

from corpus.formats.poems import Poem
from corpus.models import StagedPoem, Upload
from corpus.poems import previewing, reshaping
from corpus.poems.staged_poems import fields_of, poem_of
from corpus.poems.uploading import OutOfDate, changing


def reshape(upload_id: int, poem_id: int, seen: int, change: Callable[[Poem], Poem]) -> StagedPoem:
    with _changing_poem(upload_id, poem_id, seen) as (upload, row):
        return _save(upload, row, change(poem_of(row)))


def merge_upwards(
    upload_id: int, poem_id: int, seen: int, change: Callable[[Poem], Poem]
) -> tuple[StagedPoem, int]:
    """Any title that the lower poem still has after `change` is dropped. Returns the whole, and
    the number of the line at which the lower begins."""
    with _changing_poem(upload_id, poem_id, seen) as (upload, lower):
        upper = previewing.poem_above(lower)
        if upper is None or lower.is_left_out:
            raise OutOfDate
        # With those between them, one of which the form may have shown as the poem above.
        stretch = upload.poems.filter(
            file_number=lower.file_number, position__range=(upper.position, lower.position)
        )
        if stretch.filter(last_change__gt=seen).exists():
            raise OutOfDate
        were_one = upper.position == lower.position
        whole = reshaping.merged(poem_of(upper), change(poem_of(lower)), were_one)
        lower.delete()
        join = upper.line_count + 1
        return _save(upload, upper, whole), join


def split(upload_id: int, poem_id: int, seen: int, stanza: int) -> StagedPoem:
    """Returns the new poem, which follows the old one in the file and in the list."""
    with _changing_poem(upload_id, poem_id, seen) as (upload, row):
        first, second = reshaping.split(poem_of(row), stanza)
        _save(upload, row, first)
        pieces = upload.poems.filter(file_number=row.file_number, position=row.position)
        pieces.filter(piece__gt=row.piece).update(piece=F("piece") + 1)
        new = StagedPoem(
            upload=upload,
            file_number=row.file_number,
            position=row.position,
            piece=row.piece + 1,
            is_doubtful=row.is_doubtful,
            is_left_out=row.is_left_out,
        )
        return _save(upload, new, second)


def set_left_out(upload_id: int, poem_id: int, seen: int, is_left_out: bool) -> StagedPoem:
    with _changing_poem(upload_id, poem_id, seen) as (upload, row):
        row.is_left_out, row.last_change = is_left_out, upload.changes
        row.save(update_fields=["is_left_out", "last_change"])
        return row


def set_doubtful_left_out(upload_id: int, seen: int, is_left_out: bool) -> int:
    """But for those that have been amended. Returns how many it changed."""
    with changing(upload_id, seen) as upload:
        others = upload.poems.filter(previewing.IN_DOUBT).exclude(is_left_out=is_left_out)
        return others.update(is_left_out=is_left_out, last_change=upload.changes)


@contextmanager
def _changing_poem(upload_id: int, poem_id: int, seen: int) -> Iterator[tuple[Upload, StagedPoem]]:
    with changing(upload_id) as upload:
        row = upload.poems.filter(pk=poem_id, last_change__lte=seen).first()
        if row is None:
            raise OutOfDate
        yield upload, row


def _save(upload: Upload, row: StagedPoem, poem: Poem) -> StagedPoem:
    for name, value in fields_of(poem).items():
        setattr(row, name, value)
    row.is_amended, row.last_change = True, upload.changes
    row.save()
    return row
