"""Rhymes for a word or phrase, and the couplets in which the corpus's poets used them."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from django.db.models import Case, Count, Q, QuerySet, When, Window
from django.db.models.functions import RowNumber

from corpus.models import Line, RhymePair
from corpus.process_cache import keep_latest
from corpus.snapshot import Snapshot, once_a_snapshot
from phonetics.filters import Filters
from phonetics.lexicon import Lexicon
from phonetics.pronouncer import Pronouncer
from phonetics.rhyme.kinds import Kind
from phonetics.rhyme.mosaics import Mosaic, MosaicMaker
from phonetics.rhyme.ranking import Query, Rhyme, Rhymer
from phonetics.rhyme.vocabulary import Vocabulary, missing_words, readings_of, rhyme_word
from phonetics.verse.line import SpokenLine
from phonetics.wordlists.offence import any_offensive, is_offensive


@dataclass(frozen=True, slots=True)
class Couplet:
    first: Line
    second: Line


@once_a_snapshot
def rhymer(snapshot: Snapshot) -> Rhymer:
    return _rhymer(snapshot.lexicon, snapshot.pronouncer, snapshot.revision("rhymes"))


@keep_latest
def _rhymer(lexicon: Lexicon, pronouncer: Pronouncer, revision: int) -> Rhymer:
    pairs = RhymePair.objects.values_list("first_word", "second_word").annotate(Count("pk"))
    counts = {(first, second): count for first, second, count in pairs}
    return Rhymer(_vocabulary(lexicon, pronouncer, missing_words(counts, pronouncer)), counts)


@keep_latest
def _vocabulary(lexicon: Lexicon, pronouncer: Pronouncer, missing: frozenset[str]) -> Vocabulary:
    """Kept apart from the counts, which each review changes, since it takes a second to build."""
    return Vocabulary(lexicon, readings_of(missing, pronouncer))


def phrase_rhymes(
    snapshot: Snapshot, query: Query, limit: int, offensive: bool = False
) -> list[Mosaic]:
    return _mosaic_maker(rhymer(snapshot)).mosaics(query, limit, offensive)


@keep_latest
def _mosaic_maker(ranking: Rhymer) -> MosaicMaker:
    return MosaicMaker(ranking)


def poets_partners(
    word: str, poet_id: int | None = None, offensive: bool = False
) -> list[tuple[str, int]]:
    """The words that were rhymed with this one and how often, the commonest first."""
    pairs = _pairs(word, poet_id).values_list("first_word", "second_word").annotate(Count("pk"))
    partners: Counter[str] = Counter()
    for first, second, count in pairs.order_by("first_word", "second_word"):
        other = second if first == word else first
        # Some editions print a line's number after it.
        if other != word and not other.isdecimal() and (offensive or not is_offensive(other)):
            partners[other] += count
    return partners.most_common()


def poets_rhymes(
    snapshot: Snapshot,
    spoken: SpokenLine,
    poet_id: int,
    limit: int,
    kinds: Collection[Kind],
    filters: Filters,
) -> list[Rhyme]:
    """The rhymes that one poet has used, each with how often that poet did."""
    times: Counter[str] = Counter()
    for partner, count in poets_partners(spoken.words[-1].key, poet_id, filters.offensive):
        times[rhyme_word(partner)] += count
    found = rhymer(snapshot).rhymes(Query.of(spoken), limit, kinds, filters, among=times)
    return [replace(rhyme, times_rhymed=times[rhyme.word]) for rhyme in found]


def couplets(
    word: str,
    partners: Sequence[str],
    each: int,
    poet_id: int | None = None,
    offensive: bool = False,
) -> list[Couplet]:
    """So many for each partner, in the partners' order."""
    pairs = _pairs(word, poet_id).filter(Q(first_word__in=partners) | Q(second_word__in=partners))
    partner = Case(When(first_word=word, then="second_word"), default="first_word")
    # Taking the least of the stanzas' positions first spreads the couplets over many poems.
    place = Window(RowNumber(), partition_by=partner, order_by=("stanza__position", "pk"))
    found = pairs.annotate(partner=partner, place=place).filter(place__lte=each)
    ids = sorted(
        found.values_list("partner", "place", "first", "second"),
        key=lambda row: (partners.index(row[0]), row[1]),
    )
    lines = Line.objects.with_sources().in_bulk([line for row in ids for line in row[2:]])
    return [
        Couplet(lines[first], lines[second])
        for _, _, first, second in ids
        if first in lines
        and second in lines
        and (offensive or not any_offensive(lines[first].words + lines[second].words, [word]))
    ]


def _pairs(word: str, poet_id: int | None) -> QuerySet[RhymePair]:
    pairs = RhymePair.objects.filter(Q(first_word=word) | Q(second_word=word))
    return pairs.filter(stanza__poem__poet=poet_id) if poet_id else pairs
