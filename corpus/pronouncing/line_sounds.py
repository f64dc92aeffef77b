"""The fields of a line that follow from its text, and keeping them true."""

from typing import Any

from django.db.models import QuerySet

from corpus.db import locks
from corpus.index.building import make_searchable
from corpus.index.tables import sound_key
from corpus.index.versions import MOST_NEW_LINES
from corpus.models import Line, Revision, Stanza
from corpus.pronouncing import word_counts
from corpus.reviewing.rhyme_pairs import rebuild_pairs
from corpus.reviewing.suggesting import refresh_later
from corpus.snapshot import take_snapshot
from phonetics.batching import batches
from phonetics.phones import pack
from phonetics.verse.line import SpokenLine

SOUND_COLUMNS = {
    "sound": "bytea",
    "sound_key": "int8",
    "words": "text[]",
    "end_word": "text",
    "syllables": "int4",
}
BATCH_SIZE = 5000


def sound_fields(spoken: SpokenLine) -> tuple[Any, ...]:
    """In the order of SOUND_COLUMNS."""
    sound, words = pack(spoken.phones), [word.key for word in spoken.words]
    syllables = spoken.syllables
    return sound, sound_key(sound) if sound else None, words, words[-1] if words else "", syllables


def repronounce(lines: QuerySet[Line]) -> int:
    """In a job: bring lines up to date with their text and the pronouncer, and embed the new
    sounds of lines and words. Returns how many lines changed."""
    locks.hold(locks.Lock.SOUNDS)
    pronouncer, ids = take_snapshot().pronouncer, list[int]()
    for batch in batches(lines.iterator(BATCH_SIZE), BATCH_SIZE):
        changed = []
        spoken_lines = pronouncer.read_all([line.text for line in batch])
        for line, spoken in zip(batch, spoken_lines, strict=True):
            fields = dict(zip(SOUND_COLUMNS, sound_fields(spoken), strict=True))
            if any(getattr(line, name) != value for name, value in fields.items()):
                _update(line, fields)
                changed.append(line)
        rebuild_pairs(
            Stanza.objects.filter(pk__in={line.stanza_id for line in changed if line.stanza_id})
        )
        refresh_later({line.stanza_id for line in batch if line.stanza_id})
        ids += (line.pk for line in changed)
    # With its new words, a line may no longer be among `lines`.
    is_many = len(ids) > MOST_NEW_LINES
    make_searchable(Line.objects.all() if is_many else Line.objects.filter(pk__in=ids))
    Revision.touch("rhymes")
    return len(ids)


def repronounce_all() -> int:
    """The job that follows a change of dictionary."""
    count = repronounce(Line.objects.all())
    word_counts.forget()
    word_counts.count_new_lines()
    return count


def _update(line: Line, fields: dict[str, Any]) -> None:
    row, has_other_words = Line.objects.filter(pk=line.pk), fields["words"] != line.words
    if has_other_words:
        word_counts.subtract(row)
    row.update(**fields)
    if has_other_words:
        word_counts.add(row)
