"""Build a version in four stages of jobs, while the active one goes on answering."""

import time
from collections.abc import Callable
from functools import partial
from itertools import pairwise
from typing import Any

from django.db import transaction
from django.db.models import Count, Q, QuerySet

from corpus import jobs
from corpus.db import locks
from corpus.db.outages import patiently
from corpus.index import tables, versions
from corpus.index.codes import Codebook
from corpus.models import IndexVersion, Job, Line
from corpus.snapshot import Index, take_snapshot
from phonetics.errors import InputError
from phonetics.phones import pack
from phonetics.spaces import DIMENSIONS, fit

FIT, EMBED, LINK, SWITCH = range(4)
STAGES = ("Fitting the spaces", "Embedding", "Linking words", "Switching")
BATCH_SIZE = 20_000
LINES_TO_FIT = 100_000


@transaction.atomic
def start_build() -> IndexVersion:
    """Start a new version, or return the one that is being built already."""
    locks.hold(locks.Lock.VERSIONS)
    if building := versions.having(IndexVersion.Status.BUILDING):
        return building
    version = IndexVersion.objects.create(format=versions.FORMAT)
    tables.create(Index.of(version))
    jobs.enqueue(fit_words, version=version, stage=FIT, version_id=version.pk)
    jobs.enqueue(fit_lines, version=version, stage=FIT, version_id=version.pk)
    for common in (False, True):
        jobs.enqueue(link_words, version=version, stage=LINK, version_id=version.pk, common=common)
    jobs.enqueue(versions.switch_to, version=version, stage=SWITCH, version_id=version.pk)
    return version


@transaction.atomic
def renew_if_stale() -> None:
    """Start a build if the index is of another format than today's."""
    in_use = IndexVersion.objects.filter(status__in=IndexVersion.IN_USE)
    if not in_use.exclude(format=versions.FORMAT).exists():
        return
    locks.hold(locks.Lock.VERSIONS)
    versions.retire_stale()
    if not in_use.filter(status=IndexVersion.Status.ACTIVE, format=versions.FORMAT).exists():
        start_build()


def make_searchable(changed: QuerySet[Line]) -> None:
    """End a change of lines or words with this, in its transaction and holding Lock.SOUNDS.

    A few new sounds join the active version. Many are quicker to index afresh, and can be found
    when that build ends.
    """
    active = versions.having(IndexVersion.Status.ACTIVE)
    if active is None or not versions.catch_up(active, changed):
        if building := versions.having(IndexVersion.Status.BUILDING):
            versions.abandon(building, IndexVersion.Status.CANCELLED, "Begun again for new lines.")
        start_build()


def progress(version: IndexVersion) -> str:
    done = Count("pk", filter=Q(status=Job.Status.DONE))
    stages = version.jobs.values("stage").annotate(done=done, all=Count("pk")).order_by("stage")
    for row in stages:
        if row["done"] < row["all"]:
            stage = row["stage"]
            return f"Step {stage + 1} of 4. {STAGES[stage]}: {row['done']} of {row['all']} done"
    return "Done"


def wait_for_build(show: Callable[[str], object], version: IndexVersion | None = None) -> None:
    """Return when nothing is being built, and raise if the last build did not succeed."""
    shown = ""
    while building := patiently(partial(versions.having, IndexVersion.Status.BUILDING)):
        version = building
        if (now := patiently(partial(progress, version))) != shown:
            show(shown := now)
        time.sleep(jobs.POLL_SECONDS)
    if version:
        patiently(partial(version.refresh_from_db, fields=["status", "error"]))
        if version.error:
            raise InputError(f"The index was not built. {version.error}")


def fit_words(version_id: int) -> None:
    dictionary = take_snapshot().pronouncer.dictionary
    sounds = [pack(phones) for readings in dictionary.values() for phones in readings]
    arrays = {f"words_{name}": fit(name, sounds).to_bytes() for name in DIMENSIONS}
    _save_and_plan(version_id, arrays, embed_words, len(sounds) // 2)


def fit_lines(version_id: int) -> None:
    sample = list(_line_sounds(Line.objects.exclude(sound_key=None))[:LINES_TO_FIT])
    arrays, count = {}, Line.objects.count()
    for name in DIMENSIONS:
        space = fit(name, sample)
        arrays[f"lines_{name}"] = space.to_bytes()
        arrays[f"codes_{name}"] = Codebook.fit(space.embed(sample), count).points
    _save_and_plan(version_id, arrays, embed_lines, count)


def embed_words(version_id: int, first_key: int, last_key: int) -> None:
    words = versions.word_sounds()
    batch = [word for word in words if first_key <= tables.sound_key(word[0]) <= last_key]
    tables.add_words(_index(version_id), batch)


def embed_lines(version_id: int, first_key: int, last_key: int) -> None:
    batch = _line_sounds(Line.objects.filter(sound_key__range=(first_key, last_key)))
    tables.add_lines(_index(version_id), list(batch))


def link_words(version_id: int, common: bool) -> None:
    tables.link_words(_index(version_id), common)


def _save_and_plan(
    version_id: int, arrays: dict[str, bytes], embed: Callable[..., None], size: int
) -> None:
    building = IndexVersion.objects.filter(pk=version_id)
    building.update(**arrays)
    version, keys, parts = building.only("pk").get(), tables.KEY_RANGE, size // BATCH_SIZE + 1
    bounds = [keys.start + (keys.stop - keys.start) * part // parts for part in range(parts + 1)]
    for start, stop in pairwise(bounds):
        span = {"first_key": start, "last_key": stop - 1}
        jobs.enqueue(embed, version=version, stage=EMBED, version_id=version_id, **span)


def _line_sounds(lines: QuerySet[Line]) -> QuerySet[Line, Any]:
    return lines.order_by("sound_key").distinct("sound_key").values_list("sound", flat=True)


def _index(version_id: int) -> Index:
    return Index.of(IndexVersion.objects.only("created").get(pk=version_id))
