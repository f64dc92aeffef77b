"""A little of each kind of work that only a backup can bring back."""

from corpus.models import Correction, Revision, Stanza
from corpus.reviewing import deciding, regrouping, reverting


def approve_first_stanza(curator):
    stanza = Stanza.objects.order_by("pk").first()
    deciding.decide(stanza, curator, "abcb", seen=0, note="Sûr")
    return stanza


def curate(curator):
    approve_first_stanza(curator)
    second, third = Stanza.objects.order_by("pk")[1:3]
    regrouping.split(second, curator, after=2, seen=0)
    reverting.set_undone(deciding.decide(third, curator, "aabb", seen=0), curator, undone=True)
    Correction.objects.create(word="zyzzle", phones="Z IH1 Z AH0 L", curator=curator)
    Revision.touch("corrections")
