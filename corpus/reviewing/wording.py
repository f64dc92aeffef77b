"""Fixing the text of a line. The imported text is the `before` of the line's first fix."""

from django.contrib.auth.models import User
from django.db import transaction

from corpus import jobs
from corpus.formats.poems import clean
from corpus.lines import repronounce
from corpus.models import Line, Review, Stanza
from corpus.reviewing.history import claim
from corpus.reviewing.passages import reconsider
from phonetics.errors import InputError


@transaction.atomic
def fix_line(stanza: Stanza, curator: User, number: int, text: str, seen: int) -> Review:
    """`number` counts the stanza's lines from 1."""
    claim(stanza, seen)
    span, text = stanza.span, clean(text)
    if not 1 <= number <= len(span):
        raise InputError(f"The stanza’s lines are numbered from 1 to {len(span)}.")
    if not text:
        raise InputError("A line cannot be empty.")
    line = stanza.lines.get(position=span[number - 1])
    if text == line.text:
        raise InputError("The line reads so already.")
    review = stanza.reviews.create(
        curator=curator,
        action=Review.Action.TEXT,
        before={"line": line.position, "text": line.text},
        after={"line": line.position, "text": text},
    )
    settle_text(stanza.poem_id, line.position)
    return review


def settle_text(poem_id: int, position: int) -> None:
    """Give a line the text of its latest fix that stands, or else its imported text."""
    fixes = Review.objects.filter(
        stanza__poem=poem_id, action=Review.Action.TEXT, after__line=position
    ).order_by("pk")
    latest = fixes.filter(undone=False).last()
    line = Line.objects.get(poem=poem_id, position=position)
    line.text = (latest.after if latest else fixes[0].before)["text"]
    line.save(update_fields=["text"])
    if line.stanza:
        reconsider(line.stanza)
    jobs.enqueue(embed_line, line_id=line.pk)  # which may have to wait for an import to end


def embed_line(line_id: int) -> None:
    repronounce(Line.objects.filter(pk=line_id))
