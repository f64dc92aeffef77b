"""Lines of the corpus that could come next: they rhyme as asked, and keep the metre."""

import math
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from heapq import nsmallest

from corpus.poems.citing import cite
from corpus.search.line_endings import Run, lines_near_length, runs_of_length
from corpus.search.rhyming import rhymer
from corpus.snapshot import Snapshot
from phonetics.filters import Filters
from phonetics.phones import Phones, Sound, pack
from phonetics.pronouncer import Utterance
from phonetics.rhyme.kinds import Kind
from phonetics.rhyme.paper import LEAST_ZIPF, last_syllable
from phonetics.rhyme.ranking import Query, Rhyme, Rhymer
from phonetics.verse.metre import beats, clash
from phonetics.wordlists.offence import any_offensive

Endings = Mapping[str, tuple[Kind, float]]  # words to end in, each with its kind of rhyme and cost

# The costs of a suggestion. A syllable too many or too few is the first unit.
_KINDS: dict[Kind, float] = {"perfect": 0, "near": 1.5, "consonant": 2.5, "assonant": 4}
_OTHER_LAST_SOUND = 5
_RARE_WORD = 5
_FURTHER_SYLLABLES = 2.5  # times the logarithm of the difference
_SEVERAL_LINES = 2
_CLASH = 6
_UNLIKELY_RHYME = 0.3  # times the logarithm of the rhyme's score

_FIRST_WORDS, _MOST_WORDS = 30, 600
_FEW_RHYMES = 20  # with fewer perfect ones, a weak last syllable may have to do
_SCANNED = 8  # lines for each word
_LONG_LINE = 15  # syllables. Few lines are longer, so several may answer one together.
LINE_BREAK = " / "


@dataclass(frozen=True, slots=True)
class Suggestion:
    id: int  # of its last line
    text: str
    lines: int  # more than one only in answer to a very long line
    kind: Kind  # "none" for a line that opens a new rhyme
    end_word: str
    syllables: int
    poet: str
    poem: str


@dataclass(frozen=True, slots=True)
class Wanted:
    """What a line should be like, apart from its rhyme."""

    model: Utterance  # the line whose metre it keeps
    syllables: int | None = None  # if not the model's
    used: Collection[str] = ()  # words that it may not end in
    offensive: bool = False


def rhyming_lines(now: Snapshot, wanted: Wanted, limit: int) -> list[Suggestion]:
    """Lines that rhyme with the model. No end word comes twice until all have come once."""
    query, last = Query.at_end_of(wanted.model), wanted.model.words[-1]
    ranking, filters = rhymer(now), Filters(offensive=wanted.offensive)
    for count in (_FIRST_WORDS + limit, _MOST_WORDS + limit):
        rhymes = ranking.rhymes(query, count, _KINDS, filters)
        if sum(rhyme.kind == "perfect" for rhyme in rhymes) < _FEW_RHYMES:
            weak = ranking.same_last_syllable(query, _FIRST_WORDS, filters)
            rhymes = [rhyme for rhyme in weak if rhyme.kind in _KINDS] + rhymes
        endings = {rhyme.word: (rhyme.kind, _cost(ranking, last.phones, rhyme)) for rhyme in rhymes}
        found = _lines_ending_in(now, endings, wanted, limit)
        if len({line.end_word for line in found}) == limit:
            break
    return found


def opening_lines(
    now: Snapshot, wanted: Wanted, earlier: Sequence[Utterance], limit: int
) -> list[Suggestion]:
    """Lines that rhyme with none of the earlier ones, and end in words that are easy to rhyme."""
    taken = [line.words[-1].readings for line in earlier]
    seed = list(pack(wanted.model.phones))
    words = rhymer(now).shortlist.openers(taken, _FIRST_WORDS + 2 * limit, seed)
    return _lines_ending_in(now, dict.fromkeys(words, ("none", 0)), wanted, limit)


def _cost(ranking: Rhymer, phones: Phones, rhyme: Rhyme) -> float:
    # A line is heard with its words' usual readings, so a rhyme on a rarer one is doubtful.
    usual = ranking.vocabulary.readings_of(ranking.vocabulary.row_of[rhyme.word])[0]
    return (
        _KINDS[rhyme.kind]
        + _OTHER_LAST_SOUND * (last_syllable(usual) != last_syllable(phones))
        + _RARE_WORD * (rhyme.zipf < LEAST_ZIPF)
        - _UNLIKELY_RHYME * max(math.log(rhyme.score), -8)
    )


def _lines_ending_in(
    now: Snapshot, endings: Endings, wanted: Wanted, limit: int
) -> list[Suggestion]:
    dictionary, keys = now.pronouncer.dictionary, [word.key for word in wanted.model.words]
    metre = beats(pack(wanted.model.phones), keys, dictionary)
    syllables = wanted.syllables or len(metre)
    allowed = sorted(endings.keys() - wanted.used, key=lambda word: (endings[word][1], word))
    runs = lines_near_length(allowed, syllables)
    if syllables >= _LONG_LINE:
        runs += runs_of_length(allowed[: _FIRST_WORDS + limit], syllables)

    by_word: dict[str, dict[Sound, tuple[float, Run]]] = defaultdict(dict)
    for run in runs:
        if wanted.offensive or not any_offensive(run.words):
            cost = endings[run.words[-1]][1] + _misfit(run, syllables)
            by_word[run.words[-1]].setdefault(run.sound, (cost, run))

    # Scanning a line is the slow part, so only the words that might be shown have theirs scanned.
    ranked = []
    for choices in nsmallest(limit + 3, (sorted(each.values()) for each in by_word.values())):
        scanned = sorted(
            (cost + _CLASH * clash(metre, beats(run.sound, run.words, dictionary)), run)
            for cost, run in choices[:_SCANNED]
        )
        ranked += [(turn, cost, run) for turn, (cost, run) in enumerate(scanned)]
    return _described([run for *_, run in nsmallest(limit, ranked)], endings)


def _misfit(run: Run, syllables: int) -> float:
    off = abs(run.syllables - syllables)
    by_length = 1 + _FURTHER_SYLLABLES * math.log(off) if off else 0
    return by_length + _SEVERAL_LINES * (len(run.ids) > 1)


def _described(runs: list[Run], endings: Endings) -> list[Suggestion]:
    lines = cite(line_id for run in runs for line_id in run.ids)
    return [
        Suggestion(
            run.ids[-1],
            LINE_BREAK.join(lines[line_id].text for line_id in run.ids),
            len(run.ids),
            endings[run.words[-1]][0],
            run.words[-1],
            run.syllables,
            lines[run.ids[-1]].poet,
            lines[run.ids[-1]].poem,
        )
        for run in runs
        if lines.keys() >= set(run.ids)
    ]
