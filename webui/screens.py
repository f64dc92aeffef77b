"""All that the desk shows of one stanza."""

from typing import Any

from corpus.models import Review, Stanza
from corpus.reviewing.history import history, opinions
from corpus.reviewing.passages import Passage
from corpus.reviewing.poem_schemes import contradicts
from corpus.reviewing.queue import why
from phonetics.errors import InputError
from phonetics.schemes.forms import form_name
from phonetics.schemes.notation import Scheme, canonical, parse_scheme
from webui.diagrams import Column, column, rows

MOST_LINES = 400
_CONTEXT_LINES = 4


def screen(stanza: Stanza, typed: str | None = None) -> dict[str, Any]:
    """`typed` is a scheme that could not be saved, and is to stay in the form."""
    past = list(history(stanza))
    # Read after the history, so that it is never older than the review that the form has seen.
    stanza.refresh_from_db(from_queryset=Stanza.with_retired.select_related("poem__poet"))
    span = stanza.span
    passage = Passage.around(stanza, MOST_LINES)
    held = opinions(review for review in past if review.stanza_id == stanza.pk)[::-1]
    columns = _columns(stanza, held, len(passage.lines))
    fits = len(stanza.scheme) == len(span)
    return {
        "stanza": stanza,
        "length": len(span),
        "before": passage.before[-_CONTEXT_LINES:],
        "rows": rows(passage.lines, passage.heard(), columns),
        "after": passage.after[:_CONTEXT_LINES],
        "columns": columns,
        "draft": draft(stanza, typed, len(span)),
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


def draft(stanza: Stanza, typed: str | None, length: int) -> Column:
    """The scheme in the form. It is never the detector's unless the curator takes that."""
    scheme: Scheme = canonical(stanza.scheme)[:length]
    if typed is not None:
        try:
            scheme = parse_scheme(typed, length)
        except InputError:
            scheme = ()
    return column("Yours", scheme, stanza.scheme, min(length, MOST_LINES))


def _columns(stanza: Stanza, held: list[Review], lines: int) -> list[Column]:
    scheme, imported, suggested = stanza.scheme, stanza.imported_scheme, stanza.suggested
    if stanza.status == Stanza.Status.DISPUTED:
        dissent = next(review.after for review in held if tuple(review.after) != canonical(scheme))
        given = [
            (str(review.curator), review.after, scheme if review.after == dissent else dissent)
            for review in held
        ]
    elif stanza.status == Stanza.Status.APPROVED:
        given = [("Approved", scheme, suggested)]
    else:
        given = [("Imported" if scheme == imported else "Inherited", scheme, suggested)]
    if imported and scheme != imported and stanza.status != Stanza.Status.DISPUTED:
        given.insert(0, ("Imported", imported, scheme))
    return [
        *(column(heading, own, against, lines) for heading, own, against in given),
        column("Suggested", suggested, scheme, lines, is_suggestion=True),
    ]
