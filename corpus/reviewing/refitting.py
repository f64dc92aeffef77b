"""Refit the scheme detector to the site's annotations as they now stand."""

from math import ceil
from typing import TypedDict

from django.db.models import Q, Sum

from corpus import jobs
from corpus.db import locks
from corpus.models import FittedDetector, Poem, Stanza
from corpus.reviewing.site_detector import is_stale
from corpus.reviewing.suggesting import refresh_later, spoken_poems
from phonetics.errors import InputError
from phonetics.schemes.model import DETECTOR_FORMAT
from phonetics.schemes.training_verse import AnnotatedPoem

FEWEST_STANZAS = 1000  # with fewer, the shipped detector is the better one
MOST_LINES = 200_000  # past this, poems are sampled evenly, to bound time and memory


class Outcome(TypedDict):
    stanzas: int  # that the detector in use was fitted to here
    refreshing: list[int]  # the jobs that redo the suggestions


def refit_detector() -> Outcome:
    from phonetics.schemes.fitting import fit  # scikit-learn is slow to import

    jobs.report("Reading the annotations")
    poems = annotations()
    stanzas = sum(map(len, poems))
    if stanzas < FEWEST_STANZAS:
        raise InputError(
            f"Refitting needs {FEWEST_STANZAS:,} annotated stanzas, and there are {stanzas:,}. "
            "The detector stays as it is."
        )
    weights = fit(poems, jobs.report).to_bytes()
    return _switch(FittedDetector(weights=weights, format=DETECTOR_FORMAT, stanzas=stanzas))


def restore_shipped_detector() -> Outcome:
    return _switch(None)


def renew_if_stale() -> None:
    """Have a worker fit a stale detector again. The shipped one serves meanwhile."""
    if is_stale() and not jobs.unfinished().filter(function=jobs.name_of(renew_detector)).exists():
        jobs.enqueue(renew_detector)


def renew_detector() -> None:
    if not is_stale():
        return  # an admin has refitted or reset it meanwhile
    try:
        refit_detector()
    except InputError:  # too few annotations are left
        restore_shipped_detector()


def annotations() -> list[AnnotatedPoem]:
    """The undisputed stanzas with a scheme of the right length."""
    usable = Stanza.objects.exclude(Q(scheme=[]) | Q(status=Stanza.Status.DISPUTED))
    poems = Poem.objects.filter(pk__in=usable.values("poem")).order_by("pk")
    step = ceil((poems.aggregate(lines=Sum("line_count"))["lines"] or 1) / MOST_LINES)
    chosen = list(poems.values_list("pk", flat=True))[::step]
    return [
        [
            (lines, tuple(stanza.scheme))
            for stanza, lines in poem
            if len(stanza.scheme) == len(lines)
        ]
        for poem in spoken_poems(usable.filter(poem__in=chosen))
    ]


def _switch(detector: FittedDetector | None) -> Outcome:
    locks.hold(locks.Lock.SOUNDS)  # an import under way would keep the old detector's suggestions
    FittedDetector.objects.all().delete()
    if detector:
        detector.save()
    refreshing = [job.pk for job in refresh_later(Stanza.objects.all())]
    return Outcome(stanzas=detector.stanzas if detector else 0, refreshing=refreshing)
