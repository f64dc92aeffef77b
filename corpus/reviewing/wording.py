"""Fixing the text of a line. The imported text is the `before` of the line's first fix."""

from django.contrib.auth.models import User
from django.db import transaction

from corpus.formats.poems import clean
from corpus.models import Review, Stanza
from corpus.reviewing.history import claim
from corpus.reviewing.settling import settle
from phonetics.errors import InputError


@transaction.atomic
def fix_line(stanza: Stanza, curator: User, number: int, text: str, seen: int) -> Review:
    """`number` counts the stanza's lines from 1."""
    span, text = stanza.span, clean(text)
    if not 1 <= number <= len(span):
        raise InputError(f"The stanza’s lines are numbered from 1 to {len(span)}.")
    if not text:
        raise InputError("A line cannot be empty.")
    after = {"line": span[number - 1], "text": text}
    if repeated := claim(stanza, curator, seen, lambda review: review.after == after):
        return repeated
    line = stanza.lines.get(position=span[number - 1])
    if text == line.text:
        raise InputError("The line reads so already.")
    review = stanza.reviews.create(
        curator=curator,
        action=Review.Action.TEXT,
        before={"line": line.position, "text": line.text},
        after=after,
    )
    settle(review)
    return review
