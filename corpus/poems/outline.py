"""A stored poem's stanzas and schemes without its text: enough to page it and name its form."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

from django.db.models import Max, Min

from corpus.models import Poem
from corpus.reviewing.poem_schemes import contradicts
from phonetics.schemes.notation import relabelled
from phonetics.verse.fixed_forms import form_name

LINES_A_PAGE = 120


@dataclass(frozen=True)
class OutlinedStanza:
    span: range  # of positions in the poem
    # A label a line, which holds across the poem. Empty if there is no such scheme of its length.
    stored: Sequence[Hashable] = ()
    suggested: Sequence[Hashable] = ()


def outline(poem: Poem) -> list[OutlinedStanza]:
    """The lines outside any stanza count as one, which has no scheme."""
    rows = (
        poem.lines.values("stanza")
        .annotate(first=Min("position"), last=Max("position"))
        .order_by("first")
        .values_list("first", "last", "stanza__scheme", "stanza__poem_scheme", "stanza__suggested")
    )
    stanzas = []
    for first, last, scheme, poem_scheme, suggested in rows:
        span = range(first, last + 1)
        stored = _own_labels(scheme, span)
        if stored and len(poem_scheme) == len(span) and not contradicts(poem_scheme, scheme):
            stored = poem_scheme
        stanzas.append(OutlinedStanza(span, stored, _own_labels(suggested, span)))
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
    return form_name(relabelled(schemes)) if all(schemes) else ""


def _own_labels(scheme: Sequence[str] | None, span: range) -> Sequence[Hashable]:
    """Labels that no other stanza has."""
    return [(span.start, name) for name in scheme] if scheme and len(scheme) == len(span) else ()
