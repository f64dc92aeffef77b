"""A stanza among the lines around it, and what the detector hears there."""

from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from corpus.detector import current_model
from corpus.models import Line, Stanza
from corpus.snapshot import snapshot
from corpus.suggesting import SUGGESTION_FIELDS, SpokenStanza, suggest
from phonetics.schemes.detector import detect
from phonetics.schemes.results import StanzaDetection

# Lines on each side. A stanza is heard among its neighbours, but a whole poem would take too long.
_CONTEXT = 24


def current(stanza: Stanza) -> Stanza:
    """A stanza as it is now, or the one that has its first line since a split or a join."""
    stanzas = Stanza.objects.select_related("poem__poet")
    return stanzas.filter(pk=stanza.pk).first() or stanzas.get(
        lines__poem=stanza.poem_id,
        lines__position=stanza.span.start,
    )


@dataclass(frozen=True)
class Passage:
    stanza: Stanza
    before: list[Line]
    lines: list[Line]
    after: list[Line]

    @classmethod
    def around(cls, stanza: Stanza, most_lines: int | None = None) -> "Passage":
        span = stanza.span[:most_lines]
        reach = (span.start - _CONTEXT, span.stop + _CONTEXT - 1)
        near = Line.objects.filter(poem=stanza.poem_id, position__range=reach)
        lines = list(near.only("stanza", "position", "text", "words").order_by("position"))
        return cls(
            stanza,
            [line for line in lines if line.position < span.start],
            [line for line in lines if line.position in span],
            [line for line in lines if line.position >= span.stop],
        )

    @cached_property
    def spoken(self) -> list[SpokenStanza]:
        """In runs of one stanza. Neighbours may be cut short, so blank rows stand in for them."""
        # Only their last words matter, and guessing at the others would be slow.
        texts = {line: " ".join(line.words[-2:]) for line in (*self.before, *self.after)}
        texts |= {line: line.text for line in self.lines}
        said = dict(zip(texts, snapshot().pronouncer.read_all(texts.values()), strict=True))

        def neighbours(lines: list[Line]) -> list[SpokenStanza]:
            runs = groupby(lines, lambda line: line.stanza_id)
            return [(Stanza(), [said[line] for line in run]) for _, run in runs]

        own = (self.stanza, [said[line] for line in self.lines])
        return [*neighbours(self.before), own, *neighbours(self.after)]

    def heard(self) -> StanzaDetection:
        [poem] = detect([[lines for _, lines in self.spoken]], current_model())
        return poem.stanzas[[stanza for stanza, _ in self.spoken].index(self.stanza)]


def reconsider(stanza: Stanza) -> None:
    """Save the detector's opinion of a stanza whose scheme or lines have changed."""
    suggest([Passage.around(stanza).spoken])
    stanza.save(update_fields=SUGGESTION_FIELDS)
