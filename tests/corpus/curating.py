"""A little of each kind of work that only a backup can bring back."""

from corpus.models import Correction, Review, Stanza


def approve_first_stanza(curator):
    stanza = Stanza.objects.order_by("pk").first()
    stanza.status = Stanza.Status.APPROVED
    stanza.save()
    scheme = stanza.scheme
    stanza.reviews.create(curator=curator, action="keep", before=scheme, after=scheme, note="Sûr")
    return stanza


def curate(curator):
    stanza = approve_first_stanza(curator)
    retired = Stanza.with_retired.create(
        poem=stanza.poem, position=0, status="retired", retired_span=[0, 8]
    )
    note = Review.objects.create(stanza=retired, curator=curator, action="note", undone=True)
    Review.objects.create(stanza=retired, curator=curator, action="revert", target=note)
    Correction.objects.create(word="zyzzle", phones="Z IH1 Z AH0 L", curator=curator)
