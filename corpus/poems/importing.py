"""Store poems, and make their lines searchable."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice, repeat

from django.db import transaction
from django.db.models import Max, QuerySet

from corpus import jobs
from corpus.db import locks
from corpus.db.bulk import copy_rows
from corpus.formats import poems as given
from corpus.index import tables
from corpus.index.building import make_searchable
from corpus.models import Collection, Line, Poem, Poet, Revision, RhymePair, Stanza
from corpus.poems.duplicates import Fingerprints, digest_of, find_stored
from corpus.pronouncing import word_counts
from corpus.pronouncing.line_sounds import BATCH_SIZE, SOUND_COLUMNS, sound_fields
from corpus.reviewing.rhyme_pairs import rebuild_pairs
from corpus.reviewing.suggesting import SpokenStanza, suggest
from corpus.snapshot import take_snapshot
from phonetics.batching import batches

# A poem with the name of the file that it came from.
Sourced = tuple[str, given.Poem]

MOST_PROBLEMS = 1000
LINE_COLUMNS = {
    "poem_id": "int8",
    "stanza_id": "int8",
    "position": "int4",
    "text": "text",
    "indent": "int2",
}


@dataclass
class Tally:
    poems: int = 0
    lines: int = 0
    poems_already_there: int = 0
    flagged: int = 0
    problems: list[str] = field(default_factory=list)  # the first MOST_PROBLEMS of them

    def count(self, poem: given.Poem) -> None:
        self.poems += 1
        self.lines += len(poem.lines)
        self._flag(sorted(poem.all_problems, key=lambda problem: problem.line))

    def skip(self, poem: given.Poem, stored_has_schemes: bool) -> None:
        self.poems_already_there += 1
        if not stored_has_schemes and any(stanza.scheme for stanza in poem.stanzas):
            advice = (
                "This poem is already there without schemes, and these were not taken. "
                "To keep them, name another collection."
            )
            self._flag([given.Problem(poem.stanzas[0].source_line, advice)])

    def _flag(self, problems: list[given.Problem]) -> None:
        self.flagged += len(problems)
        self.problems += sentences(problems[: MOST_PROBLEMS - len(self.problems)])


@transaction.atomic
def store_poems(poems: Iterable[Sourced], collection_name: str) -> Tally:
    """Add poems to a collection, and have their lines found."""
    new = lines_to_come()
    tally = add_poems(poems, collection_name)
    if tally.poems:
        publish(new)
    return tally


@transaction.atomic
def add_poems(poems: Iterable[Sourced], collection_name: str, once_a_site: bool = False) -> Tally:
    """Store all of them or none, but for those that the collection, or the site, has already.
    Call `publish` before the transaction ends."""
    locks.hold(locks.Lock.SOUNDS)
    tally = Tally()
    for batch in map(dict, batches(_fingerprinted(poems), BATCH_SIZE, _size)):
        newcomers = {fingerprint: poem for fingerprint, (_, poem) in batch.items()}
        there = find_stored(newcomers, "" if once_a_site else collection_name)
        annotated = Stanza.objects.filter(poem__in=there.values(), scheme__len__gt=0)
        has_schemes = set(annotated.values_list("poem", flat=True).distinct())
        for fingerprint, poem_id in there.items():
            tally.skip(batch.pop(fingerprint)[1], poem_id in has_schemes)
        if batch:
            _store(batch, Collection.objects.get_or_create(name=collection_name)[0])
            for _, poem in batch.values():
                tally.count(poem)
            source, _ = next(reversed(batch.values()))
            jobs.report(f"Storing {source}: {tally.lines:,} lines so far")
    return tally


def lines_to_come() -> QuerySet[Line]:
    return Line.objects.filter(pk__gt=Line.objects.aggregate(last=Max("pk", default=0))["last"])


def publish(new: QuerySet[Line]) -> None:
    """After poems have come or gone, bring the planner and all that is derived up to date."""
    jobs.report("Updating the index")
    tables.analyze(*(model._meta.db_table for model in (Poet, Poem, Stanza, Line, RhymePair)))
    # Until autovacuum came, each search by words would read all the new lines' entries.
    tables.execute("SELECT gin_clean_pending_list('line_by_words')")
    word_counts.count_new_lines()
    make_searchable(new)
    Revision.touch("rhymes")


def _fingerprinted(poems: Iterable[Sourced]) -> Iterator[tuple[str, Sourced]]:
    fingerprints = Fingerprints()
    for source, poem in poems:
        yield fingerprints.next_for(digest_of(poem)), (source, poem)


def indents_of(poem: given.Poem) -> list[int]:
    """One for each of its lines."""
    indents: list[int] = []
    for stanza in poem.stanzas:
        indents += stanza.indents or [0] * len(stanza.lines)
    return indents + [0] * len(poem.loose_lines)


def _size(fingerprinted: tuple[str, Sourced]) -> int:
    _, (_, poem) = fingerprinted
    return len(poem.lines)


def _store(batch: dict[str, Sourced], collection: Collection) -> None:
    names = {poem.poet for _, poem in batch.values()}
    Poet.objects.bulk_create([Poet(name=name) for name in names], ignore_conflicts=True)
    poets = Poet.objects.in_bulk(names, field_name="name")
    poems = [poem for _, poem in batch.values()]
    rows = Poem.objects.bulk_create(
        Poem(
            collection=collection,
            poet=poets[poem.poet],
            title=poem.title,
            fingerprint=fingerprint,
            source=source,
            problems=sentences(poem.problems),
            line_count=len(poem.lines),
        )
        for fingerprint, (source, poem) in batch.items()
    )
    texts = [text for poem in poems for text in poem.lines]
    indents = [indent for poem in poems for indent in indents_of(poem)]
    spoken_lines = take_snapshot().pronouncer.read_all(texts)

    unread = iter(spoken_lines)
    spoken: list[list[SpokenStanza]] = []
    places: list[tuple[Poem, Stanza | None, int]] = []
    for row, poem in zip(rows, poems, strict=True):
        spoken.append(
            [
                (_stanza_row(row, position, stanza), list(islice(unread, len(stanza.lines))))
                for position, stanza in enumerate(poem.stanzas)
            ]
        )
        owners: list[Stanza | None] = [stanza for stanza, lines in spoken[-1] for _ in lines]
        owners += [None for _ in islice(unread, len(poem.loose_lines))]
        places += zip(repeat(row), owners, range(len(owners)))
    suggest(spoken)
    stanzas = Stanza.objects.bulk_create(stanza for poem in spoken for stanza, _ in poem)
    copy_rows(
        Line._meta.db_table,
        LINE_COLUMNS | SOUND_COLUMNS,
        (
            (row.pk, stanza and stanza.pk, position, text, indent, *sound_fields(spoken_line))
            for (row, stanza, position), text, indent, spoken_line in zip(
                places, texts, indents, spoken_lines, strict=True
            )
        ),
    )
    rebuild_pairs(stanzas)


def _stanza_row(poem: Poem, position: int, stanza: given.Stanza) -> Stanza:
    return Stanza(
        poem=poem,
        position=position,
        imported_scheme=list(stanza.scheme),
        imported_poem_scheme=list(stanza.poem_scheme),
        scheme=list(stanza.scheme),
        poem_scheme=list(stanza.poem_scheme),
        problems=sentences(stanza.problems),
        source_line=stanza.source_line,
    )


def sentences(problems: Iterable[given.Problem]) -> list[str]:
    return [
        f"Line {problem.line}: {problem.message}" if problem.line else problem.message
        for problem in problems
    ]
