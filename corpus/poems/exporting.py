"""The stored poems, pairs and vectors as streams of text."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from operator import attrgetter
from typing import Any

from django.db.models import QuerySet

from corpus.db.consistency import consistent_read
from corpus.formats import chicago, jsonl, spreadsheet, tei
from corpus.formats import poems as given
from corpus.index.nearest import word_vectors
from corpus.models import Collection, Line, Poem, Review, Stanza
from corpus.pronouncing.line_sounds import BATCH_SIZE
from corpus.snapshot import Snapshot, take_snapshot
from phonetics.batching import batches
from phonetics.schemes.notation import successive_pairs
from phonetics.spaces import SpaceName
from phonetics.verse.line import SpokenLine


@dataclass(frozen=True)
class Format:
    label: str
    suffix: str
    media: str


FORMATS = {
    "chicago": Format("Chicago’s format", "txt", "text/plain"),
    "tei": Format("TEI", "xml", "application/tei+xml"),
    "jsonl": Format("JSON Lines, with the history", "jsonl", "application/jsonl"),
    "pairs": Format("Rhyming line pairs, as CSV", "csv", "text/csv"),
    "vectors": Format("Word vectors, for gensim", "vec", "text/plain"),
}
_WRITERS = {"chicago": chicago.write, "tei": tei.write, "jsonl": jsonl.write}


def export(
    format: str,
    collection: Collection | None = None,
    approved_only: bool = False,
    space: SpaceName = "paper",
) -> Iterator[str]:
    poems = Poem.objects.filter(collection=collection) if collection else Poem.objects.all()
    if format == "vectors":
        snapshot = take_snapshot()
        vectors = dict(zip(*word_vectors(snapshot, space), strict=True))
        return _vector_lines(snapshot, vectors, poems if collection else None)
    if format == "pairs":
        return spreadsheet.write(spreadsheet.PAIR_HEADINGS, _pairs(_stored(poems, approved_only)))
    return _WRITERS[format](_stored(poems, approved_only))


def _stored(poems: QuerySet[Poem], approved_only: bool) -> Iterator[given.Poem]:
    with consistent_read():
        rows = poems.select_related("poet").order_by("pk").iterator()
        for batch in batches(rows, BATCH_SIZE, attrgetter("line_count")):
            yield from _assembled(batch, approved_only)


def _assembled(poems: list[Poem], approved_only: bool) -> Iterator[given.Poem]:
    texts: dict[tuple[int, int | None], list[str]] = defaultdict(list)
    indents: dict[int | None, list[int]] = defaultdict(list)
    lines = Line.objects.filter(poem__in=poems).order_by("poem", "position")
    for poem_id, stanza_id, text, indent in lines.values_list("poem", "stanza", "text", "indent"):
        indents[stanza_id].append(indent)
        texts[poem_id, stanza_id].append(text)
    reviews = _reviews(poems)
    rows = Stanza.objects.filter(poem__in=poems).defer("reasons").order_by("position")
    stanzas = defaultdict(list)
    for row in rows.filter(status=Stanza.Status.APPROVED) if approved_only else rows:
        history = given.History(row.status, tuple(row.imported_scheme), tuple(reviews[row.pk]))
        verse = tuple(texts[row.poem_id, row.pk])
        stanzas[row.poem_id].append(
            given.Stanza(
                verse,
                tuple(row.scheme),
                tuple(row.poem_scheme),
                history=history,
                indents=tuple(indents[row.pk]) if any(indents[row.pk]) else (),
            )
        )
    for poem in poems:
        loose = () if approved_only else tuple(texts[poem.pk, None])
        if stanzas[poem.pk] or loose:
            yield given.Poem(poem.poet.name, poem.title, tuple(stanzas[poem.pk]), loose)


def _reviews(poems: list[Poem]) -> defaultdict[int, list[dict[str, Any]]]:
    """By current stanza. Those of a stanza since split or joined go with its first line."""
    found = Review.objects.filter(stanza__poem__in=poems).select_related("curator", "stanza")
    reviews = defaultdict(list)
    for review in found.order_by("pk"):
        owner, span = review.stanza_id, review.stanza.retired_span
        if span:
            first = Line.objects.filter(poem=review.stanza.poem_id, position=span[0])
            owner = first.values_list("stanza", flat=True).get()
        reviews[owner].append(
            {
                "id": review.pk,
                "curator": review.curator.username,
                "time": review.created.isoformat(),
                "action": review.action,
                "before": review.before,
                "after": review.after,
                "note": review.note,
                "target": review.target_id,
                "undone": review.undone,
                "earlier_span": span,
            }
        )
    return reviews


def _pairs(poems: Iterable[given.Poem]) -> Iterator[tuple[str, ...]]:
    pronouncer = take_snapshot().pronouncer
    rhymes = (
        (stanza.lines[first], stanza.lines[second], poem.poet, poem.title, stanza.history.status)
        for poem in poems
        for stanza in poem.stanzas
        if stanza.history and len(stanza.scheme) == len(stanza.lines)
        for first, second in successive_pairs(stanza.scheme)
    )
    for batch in batches(rhymes, BATCH_SIZE):
        lines = list({line for rhyme in batch for line in rhyme[:2]})
        phones = dict(zip(lines, map(_phones, pronouncer.read_all(lines)), strict=True))
        for first, second, *source in batch:
            yield first, second, phones[first], phones[second], *source


def _phones(spoken_line: SpokenLine) -> str:
    return " | ".join(" ".join(word.phones) for word in spoken_line.words)


def _vector_lines(
    snapshot: Snapshot, vectors: dict[bytes, Any], poems: QuerySet[Poem] | None
) -> Iterator[str]:
    """word2vec's text format: each word by its usual reading, the most familiar first."""
    lexicon = snapshot.lexicon
    words = dict.fromkeys(lexicon.words)
    if poems is not None:
        lines = Line.objects.filter(poem__in=poems).values_list("words", flat=True)
        used = {word for line in lines.iterator() for word in line}
        words = {word: None for word in words if word in used}
    rows = {word: vectors.get(lexicon.readings[lexicon.rows_of(word)[0]]) for word in words}
    kept = {word: vector for word, vector in rows.items() if vector is not None}
    size = len(next(iter(vectors.values())))
    yield f"{len(kept)} {size}\n"
    numbers = " %.6f" * size
    for word, vector in kept.items():
        yield word.replace(" ", "_") + numbers % tuple(vector.tolist()) + "\n"
