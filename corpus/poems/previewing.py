"""What a preview says of its poems: their order, their number, and which are there already."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Count, Q, QuerySet, Sum

from corpus.models import Poem, StagedPoem, Upload
from corpus.poems.duplicates import Fingerprints, find_stored
from corpus.poems.staged_poems import poem_of

IN_DOUBT = Q(is_doubtful=True, is_amended=False)
MOST_COMPARED = 2_000  # poems at once, which a request has time for

_KEPT = Q(is_left_out=False)


@dataclass(frozen=True)
class Twin:
    """Why a poem will be skipped: it is stored, or an earlier file of the upload brings it."""

    stored: Poem | None = None
    staged_id: int | None = None
    file_name: str = ""


@dataclass(frozen=True)
class _Newcomer:
    """Its lines are fetched only if they are asked for, which is seldom."""

    row: StagedPoem
    poet: str
    title: str

    @property
    def lines(self) -> list[str]:
        return poem_of(self.row).lines


def listed(upload: Upload) -> QuerySet[StagedPoem]:
    return upload.poems.defer("content").order_by("-is_doubtful", *StagedPoem.FILE_ORDER)


def place_in_list(row: StagedPoem) -> int:
    """From 0."""
    before = Q(is_doubtful=row.is_doubtful) & _earlier_than(row)
    if not row.is_doubtful:
        before |= Q(is_doubtful=True)
    return StagedPoem.objects.filter(before, upload=row.upload_id).count()


def poem_above(row: StagedPoem) -> StagedPoem | None:
    """The nearest in its file that is not left out."""
    file = StagedPoem.objects.filter(upload=row.upload_id, file_number=row.file_number)
    return file.filter(_KEPT, _earlier_than(row)).order_by("position", "piece").last()


def totals(upload: Upload) -> dict[str, int]:
    return upload.poems.aggregate(
        poems=Count("pk", filter=_KEPT),
        lines=Sum("line_count", filter=_KEPT, default=0),
        left_out=Count("pk", filter=~_KEPT),
        doubtful=Count("pk", filter=Q(is_doubtful=True)),
        doubtful_kept=Count("pk", filter=IN_DOUBT & _KEPT),
        doubtful_left_out=Count("pk", filter=IN_DOUBT & ~_KEPT),
    )


def twins(upload: Upload, rows: Sequence[StagedPoem]) -> dict[int, Twin]:
    """By the id of each of these that the import would skip, if it began now."""
    fingerprint_of: dict[int, str] = {}
    first_with: dict[str, tuple[int, int]] = {}
    files: dict[int, Fingerprints] = defaultdict(Fingerprints)
    alike = upload.poems.filter(_KEPT, digest__in={row.digest for row in rows})
    in_order = alike.order_by(*StagedPoem.FILE_ORDER).values_list("pk", "file_number", "digest")
    for pk, file_number, digest in in_order:
        fingerprint_of[pk] = files[file_number].next_for(digest)
        first_with.setdefault(fingerprint_of[pk], (pk, file_number))

    kept = [row for row in rows if row.pk in fingerprint_of]
    newcomers = {fingerprint_of[row.pk]: _Newcomer(row, row.poet, row.title) for row in kept}
    stored_ids = find_stored(newcomers, upload.collection_name)
    stored = Poem.objects.select_related("collection").in_bulk(stored_ids.values())
    found = {}
    for row in kept:
        fingerprint = fingerprint_of[row.pk]
        first, file_number = first_with[fingerprint]
        if stored_ids.get(fingerprint) in stored:
            found[row.pk] = Twin(stored[stored_ids[fingerprint]])
        elif first != row.pk:
            found[row.pk] = Twin(staged_id=first, file_name=upload.previews[file_number]["name"])
    return found


def _earlier_than(row: StagedPoem) -> Q:
    return (
        Q(file_number__lt=row.file_number)
        | Q(file_number=row.file_number, position__lt=row.position)
        | Q(file_number=row.file_number, position=row.position, piece__lt=row.piece)
    )
