"""The kinds of the rhymes that the stanzas' schemes mark, by poet.

Hearing every pair takes seconds, so a job counts them, and its result is shown until the next.
"""

from collections import Counter, defaultdict

from django.db.models import Count

from corpus import jobs
from corpus.models import Job, RhymePair
from corpus.reviewing.site_detector import current_model
from corpus.snapshot import take_snapshot
from phonetics.batching import batches
from phonetics.schemes.detector import detect

_BATCH_SIZE = 5000


def kinds_by_poet() -> tuple[dict[int, Counter[str]], bool]:
    """The last count, by poets' ids, and whether a newer one is on its way."""
    snapshot = take_snapshot()
    revisions = [snapshot.revision(name) for name in ("rhymes", "dictionary", "corrections")]
    counts = jobs.calls_of(count_kinds)
    is_counting = counts.filter(status__in=Job.UNFINISHED).exists()
    if not is_counting and not counts.filter(arguments__revisions=revisions).exists():
        jobs.enqueue(count_kinds, revisions=revisions)
        is_counting = True
    found = counts.filter(status=Job.Status.DONE).values_list("result", flat=True).last() or {}
    return {int(poet): Counter(kinds) for poet, kinds in found.items()}, is_counting


def count_kinds(revisions: list[int]) -> dict[int, Counter[str]]:
    """`revisions` only marks the job's row with what it was a count of."""
    read_all = take_snapshot().pronouncer.read_all
    rows = RhymePair.objects.values_list("first_word", "second_word", "stanza__poem__poet")
    ordered = rows.annotate(Count("pk")).order_by("first_word", "second_word")
    counts: dict[int, Counter[str]] = defaultdict(Counter)
    for batch in batches(ordered.iterator(_BATCH_SIZE), _BATCH_SIZE):
        pairs = list({(first, second) for first, second, _, _ in batch})
        words = list({word for pair in pairs for word in pair})
        said = dict(zip(words, read_all(words), strict=True))
        couplets = detect([[[said[one], said[other]]] for one, other in pairs], current_model())
        kinds = {
            pair: couplet.stanzas[0].pair(0, 1).kind
            for pair, couplet in zip(pairs, couplets, strict=True)
        }
        for first, second, poet, times in batch:
            counts[poet][kinds[first, second]] += times
    return counts
