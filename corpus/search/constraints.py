"""Words that meet several constraints at once, as Datamuse's protocol asks for them."""

from collections.abc import Mapping
from typing import Literal

import numpy as np

from corpus.search import sound_of
from corpus.search.rhyming import rhymer
from corpus.search.similar_words import familiar_words, score, similar_words
from corpus.snapshot import Snapshot
from phonetics.filters import Filters
from phonetics.lexicon import WordMatch
from phonetics.phones import pack, pad
from phonetics.rhyme.ranking import Query
from phonetics.similarity.alignment import distances
from phonetics.similarity.weights import fitted
from phonetics.verse.line import SpokenLine

Relation = Literal["perfect", "near", "identical", "same consonants"]


def constrained_words(
    snapshot: Snapshot,
    limit: int,
    sounds_like: SpokenLine | None,
    related: Mapping[Relation, SpokenLine],
    filters: Filters,
) -> list[WordMatch]:
    """Ranked by likeness if that is asked for, or else by the first relation, or by frequency."""
    if not related:
        if sounds_like is None:
            return familiar_words(snapshot.lexicon, filters.keep(snapshot.lexicon), limit)
        return [
            *_itself(snapshot, sounds_like, filters),
            *similar_words(snapshot, sounds_like, limit, filters),
        ][:limit]

    # Where another constraint will thin a relation's words out, all of them are needed.
    count = len(snapshot.lexicon) if sounds_like or len(related) > 1 else limit
    matches, *others = (_related(snapshot, *each, count, filters) for each in related.items())
    for other in others:
        words = {match.word for match in other}
        matches = [match for match in matches if match.word in words]
    if sounds_like:
        sounds = pad([pack(match.phones) for match in matches])
        scores = score(distances(sound_of(sounds_like), sounds, fitted().costs))
        order = np.argsort(-scores, kind="stable")
        matches = [WordMatch(matches[i].word, matches[i].phones, float(scores[i])) for i in order]
    return matches[:limit]


def _itself(snapshot: Snapshot, query: SpokenLine, filters: Filters) -> list[WordMatch]:
    """Unlike our own search, Datamuse's lists a known word as sounding like itself."""
    word, *more = query.words
    is_listed = not more and len(filters.keep(snapshot.lexicon, snapshot.lexicon.rows_of(word.key)))
    return [WordMatch(word.key, word.phones, 1.0)] if is_listed else []


def _related(
    snapshot: Snapshot, relation: Relation, spoken: SpokenLine, limit: int, filters: Filters
) -> list[WordMatch]:
    sound_of(spoken)  # refuses what is too long
    query = Query.of(spoken)
    if relation == "same consonants":
        found = rhymer(snapshot).same_consonants(query, limit, filters)
    else:
        found = rhymer(snapshot).rhymes(query, limit, [relation], filters)
    return [WordMatch(rhyme.word, rhyme.phones, rhyme.score) for rhyme in found]
