"""The detector's opinion of the stored stanzas."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from django.db.models import QuerySet

from corpus import jobs
from corpus.detector import current_model
from corpus.models import Job, Line, Poem, Stanza
from corpus.snapshot import snapshot
from phonetics.pronouncer import Utterance
from phonetics.schemes.detector import detect
from phonetics.schemes.suspicion import suspect

SUGGESTION_FIELDS = ("suggested", "suspicion", "reasons")

SpokenStanza = tuple[Stanza, Sequence[Utterance]]

# A job keeps the stanzas that it changes locked, and a curator must not wait long for one.
_LINES_A_JOB = 5000


def suggest(poems: Sequence[Sequence[SpokenStanza]]) -> None:
    """Set the SUGGESTION_FIELDS of whole poems' stanzas, without saving them."""
    detections = detect([[lines for _, lines in poem] for poem in poems], current_model())
    for poem, detection in zip(poems, detections, strict=True):
        for (stanza, _), heard in zip(poem, detection.stanzas, strict=True):
            suspicion = suspect(heard, tuple(stanza.scheme))
            stanza.suggested, stanza.suspicion = list(heard.scheme), suspicion.score
            stanza.reasons = {}
            for reason in suspicion.reasons:
                stanza.reasons.setdefault(reason.code, []).append(reason.sentence)


def spoken_poems(stanzas: QuerySet[Stanza]) -> list[list[SpokenStanza]]:
    """These stanzas with their lines pronounced, poem by poem and poet by poet."""
    rows = Line.objects.filter(stanza__in=stanzas).order_by("position")
    texts = list(rows.values_list("stanza_id", "text"))
    utterances = snapshot().pronouncer.read_all(text for _, text in texts)
    lines: dict[int | None, list[Utterance]] = defaultdict(list)
    for (stanza_id, _), utterance in zip(texts, utterances, strict=True):
        lines[stanza_id].append(utterance)
    poems: dict[int, list[SpokenStanza]] = defaultdict(list)
    for stanza in stanzas.order_by("poem__poet_id", "poem_id", "position"):
        if stanza.pk in lines:  # unless a split made it a moment ago
            poems[stanza.poem_id].append((stanza, lines[stanza.pk]))
    return list(poems.values())


def refresh_later(stanzas: Iterable[int] | QuerySet[Stanza]) -> list[Job]:
    """Have the workers suggest anew for the poems that hold these stanzas."""
    poems = Poem.objects.filter(stanzas__in=stanzas).distinct().order_by("pk")
    parts: dict[int, list[int]] = defaultdict(list)
    lines = 0
    for poem_id, line_count in poems.values_list("pk", "line_count"):
        parts[lines // _LINES_A_JOB].append(poem_id)
        lines += line_count
    return [jobs.enqueue(refresh_suggestions, poem_ids=part) for part in parts.values()]


def refresh_suggestions(poem_ids: list[int]) -> int:
    """Returns for how many stanzas the suggested scheme changed."""
    poems = spoken_poems(Stanza.objects.filter(poem__in=poem_ids))
    before = {stanza: _suggestion(stanza) for poem in poems for stanza, _ in poem}
    suggest(poems)
    for stanza, old in before.items():
        if (new := _suggestion(stanza)) != old:
            # A curator who has changed the scheme meanwhile has left a newer opinion than ours.
            Stanza.objects.filter(pk=stanza.pk, scheme=stanza.scheme).update(**new)
    return sum(stanza.suggested != old["suggested"] for stanza, old in before.items())


def _suggestion(stanza: Stanza) -> dict[str, object]:
    return {field: getattr(stanza, field) for field in SUGGESTION_FIELDS}
