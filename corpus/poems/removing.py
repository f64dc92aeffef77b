"""Remove a collection, with its poems and their reviews."""

from django.db.models import QuerySet

from corpus import jobs
from corpus.db import locks
from corpus.models import Collection, Job, Line, Poem, Poet, Review
from corpus.poems import uploading
from corpus.poems.importing import publish
from corpus.pronouncing import word_counts
from phonetics.batching import batches
from phonetics.errors import InputError


def review_count(collection_id: int) -> int:
    return Review.objects.filter(stanza__poem__collection=collection_id).count()


def removals() -> QuerySet[Job]:
    return jobs.calls_of(remove_collection)


def remove_collection(collection_id: int, reviews_agreed: int) -> None:
    """A job. It takes no more reviews than whoever asked for it was told of."""
    locks.hold(locks.Lock.SOUNDS)
    poems = list(Poem.objects.filter(collection=collection_id).values_list("pk", flat=True))
    Poem.lock(*poems)  # no review can slip in now
    if review_count(collection_id) > reviews_agreed:
        raise InputError("It has gained reviews since you were asked, so nothing was removed.")
    for batch in batches(poems, 200):
        Poem.objects.filter(pk__in=batch).delete()
    if collection := Collection.objects.filter(pk=collection_id).first():
        uploading.forget_collection(collection.name)
        collection.delete()
    Poet.objects.filter(poems=None).delete()
    word_counts.forget()
    publish(Line.objects.none())
