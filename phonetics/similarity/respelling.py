"""Respell a sound as other words: "ice cream" as "I scream".

Each stretch of the query is matched with the words that nearly have its sound. A beam search then
chains those words from left to right, preferring common ones that read well together.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from phonetics.filters import NO_FILTERS, Filters
from phonetics.lexicon import Lexicon, Rows, stress_pattern
from phonetics.phones import LIKE_PHONES, SYMBOLS, VOICING_PAIRS, VOWELS, Sound, pack
from phonetics.similarity.alignment import distances
from phonetics.similarity.collocations import BREAK, Collocations
from phonetics.similarity.edit_costs import BEFORE, IS_VOWEL, OTHER, Costs, Floats

_LONGEST_WORD = 12  # phones
_BUCKET = 30  # the most familiar words kept under one key
_WORDS_A_STRETCH = 14
_BEAM = 80
_FILTERED = 2  # times as many words and chains are tried under a filter
_LONGEST_WIDENED = 60  # phones, or two lines: a longer query is slow enough without that
_MOST_PHONES_RANKED = 400_000  # in all the finished chains that a long list is picked from

# These are added to the alignment's cost, in which a changed consonant is about 3.
_EACH_WORD = 0.9
_RARITY = 0.5  # for each step of Zipf frequency below that of "the"
_AFFINITY = 0.35
_SAME_WORD = 3.5  # as in the query
_SAME_STRETCH = 1.0  # as a word of the query: moving the joins is the fun of it
_SHARED_CONSONANT = 0.8  # "some mothers" for "some others"
_REPEAT = 0.45  # for each better result that has the same word

_CLOSE_GROUPS = ("faint fricatives", "hushes", "nasals", "reduced vowels", "low back vowels")
_KIN = [*VOICING_PAIRS, *(LIKE_PHONES[name] for name in _CLOSE_GROUPS)]  # a later group prevails
_FIRST_OF_KIN = {phone: kin.split()[0] for kin in _KIN for phone in kin.split()}
_STEMS = [_FIRST_OF_KIN.get(symbol[:2], symbol[:2]) for symbol in SYMBOLS]
_BLUR = bytes(map(_STEMS.index, _STEMS)).ljust(256)
_H = pack(("HH",))


@dataclass(frozen=True, slots=True)
class Phrase:
    rows: tuple[int, ...]  # of the lexicon
    cost: float


# Distinct patterns of stress, and the place among them of each chain's or word's.
_Stresses = tuple[list[str], NDArray[np.intp]]


@dataclass(frozen=True)
class _Chains:
    """Runs of words that all end at the same place in the query."""

    rows: list[tuple[int, ...]]
    last: NDArray[np.intp]  # each one's last word, as `Collocations` knows it
    costs: Floats
    stresses: _Stresses | None  # under a filter


class PhraseBuilder:
    def __init__(self, lexicon: Lexicon, costs: Costs) -> None:
        self.lexicon = lexicon
        self._collocations = Collocations()
        self._costs = _in_running_speech(costs.even)
        # An added first consonant makes a rhyme: "door hinge" for "orange".
        self._opening_costs = self._costs.with_loose(OTHER, BEFORE, 0.3)

        self._ids = np.zeros(len(lexicon), np.intp)
        self._index: dict[bytes, list[int]] = defaultdict(list)
        rows = np.flatnonzero(lexicon.is_everyday).tolist()
        self._ids[rows] = self._collocations.ids(lexicon.words[row] for row in rows)
        # In a phrase, a word of one syllable can be strong or weak, as a secondary stress can.
        patterns = {row: stress_pattern(lexicon.readings[row]) for row in rows}
        self._patterns = {row: "2" if len(each) == 1 else each for row, each in patterns.items()}
        for row in rows:
            for key in _keys(lexicon.readings[row]):
                if len(bucket := self._index[key]) < _BUCKET:
                    bucket.append(row)

    def build(
        self,
        sounds: Sequence[Sound],
        words: Sequence[str],
        limit: int,
        filters: Filters = NO_FILTERS,
    ) -> list[Phrase]:
        """The best phrases of two words or more, for a query given word by word.

        Of the filters, those of syllables and stress apply to the whole phrase.
        """
        query = b"".join(sounds)
        joins = list(accumulate(map(len, sounds), initial=0))
        width = _FILTERED if filters.narrow and len(query) <= _LONGEST_WIDENED else 1
        own_stretches = set(pairwise(joins))
        own_rows = [row for word in words for row in self.lexicon.rows_of(word)]

        chains = {
            0: _Chains([()], np.array([BREAK]), np.zeros(1, np.float32), self._stresses([()]))
        }
        for stop in range(1, len(query) + 1):
            steps = []
            for start in range(max(stop - _LONGEST_WORD, 0), stop):
                if (start, stop) == (0, len(query)):
                    continue
                origins = [(start, 0.0)]
                if stop - start > 1 and not IS_VOWEL[query[start]]:
                    origins.append((start + 1, _SHARED_CONSONANT))
                if not (origins := [origin for origin in origins if origin[0] in chains]):
                    continue
                rows, costs = self._words_for(
                    query[start:stop], start == 0, own_rows, filters, width
                )
                costs += _SAME_STRETCH * ((start, stop) in own_stretches)
                steps += [(chains[at], rows, costs + extra) for at, extra in origins if len(rows)]
            if steps:
                is_last = stop == len(query)
                keep = (20 * limit + 400 if is_last else _BEAM) * width
                keep = min(keep, _MOST_PHONES_RANKED // len(query))
                if (longer := self._extend(steps, keep, is_last, filters)).rows:
                    chains[stop] = longer
        return self._varied(chains[len(query)], words, limit) if len(query) in chains else []

    def _words_for(
        self, stretch: Sound, is_opening: bool, own_rows: list[int], filters: Filters, width: int
    ) -> tuple[Rows, Floats]:
        found = {row for key in _keys(stretch) for row in self._index.get(key, ())}
        rows = np.array(sorted(found), np.intp)
        if not filters.offensive:
            rows = rows[~self.lexicon.is_offensive[rows]]
        matrix, lengths = self.lexicon.padded
        costs = self._opening_costs if is_opening else self._costs
        total = distances(stretch, (matrix[rows], lengths[rows]), costs)
        total += _EACH_WORD + _RARITY * np.maximum(6.5 - self.lexicon.familiarity[rows], 0)
        total += self.lexicon.is_variant[rows] * 0.5
        total += _SAME_WORD * np.equal.outer(rows, own_rows).any(1)
        best = total.argsort(kind="stable")[: _WORDS_A_STRETCH * width]
        return rows[best], total[best]

    def _extend(
        self, steps: list[tuple[_Chains, Rows, Floats]], keep: int, is_last: bool, filters: Filters
    ) -> _Chains:
        affinity = self._collocations.affinity
        grids = []
        for before, rows, costs in steps:
            bonus = affinity(before.last[:, None], self._ids[rows])
            if is_last:
                bonus += affinity(self._ids[rows], np.array(BREAK))
            grid = before.costs[:, None] + costs - _AFFINITY * bonus
            if filters.narrow and before.stresses:
                fits = filters.fits_stress if is_last else filters.begins_stress
                grid[~_passing(before.stresses, self._stresses(zip(rows.tolist())), fits)] = np.inf
            grids.append(grid.ravel())
        totals = np.concatenate(grids)
        best = totals.argsort(kind="stable")[:keep]
        best = best[np.isfinite(totals[best])]
        starts = np.cumsum([0, *map(len, grids)])
        which = starts.searchsorted(best, "right") - 1
        # Two ways of cutting the query can lead to the same words. The first is the cheaper.
        chains: dict[tuple[int, ...], float] = {}
        places = zip(which.tolist(), (best - starts[which]).tolist(), totals[best], strict=True)
        for step, place, total in places:
            before, rows, _ = steps[step]
            chain, word = divmod(place, len(rows))
            chains.setdefault((*before.rows[chain], int(rows[word])), total)
        last = self._ids[[chain[-1] for chain in chains]]
        stresses = self._stresses(chains) if filters.narrow and not is_last else None
        return _Chains(list(chains), last, np.array(list(chains.values()), np.float32), stresses)

    def _stresses(self, chains: Iterable[tuple[int, ...]]) -> _Stresses:
        places: dict[str, int] = {}
        patterns = ("".join(map(self._patterns.__getitem__, chain)) for chain in chains)
        ids = [places.setdefault(pattern, len(places)) for pattern in patterns]
        return list(places), np.array(ids, np.intp)

    def _varied(self, chains: _Chains, query: Sequence[str], limit: int) -> list[Phrase]:
        """Pick the best one at a time, with a repetition penalty for each word already used."""
        spelled: dict[tuple[str, ...], Phrase] = {}
        for rows, cost in zip(chains.rows, chains.costs.tolist(), strict=True):
            spelled.setdefault(tuple(self.lexicon.words[row] for row in rows), Phrase(rows, cost))
        spelled.pop(tuple(query), None)
        if not spelled:
            return []
        texts = sorted(spelled)
        costs, counts = np.array([spelled[text].cost for text in texts]), _word_counts(texts)
        used = np.zeros(counts.shape[1])
        picked = []
        for _ in range(min(limit, len(texts))):
            penalised = costs + _REPEAT * (counts @ used)
            best = penalised.argmin()
            picked.append(Phrase(spelled[texts[best]].rows, float(penalised[best])))
            costs[best] = np.inf
            np.add.at(used, counts.indices[counts.indptr[best] : counts.indptr[best + 1]], 1)
        return picked


def _word_counts(texts: Sequence[Sequence[str]]) -> csr_array:
    """A row for each text, with an entry for each of its words in that word's column."""
    columns: dict[str, int] = {}
    words = [columns.setdefault(word, len(columns)) for text in texts for word in text]
    return csr_array((np.ones(len(words)), words, list(accumulate(map(len, texts), initial=0))))


