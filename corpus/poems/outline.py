"""A stored poem's stanzas and schemes without its text: enough to page it and name its form."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

from django.db.models import Max, Min

from corpus.models import Poem
from corpus.reviewing.poem_schemes import contradicts
from phonetics.verse.fixed_forms import form_name

LINES_A_PAGE = 120


@dataclass(frozen=True)
class OutlinedStanza:
    span: range  # of positions in the poem
    # A label a line, which holds across the poem. Empty if there is no such scheme of its length.
    stored: Sequence[Hashable] = ()
    suggested: Sequence[Hashable] = ()  # only where none is stored


def outline(poem: Poem) -> list[OutlinedStanza]:
    """The lines outside any stanza count as one, which has no scheme."""
    schemes = {
        stanza_id: rest
        for stanza_id, *rest in poem.stanzas.values_list("pk", "scheme", "poem_scheme", "suggested")
    }
    spans = poem.lines.values_list("stanza").annotate(first=Min("position"), last=Max("position"))
    stanzas = []
    for stanza_id, first, last in spans.order_by("first"):
        span = range(first, last + 1)
        scheme, poem_scheme, suggested = schemes.get(stanza_id, ([], [], []))
        if len(scheme) != len(span):
            stanzas.append(OutlinedStanza(span, suggested=_own_labels(suggested, span)))
        elif len(poem_scheme) == len(span) and not contradicts(poem_scheme, scheme):
            stanzas.append(OutlinedStanza(span, stored=poem_scheme))
        else:
            stanzas.append(OutlinedStanza(span, stored=_own_labels(scheme, span)))
    return stanzas


def pages(stanzas: Sequence[OutlinedStanza], lines: int = LINES_A_PAGE) -> list[range]:
    """Whole stanzas, as many as fit in so many lines. Only one that overflows a page is cut."""
    spans: list[range] = []
    for stanza in stanzas:
        for start in stanza.span[::LINES_A_PAGE]:
            stop = min(start + LINES_A_PAGE, stanza.span.stop)
            if spans and stop - spans[-1].start <= lines:
                spans[-1] = range(spans[-1].start, stop)
            else:
                spans.append(range(start, stop))
    return spans or [range(0)]


def outlined_form(stanzas: Sequence[OutlinedStanza]) -> str:
    schemes = [stanza.stored or stanza.suggested for stanza in stanzas]
    return form_name(schemes) if all(schemes) else ""


def _own_labels(scheme: Sequence[str], span: range) -> Sequence[Hashable]:
    """Labels that no other stanza has."""
    return [(span.start, name) for name in scheme] if len(scheme) == len(span) else ()
