"""Whether a poem has a metre, how strictly it keeps it, and so which lines break it.

A line is held only to what the rest of its poem keeps: a ballad may have extra syllables, and an
ode lines of any length. Margins and strains are in log odds.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from phonetics.verse.scansion.faults import Fault, misplaced_stresses, wrong_feet, wrong_syllables
from phonetics.verse.scansion.lattice import Parse
from phonetics.verse.scansion.patterns import foot_of
from phonetics.verse.scansion.slots import PlacedSlot

_EASY_MARGIN = 1.0  # within which a regular parse is taken for the best one, in strict verse
_FORCED_MARGIN = 4.0  # within which it still shows that the line is sound
_STRICT_SHARE = 0.8  # of lines that are regular, in verse that counts syllables
_EVEN_SHARE = 0.85  # of lines with their due feet, in verse that counts feet
_FEWEST_PEERS = 3


@dataclass(frozen=True)
class Hearing:
    slots: Sequence[PlacedSlot]
    style: str
    feet: int  # that are due
    best: Parse
    regular: Parse | None

    def is_regular(self, margin: float) -> bool:
        return self.regular is not None and self.regular.score >= self.best.score - margin

    @property
    def has_due_feet(self) -> bool:
        return self.best.beats.count("+") == self.feet


class Verdict(NamedTuple):
    parse: Parse
    fault: Fault | None = None


def judge(hearings: Sequence[Hearing]) -> tuple[bool, list[Verdict]]:
    """Whether the poem has a metre, and how to say each line."""
    heard = [hearing for hearing in hearings if hearing.slots]
    if not heard or not _has_metre(heard):
        return False, [Verdict(hearing.best) for hearing in hearings]
    # One line is spared, so that the line to be judged does not set its own standard.
    peers = max(len(heard) - 1, _FEWEST_PEERS)
    is_strict = sum(h.is_regular(_FORCED_MARGIN) for h in heard) >= _STRICT_SHARE * peers
    is_even = sum(h.has_due_feet for h in heard) >= _EVEN_SHARE * peers
    verdicts = []
    for hearing in hearings:
        if hearing.slots and is_strict and hearing.style in ("iambic", "trochaic"):
            verdicts.append(_strictly(hearing))
        elif hearing.slots and is_even:
            said = [hearing.slots[at] for at in hearing.best.said]
            verdicts.append(Verdict(hearing.best, wrong_feet(said, hearing.best.beats, hearing.feet)))
        else:
            verdicts.append(Verdict(hearing.best))
    return True, verdicts


def _has_metre(heard: Sequence[Hearing]) -> bool:
    return fmean(h.has_due_feet for h in heard) > 0.5


def _strictly(hearing: Hearing) -> Verdict:
    foot = foot_of(hearing.style)
    parse = hearing.regular if hearing.regular and hearing.is_regular(_EASY_MARGIN) else hearing.best
    said = [hearing.slots[at] for at in parse.said]
    if not hearing.is_regular(_FORCED_MARGIN):
        if fault := wrong_syllables(said, parse.beats, hearing.feet, foot):
            return Verdict(parse, fault)
    misplaced = misplaced_stresses(said, foot)
    return Verdict(parse, misplaced[0] if len(misplaced) > 1 and parse is hearing.regular else None)
