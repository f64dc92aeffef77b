"""Single words: those that sound like a query, and those that complete what was typed."""

from collections.abc import Collection, Iterable

import numpy as np

from corpus.index.nearest import nearest_words
from corpus.process_cache import keep_latest
from corpus.search import sound_of
from corpus.snapshot import Index, Snapshot
from phonetics.filters import NO_FILTERS, Filters
from phonetics.lexicon import Lexicon, Rows, WordMatch
from phonetics.phones import Phones, pack, unpack
from phonetics.similarity.edit_costs import Floats, Lean
from phonetics.similarity.weights import Weights, fitted
from phonetics.similarity.word_ranking import WordRanker
from phonetics.spaces import Vectors
from phonetics.verse.line import SpokenLine

# Rare names crowd every neighbourhood, so common words have a graph and a share of their own.
COMMON_NEIGHBOURS = 160
ANY_NEIGHBOURS = 30
RARE_NEIGHBOURS = 400
LONG_LIST = 100  # the neighbours cannot be trusted to fill more places than this


def similar_words(
    snapshot: Snapshot,
    spoken: SpokenLine,
    limit: int,
    filters: Filters = NO_FILTERS,
    lean: Lean = "",
    weights: Weights | None = None,
) -> list[WordMatch]:
    """Without the query's own words. Other `weights` than the shipped ones serve measurement."""
    sound, ranker = sound_of(spoken), word_ranker(snapshot.lexicon)
    vector = snapshot.index.word_space("ear").embed([sound])[0]
    neighbours = nearest_words(snapshot, vector, COMMON_NEIGHBOURS, common=True)
    neighbours += nearest_words(
        snapshot, vector, RARE_NEIGHBOURS if filters.rare else ANY_NEIGHBOURS
    )
    wide = bool(lean) or filters.narrow or limit > LONG_LIST
    rows = ranker.candidates(sound, neighbours, filters, wide)
    keys = [word.key for word in spoken.words]
    costs = ranker.costs(sound, keys[-1], rows, weights or fitted(), lean, filters.rare)
    return _best(ranker.lexicon, rows, score(costs), limit, keys)


def score(costs: Floats | float) -> Floats:
    """A cost on a scale of 0 to 1, where one changed consonant takes off about a fifth."""
    return np.exp(np.multiply(costs, -1 / 15), dtype=np.float32)


def paper_words(
    snapshot: Snapshot, spoken: SpokenLine, limit: int, filters: Filters = NO_FILTERS
) -> list[WordMatch]:
    """Parrish's ranking: the whole dictionary by cosine in her space, and by nothing else."""
    lexicon = snapshot.lexicon
    vector = unit_length(snapshot.index.word_space("paper").embed([sound_of(spoken)]))[0]
    rows = filters.keep(lexicon)
    cosines = (_paper_vectors(snapshot.index, lexicon) @ vector)[lexicon.sound_ids[rows]]
    return _best(lexicon, rows, cosines, limit, [word.key for word in spoken.words])


def with_homophones(
    snapshot: Snapshot, matches: Iterable[WordMatch], query: SpokenLine, filters: Filters
) -> list[tuple[WordMatch, list[str]]]:
    """The best match of each sound, with the other words that have that sound."""
    lexicon, own = snapshot.lexicon, {word.key for word in query.words}
    by_sound: dict[Phones, list[WordMatch]] = {}
    for match in matches:
        by_sound.setdefault(match.phones, []).append(match)
    rows = filters.keep(lexicon, lexicon.homophones(map(pack, by_sound)))
    if not filters.rare:
        rows = rows[~lexicon.is_name[rows] & (lexicon.familiarity[rows] > 2)]
    spellings = {phones: [match.word for match in each] for phones, each in by_sound.items()}
    for row in rows.tolist():
        spellings[unpack(lexicon.readings[row])].append(lexicon.words[row])
    return [
        (best, [w for w in dict.fromkeys(spellings[phones]) if w != best.word and w not in own])
        for phones, (best, *_) in by_sound.items()
    ]


def completions(snapshot: Snapshot, prefix: str, limit: int) -> list[WordMatch]:
    """The most familiar words that start so."""
    lexicon, prefix = snapshot.lexicon, prefix.lower().replace("’", "'")
    if not prefix:
        return []
    return familiar_words(lexicon, NO_FILTERS.keep(lexicon, lexicon.starting_with(prefix)), limit)


def familiar_words(lexicon: Lexicon, rows: Rows, limit: int) -> list[WordMatch]:
    scores = np.clip(lexicon.familiarity[rows] / 8, 0, 1, dtype=np.float32)
    return _best(lexicon, rows, scores, limit)


@keep_latest
def word_ranker(lexicon: Lexicon) -> WordRanker:
    return WordRanker(lexicon)


def _best(
    lexicon: Lexicon, rows: Rows, scores: Floats, limit: int, without: Collection[str] = ()
) -> list[WordMatch]:
    """Each word once, in its best reading. Of equals, the earlier row comes first."""
    matches: dict[str, WordMatch] = {}
    for place in np.argsort(-scores, kind="stable"):
        if len(matches) == limit:
            break
        row = rows[place]
        if (word := lexicon.words[row]) not in matches and word not in without:
            phones = unpack(lexicon.readings[row])
            matches[word] = WordMatch(word, phones, round(float(scores[place]), 4))
    return list(matches.values())


@keep_latest
def _paper_vectors(index: Index, lexicon: Lexicon) -> Vectors:
    return unit_length(index.word_space("paper").embed(lexicon.sounds))


def unit_length(vectors: Vectors) -> Vectors:
    lengths = np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)
    return np.asarray(vectors / lengths, np.float32)
