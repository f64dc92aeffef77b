"""Lines of the corpus that sound like a query, hold a few of its words, or end as it does."""

from collections import Counter
from dataclasses import dataclass
from heapq import nlargest
from operator import itemgetter
from typing import Literal

from corpus.index.nearest import nearest_lines
from corpus.index.scopes import EVERYWHERE, Scope
from corpus.poems.citing import Citation, cite
from corpus.search import sound_of
from corpus.search.line_candidates import lines_ending_in, lines_with_words
from corpus.search.similar_words import similar_words
from corpus.snapshot import Snapshot
from phonetics.phones import Sound
from phonetics.similarity.line_scores import ending_scores, whole_scores
from phonetics.similarity.weights import fitted
from phonetics.verse.line import SpokenLine
from phonetics.wordlists.offence import any_offensive

By = Literal["whole", "ending"]

NEIGHBOURS = 100
_END_WORDS = 30
_SAME_ENDING = 0.04  # is taken off a score for each better line with the same last word


@dataclass(frozen=True, slots=True)
class LineMatch:
    id: int
    text: str
    poet: str
    poem: str
    score: float  # from 0 to 1


def similar_lines(
    snapshot: Snapshot,
    spoken: SpokenLine,
    limit: int,
    by: By = "whole",
    scope: Scope = EVERYWHERE,
    offensive: bool = False,
) -> list[LineMatch]:
    """One line for each distinct sound. An offensive word that the query has hides no line."""
    sound, keys = sound_of(spoken), [word.key for word in spoken.words]
    vector = snapshot.index.line_space("ear").embed([sound])[0]
    neighbours = nearest_lines(snapshot, "ear", vector, NEIGHBOURS + limit, scope)
    found = {line.id: line.sound for line in neighbours}
    if by == "whole":
        found |= lines_with_words(snapshot.lexicon, keys, scope)
    else:
        alike = similar_words(snapshot, SpokenLine(spoken.words[-1:]), _END_WORDS, lean="end")
        found |= lines_ending_in([keys[-1], *(match.word for match in alike)], keys, scope)

    first_ids: dict[Sound, int] = {}
    for line_id in sorted(found):
        first_ids.setdefault(found[line_id], line_id)
    measure = whole_scores if by == "whole" else ending_scores
    scores = measure(sound, list(first_ids), fitted().costs).tolist()
    spare = limit + 10 if by == "whole" else 4 * limit + 100
    best = dict(nlargest(spare, zip(first_ids.values(), scores, strict=True), key=itemgetter(1)))
    shown = {
        line_id: line
        for line_id, line in cite(best).items()
        if line.words and (offensive or not any_offensive(line.words, allowed=keys))
    }
    return _described(shown, best, _SAME_ENDING * (by == "ending"))[:limit]


def _described(
    cited: dict[int, Citation], scores: dict[int, float], tiring: float
) -> list[LineMatch]:
    matches = []
    endings: Counter[str] = Counter()
    for line_id in sorted(cited, key=lambda line_id: (-scores[line_id], line_id)):
        text, poet, poem, words = cited[line_id]
        score = max(scores[line_id] - tiring * endings[words[-1]], 0)
        matches.append(LineMatch(line_id, text, poet, poem, round(score, 4)))
        endings[words[-1]] += 1
    return sorted(matches, key=lambda match: -match.score)
