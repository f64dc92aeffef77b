"""The pairs of lines that the stanzas' current schemes mark as rhyming."""

from collections import defaultdict
from collections.abc import Iterable

from django.db import transaction

from corpus.db.bulk import copy_rows
from corpus.models import Line, RhymePair, Stanza
from phonetics.schemes.notation import successive_pairs

_COLUMNS = {
    "stanza_id": "int8",
    "first_id": "int8",
    "second_id": "int8",
    "first_word": "text",
    "second_word": "text",
}


@transaction.atomic
def rebuild_pairs(stanzas: Iterable[Stanza]) -> None:
    """Call it whenever stanzas' schemes or lines change. A scheme of the wrong length has none."""
    # Read again under a lock: a job and a curator may be at the same stanza.
    current = Stanza.objects.filter(pk__in=[stanza.pk for stanza in stanzas]).order_by("pk")
    schemes = dict(current.select_for_update(no_key=True).values_list("pk", "scheme"))
    RhymePair.objects.filter(stanza__in=schemes).delete()
    endings = defaultdict(list)
    lines = Line.objects.filter(stanza__in=schemes).order_by("position")
    for stanza_id, line_id, end_word in lines.values_list("stanza", "id", "end_word"):
        endings[stanza_id].append((line_id, end_word))
    copy_rows(
        RhymePair._meta.db_table,
        _COLUMNS,
        (
            (stanza_id, ends[first][0], ends[second][0], ends[first][1], ends[second][1])
            for stanza_id, ends in endings.items()
            if len(ends) == len(schemes[stanza_id])
            for first, second in successive_pairs(schemes[stanza_id])
            if ends[first][1] and ends[second][1]
        ),
    )
