"""Refit the scheme detector to the site's annotations as they now stand."""

import re
from math import ceil
from typing import TypedDict

from django.db.models import Q, Sum

from corpus import jobs, locks
from corpus.evaluation.report import TEST_POETS
from corpus.models import FittedDetector, Poem, Poet, Stanza
from corpus.suggesting import refresh_later, spoken_poems
from phonetics.errors import InputError
from phonetics.schemes.examples import AnnotatedPoem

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
    return _switch(FittedDetector(weights=fit(poems, jobs.report).to_bytes(), stanzas=stanzas))


def restore_shipped_detector() -> Outcome:
    return _switch(None)


def annotations() -> list[AnnotatedPoem]:
    """The undisputed stanzas with a scheme of the right length, but for the test poets'."""
    held_out = [poet for poet in Poet.objects.all() if _is_test_poet(poet.name)]
    usable = Stanza.objects.exclude(
        Q(scheme=[]) | Q(status=Stanza.Status.DISPUTED) | Q(poem__poet__in=held_out)
    )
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


def _is_test_poet(name: str) -> bool:
    """By surname, so that their poems stay unseen whichever file brought them."""
    return not set(re.findall(r"\w+", name.lower())).isdisjoint(TEST_POETS)


def _switch(detector: FittedDetector | None) -> Outcome:
    locks.hold(locks.Lock.SOUNDS)  # an import under way would keep the old detector's suggestions
    FittedDetector.objects.all().delete()
    if detector:
        detector.save()
    refreshing = [job.pk for job in refresh_later(Stanza.objects.all())]
    return Outcome(stanzas=detector.stanzas if detector else 0, refreshing=refreshing)
