"""Make the stored stanzas and lines what the reviews that stand say they are.

Every action of the desk records a review, or marks one undone, and then calls `settle`.
"""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import F, Max, Min

from corpus import jobs
from corpus.models import Line, Review, Revision, RhymePair, Stanza
from corpus.pronouncing.line_sounds import repronounce
from corpus.reviewing.history import reviews_over, stanzas_over
from corpus.reviewing.opinions import status_after
from corpus.reviewing.passages import reconsider
from corpus.reviewing.replay import Decisions, Replay, covering, overlap
from corpus.reviewing.rhyme_pairs import rebuild_pairs
from phonetics.schemes.notation import canonical

Rows = dict[range, Stanza]  # by their spans, in the order in which they were made

_SETTLED_FIELDS = ("position", "scheme", "poem_scheme", "status", "opinions_since", "retired_span")


def settle(*changed: Review) -> None:
    """After these reviews of one poem were made, reverted or restored, under the poem's lock."""
    poem = changed[0].stanza.poem
    spans = [span for review in changed for span in (review.stanza.span, *review.spans)]
    stretch = _stretch(poem.pk, spans)
    rows = _rows(poem.pk, stretch)
    imported = _imported(rows)
    reviews = _reviews(poem.pk, stretch, rows)
    replay = Replay(imported, reviews)

    regroupings = [review for review in reviews if review.action in Review.REGROUPINGS]
    _add_rows(rows, Replay(imported, regroupings))
    is_reworded = _save_texts(poem.pk, replay.texts)
    relabelled = _save_stanzas(poem.pk, rows, replay)
    if is_reworded or relabelled:
        reconsider(poem, (span.start for span in rows))
    if relabelled:
        rebuild_pairs(relabelled)
        # Afterwards, so that no poem stays locked while another transaction has the stamp's row.
        transaction.on_commit(lambda: Revision.touch("rhymes"))


def embed_line(line_id: int) -> None:
    """The job that follows a change of a line's text."""
    repronounce(Line.objects.filter(pk=line_id))


def _stretch(poem_id: int, spans: list[range]) -> range:
    """These lines and all that ever shared a stanza with them. No other line bears on them."""
    stretch = covering(spans)
    regroupings = Review.objects.filter(stanza__poem=poem_id, action__in=Review.REGROUPINGS)
    wholes = [span for review in regroupings for span in review.spans]
    while True:
        wider = covering([stretch, *(whole for whole in wholes if overlap(whole, stretch))])
        if wider == stretch:
            return stretch
        stretch = wider


def _rows(poem_id: int, stretch: range) -> Rows:
    lines = Line.objects.within(poem_id, stretch).values_list("stanza")
    current = {
        stanza_id: range(first, last + 1)
        for stanza_id, first, last in lines.annotate(Min("position"), Max("position"))
    }
    rows = {}
    for row in stanzas_over(poem_id, stretch).order_by("pk"):
        if row.pk in current:
            row.span = current[row.pk]
        rows[row.span] = row
    return rows


def _imported(rows: Rows) -> list[Stanza]:
    """The import made its rows first, one after another. Every later row overlaps them."""
    imported: list[Stanza] = []
    for row in rows.values():
        if not imported or row.span.start == imported[-1].span.stop:
            imported.append(row)
    return imported


def _reviews(poem_id: int, stretch: range, rows: Rows) -> list[Review]:
    by_id = {row.pk: row for row in rows.values()}
    reviews = list(reviews_over(poem_id, stretch).prefetch_related(None).order_by("pk"))
    for review in reviews:
        if review.stanza_id in by_id:
            review.stanza = by_id[review.stanza_id]  # whose span is known already
    return reviews


def _add_rows(rows: Rows, as_imported: Replay) -> None:
    """For new spans, each with its share of what the file gave. They start retired."""
    for span in as_imported.spans:
        if span not in rows:
            source = next(row for row in rows.values() if span.start in row.span)
            rows[span] = Stanza.objects.create(
                poem_id=source.poem_id,
                position=source.position,
                source_line=source.source_line,
                imported_scheme=as_imported.scheme(span),
                imported_poem_scheme=as_imported.poem_scheme(span),
                status=Stanza.Status.RETIRED,
                retired_span=[span.start, span.stop],
            )


def _save_texts(poem_id: int, texts: dict[int, str]) -> bool:
    """Returns whether any line changed."""
    is_changed = False
    for line in Line.objects.filter(poem=poem_id, position__in=texts).only("position", "text"):
        if line.text != texts[line.position]:
            line.text = texts[line.position]
            line.save(update_fields=["text"])
            jobs.enqueue(embed_line, line_id=line.pk)  # which may wait for an import to end
            is_changed = True
    return is_changed


def _save_stanzas(poem_id: int, rows: Rows, replay: Replay) -> list[Stanza]:
    """Returns the stanzas that are new, or whose scheme changed."""
    spans = replay.spans
    old = [row for row in rows.values() if not row.retired_span]
    first = min(row.position for row in old)
    if len(spans) != len(old):
        later = Stanza.objects.filter(poem=poem_id, position__gte=first + len(old))
        later.update(position=F("position") + len(spans) - len(old))
    _retire(row for row in old if row.span not in spans)

    relabelled = []
    for position, span in enumerate(spans, first):
        row = rows[span]
        was, old_scheme, is_new = _settled_fields(row), row.scheme, row not in old
        _follow(row, position, replay)
        if _settled_fields(row) != was:
            row.save(update_fields=_SETTLED_FIELDS)
        if is_new:
            Line.objects.within(poem_id, span).update(stanza=row)
        if is_new or row.scheme != old_scheme:
            relabelled.append(row)
    return relabelled


def _follow(row: Stanza, position: int, replay: Replay) -> None:
    decisions = replay.decisions.get(row.span, Decisions())
    row.position, row.retired_span = position, None
    row.status, row.opinions_since = status_after(decisions.reviews), decisions.since
    row.scheme, row.poem_scheme = replay.scheme(row.span), replay.poem_scheme(row.span)
    if canonical(row.scheme) == canonical(row.imported_scheme):
        row.scheme = row.imported_scheme  # in its file's own letters


def _settled_fields(row: Stanza) -> list[object]:
    return [getattr(row, name) for name in _SETTLED_FIELDS]


def _retire(rows: Iterable[Stanza]) -> None:
    for row in rows:
        row.status, row.retired_span = Stanza.Status.RETIRED, [row.span.start, row.span.stop]
        row.save(update_fields=["status", "retired_span"])
        RhymePair.objects.filter(stanza=row).delete()
