"""Lines of the corpus that could come next: they rhyme as asked, and keep the metre."""

import math
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from heapq import nsmallest

from corpus.poems.citing import cite
from corpus.search.line_endings import Candidate, lines_near_length
from corpus.search.rhyming import rhymer
from corpus.snapshot import Snapshot
from phonetics.filters import Filters
from phonetics.phones import pack
from phonetics.rhyme.kinds import Kind, rhyme_between
from phonetics.rhyme.ranking import Query, Rhyme
from phonetics.verse.line import SpokenLine
from phonetics.verse.metre import clash
from phonetics.wordlists.offence import any_offensive

# The costs of a suggestion. A syllable too many or too few is the unit.
_KINDS: dict[Kind, float] = {"perfect": 0, "near": 3, "consonant": 5, "assonant": 6}
_FURTHER_SYLLABLES = 2.5  # times the logarithm of the difference
_ASKED_LENGTH = 2  # how much more the length counts when the writer has named it
_CLASH = 6
_UNLIKELY_RHYME = 0.3  # times the logarithm of the rhyme's score
_LEAST_SCORE = 0.0003  # below which one rhyme is as unlikely as another

_FIRST_WORDS, _MOST_WORDS = 30, 600
_SPARE_WORDS = 3  # beyond those shown, whose lines may prove to scan better
_SCANNED = 3  # lines for each word


@dataclass(frozen=True, slots=True)
class Suggestion:
    id: int
    text: str
    kind: Kind  # "none" for a line that opens a new rhyme
    end_word: str
    syllables: int
    poet: str
    poem: str
    lines: int = 1


@dataclass(frozen=True, slots=True)
class Wanted:
    """What a line should be like, apart from its rhyme."""

    model: SpokenLine  # the line whose metre it keeps
    syllables: int | None = None  # if not the model's
    used: Collection[str] = ()  # words that it may not end in
    offensive: bool = False


def rhyming_lines(snapshot: Snapshot, wanted: Wanted, limit: int) -> list[Suggestion]:
    """Lines that rhyme with the model. No end word comes twice until all have come once."""
    query, filters = Query.at_end_of(wanted.model), Filters(offensive=wanted.offensive)
    for count in (_FIRST_WORDS + limit, _MOST_WORDS + limit):
        rhymes = rhymer(snapshot).rhymes(query, count, _KINDS, filters)
        found = _best_lines(snapshot, {rhyme.word: _cost(rhyme) for rhyme in rhymes}, wanted, limit)
        if len({line.words[-1] for line, _ in found}) == limit:
            break
    return _described(found, wanted.model)


def opening_lines(
    snapshot: Snapshot, wanted: Wanted, earlier: Sequence[SpokenLine], limit: int
) -> list[Suggestion]:
    """Lines that rhyme with none of the earlier ones, and end in words that are easy to rhyme."""
    taken, seed = [line.end for line in earlier], list(pack(wanted.model.phones))
    words = rhymer(snapshot).shortlist.openers(taken, _FIRST_WORDS + 2 * limit, seed)
    return _described(_best_lines(snapshot, dict.fromkeys(words, 0), wanted, limit), None)


def _cost(rhyme: Rhyme) -> float:
    return _KINDS[rhyme.kind] - _UNLIKELY_RHYME * math.log(max(rhyme.score, _LEAST_SCORE))


def _best_lines(
    snapshot: Snapshot, end_words: Mapping[str, float], wanted: Wanted, limit: int
) -> list[tuple[Candidate, SpokenLine]]:
    """`end_words` has each word's cost. Every word's best line comes before any word's second."""
    by_word = _candidates(end_words, wanted, limit)
    lines = [line for choices in by_word for _, line in choices]
    readings = snapshot.pronouncer.read_all(line.text for line in lines)
    spoken = {line.id: reading for line, reading in zip(lines, readings, strict=True)}
    metre, ranked = wanted.model.stresses, []
    for choices in by_word:
        scanned = sorted(
            (cost + _CLASH * clash(metre, spoken[line.id].stresses), line) for cost, line in choices
        )
        ranked += [(turn, cost, line) for turn, (cost, line) in enumerate(scanned)]
    return [(line, spoken[line.id]) for _, _, line in nsmallest(limit, ranked)]


def _candidates(
    end_words: Mapping[str, float], wanted: Wanted, limit: int
) -> list[list[tuple[float, Candidate]]]:
    """For each word that might be shown, its lines of the best lengths. Scanning more is slow."""
    syllables = wanted.syllables or wanted.model.syllables
    weight = _ASKED_LENGTH if wanted.syllables else 1
    by_word: dict[str, dict[int, tuple[float, Candidate]]] = defaultdict(dict)
    for line in lines_near_length(sorted(end_words.keys() - wanted.used), syllables):
        if wanted.offensive or not any_offensive(line.words):
            misfit = weight * _length_cost(abs(line.syllables - syllables))
            cost = end_words[line.words[-1]] + misfit
            by_word[line.words[-1]].setdefault(line.sound_key, (cost, line))
    best = nsmallest(limit + _SPARE_WORDS, (sorted(each.values()) for each in by_word.values()))
    scanned = max(_SCANNED, math.ceil(limit / max(len(best), 1)))  # enough to fill the list
    return [choices[:scanned] for choices in best]


def _length_cost(syllables_off: int) -> float:
    return 1 + _FURTHER_SYLLABLES * math.log(syllables_off) if syllables_off else 0


def _described(
    found: list[tuple[Candidate, SpokenLine]], partner: SpokenLine | None
) -> list[Suggestion]:
    sources, suggestions = cite(line.id for line, _ in found), []
    for line, spoken in found:
        if source := sources.get(line.id):
            kind = rhyme_between(partner.end if partner else None, spoken.end)
            rest = line.words[-1], spoken.syllables, source.poet, source.poem
            suggestions.append(Suggestion(line.id, line.text, kind, *rest))
    return suggestions
