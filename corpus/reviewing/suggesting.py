"""The detector's opinion of the stored stanzas."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from math import ceil

from django.db.models import QuerySet

from corpus import jobs
from corpus.models import Job, Line, Poem, Stanza
from corpus.reviewing.site_detector import current_model
from corpus.snapshot import take_snapshot
from phonetics.schemes.detector import detect
from phonetics.schemes.results import StanzaDetection
from phonetics.schemes.suspicion import suspect
from phonetics.verse.line import SpokenLine

SUGGESTION_FIELDS = ("suggested", "suspicion", "reasons")

SpokenStanza = tuple[Stanza, Sequence[SpokenLine]]

# Lines. The desk hears a passage at every step, and more context makes the detector no better.
_LONGEST_PASSAGE = 200
# Further digits vary with what else was heard in the same call, and would reorder the queue.
_SUSPICION_DIGITS = 4
# A job keeps the poems that it hears locked, and a curator must not wait long for one.
_LINES_A_JOB = 5000


def passage_at(position: int, line_count: int) -> range:
    """A long poem is cut into equal passages. The stanzas that start in one are heard together."""
    length = ceil(line_count / ceil(line_count / _LONGEST_PASSAGE))
    start = position - position % length
    return range(start, start + length)


def suggest(poems: Sequence[Sequence[SpokenStanza]]) -> None:
    """Set the SUGGESTION_FIELDS of whole poems' stanzas, without saving them."""
    passages = [passage for poem in poems for passage in _passages(poem)]
    for stanza, heard in hear(passages):
        set_suggestion(stanza, heard)


def hear(passages: Sequence[Sequence[SpokenStanza]]) -> Iterator[tuple[Stanza, StanzaDetection]]:
    spoken = [[lines for _, lines in passage] for passage in passages]
    for passage, detection in zip(passages, detect(spoken, current_model()), strict=True):
        yield from zip((stanza for stanza, _ in passage), detection.stanzas, strict=True)


def set_suggestion(stanza: Stanza, heard: StanzaDetection) -> bool:
    """Returns whether any of the SUGGESTION_FIELDS changed."""
    was = _suggestion(stanza)
    suspicion = suspect(heard, tuple(stanza.scheme))
    stanza.suggested = list(heard.scheme)
    stanza.suspicion = round(suspicion.score, _SUSPICION_DIGITS)
    stanza.reasons = {}
    for reason in suspicion.reasons:
        stanza.reasons.setdefault(reason.code, []).append(reason.sentence)
    return _suggestion(stanza) != was


def _passages(poem: Sequence[SpokenStanza]) -> list[list[SpokenStanza]]:
    passages: dict[range, list[SpokenStanza]] = defaultdict(list)
    position = 0
    for stanza, lines in poem:
        passages[passage_at(position, poem[0][0].poem.line_count)].append((stanza, lines))
        position += len(lines)
    return list(passages.values())


def spoken_by_stanza(lines: QuerySet[Line]) -> dict[int, list[SpokenLine]]:
    rows = list(lines.order_by("position").values_list("stanza_id", "text"))
    spoken = take_snapshot().pronouncer.read_all(text for _, text in rows)
    by_stanza = defaultdict(list)
    for (stanza_id, _), line in zip(rows, spoken, strict=True):
        by_stanza[stanza_id].append(line)
    return by_stanza


def spoken_poems(stanzas: QuerySet[Stanza]) -> list[list[SpokenStanza]]:
    """These stanzas with their lines pronounced, poem by poem and poet by poet."""
    lines = spoken_by_stanza(Line.objects.filter(stanza__in=stanzas))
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
    Poem.lock(*poem_ids)
    poems = spoken_poems(Stanza.objects.filter(poem__in=poem_ids))
    before = {stanza: _suggestion(stanza) for poem in poems for stanza, _ in poem}
    suggest(poems)
    for stanza, old in before.items():
        if (new := _suggestion(stanza)) != old:
            Stanza.objects.filter(pk=stanza.pk).update(**new)
    return sum(stanza.suggested != old["suggested"] for stanza, old in before.items())


def _suggestion(stanza: Stanza) -> dict[str, object]:
    return {field: getattr(stanza, field) for field in SUGGESTION_FIELDS}
