"""Which sounds of lines are worth an exact distance, by the codes that each process keeps."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from corpus.index import tables
from corpus.index.codes import Codebook, Codes, Keys, Scanner, shortlist
from corpus.index.scopes import Scope, select
from corpus.process_cache import keep
from corpus.snapshot import Index, Snapshot
from phonetics.spaces import DIMENSIONS, SpaceName, Vectors

# A shortlist has spare places: this many for the nearest line, and more for each further one.
SPARE_LINES, MORE_SPARE_LINES, MOST_SPARE_LINES = 50, 12, 170
# It is as long again for so many lines in scope. The shorter codes of `paper` tell fewer apart.
LINES_TO_DOUBLE = {"ear": 20_000_000, "paper": 1_200_000}
WIDE_SHARE = 0.25
_SAMPLE = 200
# The scanners of narrow scopes are kept up to so many codes, of about 50 bytes each.
MOST_KEPT_CODES = 1_000_000
_EMPTY_SCANNERS = 2000  # take about as much memory as so many codes


@dataclass(frozen=True, eq=False)
class _Stock:
    """Some batches of a version's codes, in the order of their keys."""

    codebook: Codebook
    batches: list[str]
    keys: Keys
    codes: Codes

    @cached_property
    def scanner(self) -> Scanner:
        return self.codebook.scanner(self.keys, self.codes)

    def scanner_of(self, keys: Keys) -> Scanner:
        """Over those of the keys, which are sorted and distinct, that have a code here."""
        rows = self.keys[:-1].searchsorted(keys)
        rows = rows[self.keys[rows] == keys] if len(self.keys) else rows[:0]
        return self.codebook.scanner(self.keys[rows], self.codes[rows])


def shortlists(
    snapshot: Snapshot,
    space: SpaceName,
    vector: Vectors,
    count: int,
    scope: Scope,
    excluded: Collection[int],
) -> Iterator[list[int]]:
    """A wide scope is first looked for among all the sounds, some of which no line has any more.
    The last list is of the scope's own sounds, so that no scope can starve a search."""

    def scan(scanners: list[Scanner], share: float = 1) -> list[int]:
        in_scope = share * sum(len(scanner.keys) for scanner in scanners)
        spare = min(SPARE_LINES + MORE_SPARE_LINES * count, MOST_SPARE_LINES)
        length = int((count + spare) * (1 + in_scope / LINES_TO_DOUBLE[space]) / share)
        keys = shortlist(scanners, vector, length + len(excluded)).tolist()
        return [key for key in keys if key not in excluded][:length]

    index, revision = snapshot.index, snapshot.revision("lines")
    if scope.end_words is not None:  # few lines, and seldom asked for again
        yield scan(_scanners_of_scope(index, revision, space, scope))
        return
    if (share := _share(index, revision, scope)) >= WIDE_SHARE:
        yield scan([stock.scanner for stock in _stocks(index, revision, space)], share)
    yield scan(_kept_scanners(index, revision, space, scope))


@lru_cache(maxsize=256)
def _share(index: Index, revision: int, scope: Scope) -> float:
    """Of the stored sounds, how many a line in the scope has."""
    lines, parameters = select(scope, "sound_key")
    [(count, size)] = tables.execute(
        f"""SELECT count(found), count(*)
        FROM (SELECT key FROM lines_{index.id} ORDER BY key LIMIT {_SAMPLE}) AS sample LEFT JOIN
        LATERAL (SELECT 1 FROM ({lines}) AS line WHERE sound_key = key LIMIT 1) AS found ON true""",
        parameters,
    )
    return float(count / max(size, 1))


def _scanners_of_scope(
    index: Index, revision: int, space: SpaceName, scope: Scope
) -> list[Scanner]:
    lines, parameters = select(scope, "sound_key")
    [(packed,)] = tables.execute(
        f"SELECT string_agg(int8send(sound_key), '') FROM ({lines}) AS line", parameters
    )
    keys = np.sort(tables.unpack_keys(packed or b""))
    distinct = np.delete(keys, np.flatnonzero(keys[1:] == keys[:-1]))  # quicker than np.unique
    return [stock.scanner_of(distinct) for stock in _stocks(index, revision, space)]


def _size(scanners: list[Scanner]) -> int:
    """A scope that is larger than the whole cache has it to itself."""
    return min(_EMPTY_SCANNERS + sum(len(scanner.keys) for scanner in scanners), MOST_KEPT_CODES)


_kept_scanners = keep(MOST_KEPT_CODES, _size)(_scanners_of_scope)


@keep(len(DIMENSIONS))
def _stocks(index: Index, revision: int, space: SpaceName) -> list[_Stock]:
    """Codes are only ever added, so a change of lines reloads none of the first stock."""
    first = _first_stock(index, space)
    later = _Stock(first.codebook, *tables.stored_codes(index, space, but=first.batches))
    return [first, later] if later.batches else [first]


@keep(len(DIMENSIONS))
def _first_stock(index: Index, space: SpaceName) -> _Stock:
    return _Stock(tables.codebook(index, space), *tables.stored_codes(index, space))
