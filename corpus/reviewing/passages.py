"""Hear stored stanzas in the same passages as their import did, and so with the same result."""

from collections.abc import Iterable

from corpus.models import Line, Poem, Stanza
from corpus.reviewing.suggesting import (
    SUGGESTION_FIELDS,
    SpokenStanza,
    hear,
    passage_at,
    set_suggestion,
    spoken_by_stanza,
)
from phonetics.schemes.results import StanzaDetection


def reconsider(poem: Poem, starts: Iterable[int]) -> None:
    """Save the detector's opinion of the passages of the stanzas that start at these lines."""
    passages = {passage_at(start, poem.line_count) for start in starts}
    heard = hear([_spoken(poem, passage) for passage in passages])
    changed = [stanza for stanza, detection in heard if set_suggestion(stanza, detection)]
    Stanza.objects.bulk_update(changed, SUGGESTION_FIELDS)


def hear_stanza(stanza: Stanza, most_lines: int) -> StanzaDetection | None:
    """A stanza as it sounds now, which a very long one is cut short for. None if it is retired."""
    passage = passage_at(stanza.span.start, stanza.poem.line_count)
    spoken = _spoken(stanza.poem, passage, stop=passage.stop + most_lines)
    return dict(hear([spoken])).get(stanza)


def _spoken(poem: Poem, passage: range, stop: int | None = None) -> list[SpokenStanza]:
    lines = Line.objects.within(poem.pk, range(passage.start - 1, passage.stop))
    owners = dict(lines.values_list("position", "stanza"))
    begun_earlier = owners.get(passage.start - 1)
    by_id = Stanza.objects.in_bulk(set(owners.values()) - {begun_earlier, None})
    own = Line.objects.filter(stanza__in=by_id, position__lt=stop or poem.line_count)
    return [(by_id[stanza_id], lines) for stanza_id, lines in spoken_by_stanza(own).items()]
