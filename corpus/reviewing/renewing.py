"""Work out the stanzas and their suggestions again, when other code than today's last did."""

from corpus import jobs
from corpus.models import Poem, Review, Revision, Stanza
from corpus.reviewing.settling import settle
from corpus.reviewing.suggesting import refresh_later
from phonetics.schemes.model import DETECTOR_FORMAT

# Raise it when the same reviews would give other stanzas, or the same detector other suggestions.
FORMAT = 1


def renew_if_stale() -> None:
    formats = f"stanzas {FORMAT}, detector {DETECTOR_FORMAT}"
    if not Revision.objects.filter(name=formats).exists():
        Revision.objects.filter(name__startswith="stanzas ").delete()
        Revision.touch(formats)
        renew_later()


def renew_later() -> None:
    if Stanza.objects.exists():
        jobs.enqueue(renew_stanzas)


def renew_stanzas() -> None:
    """Without a split or a join, a stanza is just as its last decision left it."""
    regroupings = Review.objects.filter(action__in=Review.REGROUPINGS)
    for poem_id in sorted(set(regroupings.values_list("stanza__poem", flat=True))):
        Poem.lock(poem_id)
        settle(*regroupings.filter(stanza__poem=poem_id))
    refresh_later(Stanza.objects.all())