def _passing(
    chains: _Stresses, words: _Stresses, fits: Callable[[list[str]], NDArray[np.bool_]]
) -> NDArray[np.bool_]:
    """For each chain and each word to follow it, whether their stresses fit."""
    (heads, head), (tails, tail) = chains, words
    table = fits([first + second for first in heads for second in tails])
    return table.reshape(len(heads), len(tails))[np.ix_(head, tail)]


def _in_running_speech(costs: Costs) -> Costs:
    """Between words, aitches drop, voicing blurs and a short word can lose its stress."""
    swaps, gaps = costs.swaps.copy(), costs.gaps.copy()
    gaps[..., _H[0]] /= 3
    for pair in ("P B", "T D", "K G", "F V", "TH DH", "S Z", "CH JH"):
        codes = list(pack(tuple(pair.split())))
        swaps[codes, codes[::-1]] /= 2
    weak, strong = (list(pack(tuple(vowel + mark for vowel in VOWELS))) for mark in "01")
    destressed = swaps[np.ix_(weak, weak)] * 1.5 + 0.5
    swaps[np.ix_(weak, strong)] = np.minimum(swaps[np.ix_(weak, strong)], destressed)
    return replace(costs, swaps=swaps, gaps=gaps)


def _keys(sound: Sound) -> Iterator[bytes]:
    """Sounds one edit apart share a key, however many like phones are also swapped."""
    blurred = sound.translate(_BLUR, _H)
    yield blurred
    if len(blurred) > 1:
        yield from {blurred[:at] + blurred[at + 1 :] for at in range(len(blurred))}
