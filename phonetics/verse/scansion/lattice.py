"""Score every way to say each line against every pattern of beats, all lines at once."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, combinations, pairwise

import numpy as np
from numpy.typing import NDArray

from phonetics.verse.scansion.elisions import CUSTOMARY
from phonetics.verse.scansion.model import Floats, ScansionModel
from phonetics.verse.scansion.patterns import MOST_FEET, MOST_SYLLABLES, STYLES, patterns_of
from phonetics.verse.scansion.slots import PlacedSlot

IMPOSSIBLE = -1000.0
_MOST_DOUBTS = 5  # elisions of a line that are tried both ways; any others go the likelier way
_MOST_SAYINGS = 6000  # of a poem: a long one that is full of elisions has fewer doubts a line
_PARDONED = 0.7  # of the cost of a customary elision, so that a needless one still loses
_ROWS_AT_ONCE = 256


@dataclass(frozen=True)
class Parse:
    said: tuple[int, ...]  # which of the line's slots
    beats: str
    score: float  # at most 0, but for the style's taste


def sayings(slots: int, doubtful: Sequence[int]) -> Iterator[tuple[int, ...]]:
    """The slots that are said, for each choice of those to leave out."""
    for count in range(len(doubtful) + 1):
        for unsaid in combinations(doubtful, count):
            yield tuple([at for at in range(slots) if at not in unsaid])


@dataclass(frozen=True)
class _Batch:
    """Sayings with the same number of syllables."""

    lines: NDArray[np.intp]
    said: list[tuple[int, ...]]
    gains: Floats  # for a beat on each syllable
    bases: Floats  # the score with no beats
    pardons: Floats  # how much of its cost is forgiven, if that makes the line regular

    def scores(self) -> Floats:
        return self.gains @ patterns_of(len(self.said[0])).is_beat + self.bases[:, None]


class Lattice:
    def __init__(self, lines: Sequence[Sequence[PlacedSlot]], model: ScansionModel) -> None:
        self._model = model
        odds = model.beats.run([[slot.features for slot in line] for line in lines])
        beat_odds, unsaid_odds = odds.T.tolist()
        starts = list(accumulate(map(len, lines), initial=0))
        self.beat_odds = [beat_odds[start:stop] for start, stop in pairwise(starts)]
        self.unmetred: list[Parse] = []  # each line as its words would have it, with no pattern
        by_length, doubts = defaultdict(list), _doubts_afforded(lines)
        for number, (line, gains) in enumerate(zip(lines, self.beat_odds, strict=True)):
            start = starts[number]
            unsaid = {at: unsaid_odds[start + at] for at, slot in enumerate(line) if slot.elision}
            likeliest = tuple([at for at in range(len(line)) if unsaid.get(at, 0) <= 0])
            beats = "".join(["+" if gains[at] > 0 else "-" for at in likeliest])
            self.unmetred.append(Parse(likeliest, beats, 0))
            if len(likeliest) <= MOST_SYLLABLES:
                for said, base, pardon in _scored_sayings(line, gains, unsaid, doubts):
                    by_length[len(said)].append((number, said, base, pardon))

        self._batches = []
        firsts = np.array(starts)
        for alike in by_length.values():
            for start in range(0, len(alike), _ROWS_AT_ONCE):
                numbers, saids, *scores = zip(*alike[start : start + _ROWS_AT_ONCE], strict=True)
                owners = np.array(numbers)
                heard = odds[firsts[owners, None] + np.array(saids), 0]
                self._batches.append(_Batch(owners, list(saids), heard, *np.array(scores, "f")))

    def fits(self) -> Floats:
        """The best score by line, style and number of feet."""
        shape = (len(self.unmetred), len(STYLES), MOST_FEET + 1)
        fits = np.full(shape, IMPOSSIBLE, np.float32)
        for batch in self._batches:
            syllables = len(batch.said[0])
            feet = patterns_of(syllables).feet
            counts = np.arange(feet[0], feet[-1] + 1)
            scores = batch.scores()[:, None] + self._model.taste(syllables)
            best = np.maximum.reduceat(scores, feet.searchsorted(counts), axis=2)
            np.maximum.at(fits[:, :, feet[0] : feet[-1] + 1], batch.lines, best)
        return fits

    def parses(
        self, styles: NDArray[np.intp], feet: NDArray[np.intp], bonuses: Floats
    ) -> tuple[list[Parse | None], list[Parse | None]]:
        """Each line's best parse in its style, and the best that is regular in its metre.

        A parse with the number of `feet` that the line should have gets the line's bonus.
        """
        best: list[Parse | None] = [None] * len(styles)
        regular = best.copy()
        for batch in self._batches:
            syllables = len(batch.said[0])
            patterns = patterns_of(syllables)
            own_styles, own_feet = styles[batch.lines], feet[batch.lines, None]
            is_due = (patterns.feet == own_feet) | (own_feet == 0)
            scores = batch.scores() + self._model.taste(syllables)[own_styles]
            scores -= bonuses[batch.lines, None] * ~is_due
            _keep_best(best, batch, scores)
            is_regular = is_due & patterns.are_regular[own_styles]
            scores += batch.pardons[:, None]
            _keep_best(regular, batch, np.where(is_regular, scores, IMPOSSIBLE))
        return best, regular


def _doubts_afforded(lines: Sequence[Sequence[PlacedSlot]]) -> int:
    counts = [len([slot for slot in line if slot.elision]) for line in lines]
    for doubts in range(_MOST_DOUBTS, 1, -1):
        if sum(2 ** min(count, doubts) for count in counts) <= _MOST_SAYINGS:
            return doubts
    return 1


def _scored_sayings(
    line: Sequence[PlacedSlot], gains: list[float], unsaid: dict[int, float], doubts: int
) -> Iterator[tuple[tuple[int, ...], float, float]]:
    """Each with its base and its pardon. `unsaid` has the odds of each slot that may go."""
    doubtful = sorted(unsaid, key=lambda at: abs(unsaid[at]))[:doubts]
    settled = {at for at in unsaid if unsaid[at] > 0 and at not in doubtful}
    best = sum([max(gain, 0, unsaid.get(at, 0)) for at, gain in enumerate(gains)])
    for saying in sayings(len(line), doubtful):
        said = tuple([at for at in saying if at not in settled]) if settled else saying
        base, customary_cost = -best, 0.0
        for at, odds in unsaid.items():
            is_said = at in said
            base += 0 if is_said else odds
            if line[at].elision in CUSTOMARY:
                customary_cost += max(odds if is_said else -odds, 0)
        if 0 < len(said) <= MOST_SYLLABLES:
            yield said, base, _PARDONED * customary_cost


def _keep_best(kept: list[Parse | None], batch: _Batch, scores: Floats) -> None:
    marks = patterns_of(len(batch.said[0])).marks
    choices, tops = scores.argmax(axis=1).tolist(), scores.max(axis=1).tolist()
    for line, said, choice, top in zip(
        batch.lines.tolist(), batch.said, choices, tops, strict=True
    ):
        rival = kept[line]
        if top > (rival.score if rival else IMPOSSIBLE):
            kept[line] = Parse(said, marks[choice], top)
