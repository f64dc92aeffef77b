"""Splitting and joining stanzas.

A row stands for one span of lines for good. Regrouping retires rows, and brings back any that had
the new spans before, so undoing a split restores the whole with its scheme and its opinions.
"""

from collections.abc import Hashable, Sequence

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import F

from corpus.models import Line, Review, Stanza
from corpus.reviewing.deciding import settle, update_pairs
from corpus.reviewing.history import claim
from corpus.reviewing.passages import reconsider
from phonetics.errors import InputError
from phonetics.schemes.notation import canonical

Spans = list[list[int]]  # each is [start, stop), by the lines' positions in their poem


@transaction.atomic
def split(stanza: Stanza, curator: User, after: int, seen: int) -> list[Stanza]:
    """Make two stanzas of one, with `after` lines in the first."""
    claim(stanza, seen)
    span = stanza.span
    if not 1 <= after < len(span):
        raise InputError("Choose a line of the stanza, and not its last, to split it after.")
    whole, parts = [[span.start, span.stop]], [[span.start, span[after]], [span[after], span.stop]]
    stanza.reviews.create(curator=curator, action=Review.Action.SPLIT, before=whole, after=parts)
    return regroup(stanza.poem_id, whole, parts)


@transaction.atomic
def join(stanza: Stanza, curator: User, seen: int) -> Stanza:
    """Make one stanza of this and the next."""
    claim(stanza, seen)
    first = stanza.span
    following = Stanza.objects.filter(
        lines__poem=stanza.poem_id, lines__position=first.stop
    ).first()
    if following is None:
        raise InputError("No stanza follows this one.")
    stop = following.span.stop
    parts, whole = [[first.start, first.stop], [first.stop, stop]], [[first.start, stop]]
    [joined] = regroup(stanza.poem_id, parts, whole)
    joined.reviews.create(curator=curator, action=Review.Action.JOIN, before=parts, after=whole)
    return joined


def regroup(poem_id: int, before: Spans, after: Spans) -> list[Stanza]:
    old = [stanza_at(poem_id, span) for span in before]
    new = [_row_for(span, old, before) for span in after]
    for position, (stanza, span) in enumerate(zip(new, after, strict=True), old[0].position):
        stanza.position, stanza.retired_span, stanza.status = position, None, "unreviewed"
        stanza.save()
        Line.objects.filter(poem=poem_id, position__range=(span[0], span[1] - 1)).update(
            stanza=stanza
        )
    for stanza, span in zip(old, before, strict=True):
        stanza.retired_span, stanza.status = span, Stanza.Status.RETIRED
        stanza.save(update_fields=["retired_span", "status"])
        stanza.pairs.all().delete()
    later = Stanza.objects.filter(poem=poem_id, position__gt=old[-1].position)
    later.exclude(pk=new[-1].pk).update(position=F("position") + len(new) - len(old))
    for stanza in new:
        settle(stanza)
        reconsider(stanza)
    update_pairs(new)
    return new


def stanza_at(poem_id: int, span: Sequence[int]) -> Stanza:
    """The current stanza that has just these lines."""
    stanza = Stanza.objects.filter(lines__poem=poem_id, lines__position=span[0]).first()
    if stanza is None or stanza.span != range(*span):
        raise InputError("These lines have been split or joined since. Revert that first.")
    return stanza


def _row_for(span: list[int], old: list[Stanza], spans: Spans) -> Stanza:
    """The retired row for a span, or a new one with its share of the old stanzas' schemes."""
    lengths = [stop - start for start, stop in spans]
    own = slice(span[0] - spans[0][0], span[1] - spans[0][0])
    imported = [(stanza.imported_scheme, stanza.imported_poem_scheme) for stanza in old]
    present = [(stanza.scheme, stanza.poem_scheme) for stanza in old]
    row = Stanza.with_retired.filter(poem=old[0].poem_id, retired_span=span).first()
    if row is None:
        row = Stanza(poem_id=old[0].poem_id, source_line=old[0].source_line)
        row.imported_scheme, row.imported_poem_scheme = _share(imported, lengths, own)
        row.scheme = _share(present, lengths, own)[0]
    row.poem_scheme = _share(present, lengths, own)[1] or row.poem_scheme
    return row


def _share(
    labels: list[tuple[list[str], list[str]]], lengths: list[int], own: slice
) -> tuple[list[str], list[str]]:
    """The scheme and the poem-wide labels of some lines, from those of the stanzas they were in."""
    rhymes: list[Hashable] = []
    across: list[str] = []
    for number, ((scheme, poem_scheme), length) in enumerate(zip(labels, lengths, strict=True)):
        across += poem_scheme if len(poem_scheme) == length else [""] * length
        if len(scheme) != length:
            rhymes += [None] * length
        elif canonical(poem_scheme) == canonical(scheme):
            rhymes += poem_scheme  # which also say what rhymes from one stanza into the other
        else:
            rhymes += [(number, label) for label in scheme]
    rhymes, across = rhymes[own], across[own]
    # A scheme of the wrong length is often right for the stanza that should have been.
    fitting = [scheme for scheme, _ in labels if len(scheme) == len(rhymes)]
    scheme = list(canonical(rhymes)) if None not in rhymes else next(iter(fitting), [])
    return scheme, across if all(across) else []
