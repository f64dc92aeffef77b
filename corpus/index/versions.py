"""Switch between versions, keep one up to date, and clear away those no longer wanted."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from corpus import jobs
from corpus.db import locks
from corpus.index import tables
from corpus.models import IndexVersion, Job, Line, Revision
from corpus.snapshot import Index, take_snapshot
from phonetics.errors import InputError
from phonetics.phones import Sound

Status = IndexVersion.Status

# Raise it with any change to what a version stores: the spaces' features (phonetics.spaces), the
# codes or the tables. Sites then build a new version, and the old one answers meanwhile.
FORMAT = 1
# Raise this too if today's code would fail on the older versions, or misread them. Searches then
# wait for the new one.
OLDEST_READABLE_FORMAT = 1

# Past these a fresh build is quicker, and fits the spaces to what has come in.
MOST_NEW_LINES = 100_000
MOST_NEW_WORDS = 20_000


def having(status: IndexVersion.Status) -> IndexVersion | None:
    return IndexVersion.objects.defer(*IndexVersion.ARRAYS).filter(status=status).first()


def word_sounds() -> list[tuple[Sound, bool]]:
    """The lexicon's distinct sounds, each with whether it is a common one."""
    lexicon = take_snapshot().lexicon
    return list(zip(lexicon.sounds, lexicon.is_common_sound.tolist(), strict=True))


def catch_up(version: IndexVersion, changed: QuerySet[Line]) -> bool:
    """Add the sounds of words and of these lines that a version lacks, unless they are too many.
    Needs Lock.SOUNDS."""
    index = Index.of(version)
    lines = tables.missing_lines(index, changed, MOST_NEW_LINES + 1)
    words = sorted(set(word_sounds()) - tables.stored_words(index))
    if len(lines) > MOST_NEW_LINES or len(words) > MOST_NEW_WORDS:
        return False
    tables.add_lines(index, lines)
    tables.add_words(index, words)
    pronouncer = take_snapshot().pronouncer
    IndexVersion.objects.filter(pk=version.pk).update(
        word_count=len(pronouncer.dictionary.keys() | pronouncer.corrections.keys()),
        line_count=Line.objects.exclude(sound_key=None).count(),
    )
    Revision.touch("lines")
    return True


def switch_to(version_id: int) -> None:
    """Make a new or the previous version active, with all that has come in since it was built."""
    locks.hold(locks.Lock.SOUNDS)
    locks.hold(locks.Lock.VERSIONS)
    version = IndexVersion.objects.defer(*IndexVersion.ARRAYS).get(pk=version_id)
    if version.status not in (Status.BUILDING, Status.PREVIOUS):
        return
    tables.analyze(f"words_{version_id}", f"lines_{version_id}")
    index, lines = Index.of(version), Line.objects.all()
    while not catch_up(version, lines):
        # Several imports during a build can add up to that many, and the build must not be lost.
        sounds = tables.missing_lines(index, lines, MOST_NEW_LINES)
        if version.status == Status.PREVIOUS or not sounds:
            raise InputError(f"{version} lacks too many of today's lines. Build a new one.")
        tables.add_lines(index, sounds)
    IndexVersion.objects.filter(status=Status.PREVIOUS).update(status=Status.RETIRED)
    active = IndexVersion.objects.filter(status=Status.ACTIVE)
    active.exclude(format=FORMAT).update(status=Status.RETIRED)  # there is no going back to it
    active.update(status=Status.PREVIOUS)
    version.status, version.finished = Status.ACTIVE, version.finished or timezone.now()
    version.save(update_fields=["status", "finished"])
    jobs.enqueue(drop_unused)


def roll_back(version_id: int) -> Job:
    """The version is named, so that asking twice does not undo the first time."""
    previous = having(Status.PREVIOUS)
    if previous is None:
        raise InputError("There is no earlier version to go back to.")
    if previous.pk != version_id:
        raise InputError(f"Version {version_id} is not the previous one now, so nothing was done.")
    return jobs.enqueue(switch_to, version_id=version_id)


@transaction.atomic
def cancel(version_id: int) -> None:
    locks.hold(locks.Lock.VERSIONS)
    building = having(Status.BUILDING)
    if building is None or building.pk != version_id:
        raise InputError(f"Version {version_id} is not being built now, so nothing was done.")
    abandon(building, Status.CANCELLED, "An admin cancelled it.")


def retire_stale() -> None:
    """End the use of versions of another format, but for an active one that can still answer."""
    building = having(Status.BUILDING)
    if building and building.format != FORMAT:
        abandon(building, Status.CANCELLED, "Begun again in a new format.")
    stale = IndexVersion.objects.exclude(format=FORMAT)
    unreadable = stale.exclude(format__range=(OLDEST_READABLE_FORMAT, FORMAT))
    useless = stale.filter(status=Status.PREVIOUS) | unreadable.filter(status=Status.ACTIVE)
    if useless.update(status=Status.RETIRED):
        jobs.enqueue(drop_unused)


@transaction.atomic
def abandon(version: IndexVersion, status: IndexVersion.Status, reason: str) -> None:
    """End a build that has failed or is cancelled."""
    locks.hold(locks.Lock.VERSIONS)
    building = IndexVersion.objects.filter(pk=version.pk, status=Status.BUILDING)
    if building.update(status=status, error=reason, finished=timezone.now()):
        pending = list(jobs.unfinished().filter(version=version).values_list("pk", flat=True))
        jobs.unfinished().filter(pk__in=pending).update(status=Job.Status.CANCELLED)
        transaction.on_commit(lambda: locks.interrupt_jobs(pending))
        jobs.enqueue(drop_unused)


def drop_unused() -> None:
    unused = IndexVersion.objects.exclude(status__in=IndexVersion.IN_USE)
    for version_id in unused.order_by("pk").values_list("pk", flat=True):
        tables.drop(version_id)
        unused.filter(pk=version_id).update(**dict.fromkeys(IndexVersion.ARRAYS))
