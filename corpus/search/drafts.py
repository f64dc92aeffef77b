"""Build verse a line at a time in a chosen scheme, from the corpus's lines and one's own."""

from collections.abc import Sequence
from dataclasses import dataclass

from corpus.index.tables import sound_key
from corpus.models import Line
from corpus.search.next_lines import Suggestion, Wanted, opening_lines, rhyming_lines
from corpus.snapshot import Snapshot
from phonetics.errors import InputError
from phonetics.phones import pack
from phonetics.rhyme.kinds import Kind, rhyme_between
from phonetics.schemes.notation import parse_stanza, repeated
from phonetics.verse.line import SpokenLine

MAX_LINES = 40


@dataclass(frozen=True, slots=True)
class Written:
    text: str
    label: str
    kind: Kind | None  # of its rhyme with the last line that has its label, if one has
    source: Line | None


class Draft:
    """The lines so far. When a stanza is full, the scheme starts again with new rhymes."""

    def __init__(self, snapshot: Snapshot, texts: Sequence[str], scheme: str) -> None:
        if len(texts) > MAX_LINES:
            raise InputError(f"A draft can have at most {MAX_LINES} lines.")
        self._now, self.texts, self.scheme = snapshot, texts, parse_stanza(scheme, MAX_LINES)
        snapshot.pronouncer.read_all(texts)  # guesses all their new words in one batch
        self._lines = [snapshot.pronouncer.pronounce(text) for text in texts]
        *self.labels, self.next_label = repeated(self.scheme, len(texts) + 1)

    @property
    def has_whole_stanzas(self) -> bool:
        return len(self.texts) % len(self.scheme) == 0

    @property
    def to_rhyme_with(self) -> SpokenLine | None:
        return self._partner(len(self.texts), self.next_label)

    def suggestions(
        self, limit: int, syllables: int | None = None, offensive: bool = False
    ) -> list[Suggestion]:
        if len(self.texts) == MAX_LINES:
            return []
        used = {line.words[-1].key for line in self._lines}
        if partner := self.to_rhyme_with:
            return rhyming_lines(self._now, Wanted(partner, syllables, used, offensive), limit)
        # A later stanza takes its lengths from the one before.
        size = len(self.scheme)
        model = self._lines[-size if len(self._lines) >= size else -1]
        wanted = Wanted(model, syllables, used, offensive)
        return opening_lines(self._now, wanted, self._lines, limit)

    def stanzas(self) -> list[list[Written]]:
        written = []
        lines = zip(self.texts, self._lines, self.labels, self._sources(), strict=True)
        for place, (text, line, label, source) in enumerate(lines):
            partner = self._partner(place, label)
            kind = rhyme_between(partner.end, line.end) if partner else None
            written.append(Written(_as_written(text, line), label, kind, source))
        size = len(self.scheme)
        return [written[start : start + size] for start in range(0, len(written), size)]

    def _sources(self) -> list[Line | None]:
        known = Line.objects.with_sources().filter(
            sound_key__in=[sound_key(pack(line.phones)) for line in self._lines],
            text__in=self.texts,
        )
        by_text = {line.text: line for line in known.order_by("-pk")}
        return [by_text.get(text) for text in self.texts]

    def _partner(self, place: int, label: str) -> SpokenLine | None:
        earlier = [at for at in range(place) if self.labels[at] == label]
        return self._lines[earlier[-1]] if earlier else None


def _as_written(text: str, line: SpokenLine) -> str:
    """Without the phones that chose a word's reading."""
    for word in reversed(line.words):
        text = text[: word.start] + word.spelling + text[word.end :]
    return text
