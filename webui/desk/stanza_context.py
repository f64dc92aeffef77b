"""All that the desk shows of one stanza."""

from typing import Any

from corpus.models import Line, Review, Stanza
from corpus.reviewing.deciding import typed_scheme
from corpus.reviewing.history import current, history
from corpus.reviewing.opinions import opinions_in_dispute
from corpus.reviewing.passages import hear_stanza
from corpus.reviewing.poem_schemes import contradicts
from corpus.reviewing.queue import why
from corpus.reviewing.suggesting import set_suggestion
from phonetics.errors import InputError
from phonetics.schemes.notation import Scheme, canonical
from phonetics.verse.fixed_forms import form_name
from webui.desk.diagrams import SchemeColumn, column, rows

MOST_LINES = 400
_CONTEXT_LINES = 4


def stanza_context(stanza: Stanza, typed: str | None, is_signed_in: bool) -> dict[str, Any]:
    """`typed` is a scheme that could not be saved, and is to stay in the form. A visitor is shown
    nothing of who did what."""
    past = list(history(stanza)) if is_signed_in else []
    # Read after the history, so that it is never older than the review that the form has seen.
    stanza = current(stanza)
    span, shown = stanza.span, stanza.span[:MOST_LINES]
    heard = hear_stanza(stanza, MOST_LINES)
    if heard is None:  # split or joined this very moment
        return stanza_context(stanza, typed, is_signed_in)
    if len(heard.lines) == len(span):
        set_suggestion(stanza, heard)  # the stored one waits for a worker after a correction
    reach = range(shown.start - _CONTEXT_LINES, shown.stop + _CONTEXT_LINES)
    lines = Line.objects.within(stanza.poem_id, reach)
    near = list(lines.only("stanza", "position", "text", "indent").order_by("position"))
    held = opinions_in_dispute([stanza]).get(stanza.pk, []) if is_signed_in else []
    columns = _columns(stanza, held, len(shown))
    fits = len(stanza.scheme) == len(span)
    return {
        "stanza": stanza,
        "length": len(span),
        "before": [line for line in near if line.position < shown.start],
        "rows": rows([line for line in near if line.position in shown], heard, columns),
        "after": [line for line in near if line.position >= shown.stop],
        "columns": columns,
        "draft": draft(stanza, typed),
        "fits": fits,
        # A scheme that is too short often ends where the stanza should.
        "split_after": len(stanza.scheme) if 0 < len(stanza.scheme) < len(span) else len(span) // 2,
        "is_as_suggested": canonical(stanza.scheme) == tuple(stanza.suggested),
        "form_name": form_name([canonical(stanza.scheme)]) if fits else "",
        "is_contradicted": contradicts(stanza.poem_scheme, stanza.scheme),
        "why": why(stanza),
        "opinions": held,
        "history": past,
        "seen": past[0].pk if past else 0,
    }


def draft(stanza: Stanza, typed: str | None) -> SchemeColumn:
    """The scheme in the form. It is never the detector's unless the curator takes that."""
    length = len(stanza.span)
    scheme: Scheme = canonical(stanza.scheme)[:length]
    if typed is not None:
        try:
            scheme = typed_scheme(stanza, typed)
        except InputError:
            scheme = ()
    return column("Yours", scheme, stanza.scheme, min(length, MOST_LINES))


def _columns(stanza: Stanza, held: list[Review], lines: int) -> list[SchemeColumn]:
    scheme, imported, suggested = stanza.scheme, stanza.imported_scheme, stanza.suggested
    dissents = [review.after for review in held if tuple(review.after) != canonical(scheme)]
    if dissents:
        dissent = dissents[0]
        given = [
            (str(review.curator), review.after, scheme if review.after == dissent else dissent)
            for review in held
        ]
    elif stanza.status != Stanza.Status.UNREVIEWED:
        given = [(stanza.get_status_display(), scheme, suggested)]
    else:
        given = [("Imported" if scheme == imported else "Inherited", scheme, suggested)]
    if imported and scheme != imported and not dissents:
        given.insert(0, ("Imported", imported, scheme))
    return [
        *(column(heading, own, against, lines) for heading, own, against in given),
        column("Suggested", suggested, scheme, lines, is_suggestion=True),
    ]
