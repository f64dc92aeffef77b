"""How strictly a poem keeps its metre, and so which of its lines break it.

A line is held only to what the rest of its poem keeps: a ballad may have extra syllables, and an
ode lines of any length. Margins are in log odds.
"""

from collections.abc import Sequence
from typing import NamedTuple

from phonetics.verse.scansion.faults import Fault, misplaced_stresses, wrong_feet, wrong_syllables
from phonetics.verse.scansion.hearing import Hearing
from phonetics.verse.scansion.lattice import Parse

_EASY_MARGIN = 1.0  # within which a regular parse is taken for the best one, in strict verse
_FORCED_MARGIN = 4.0  # within which it still shows that the line is sound
_STRICT_SHARE = 0.85  # of lines that are regular, in verse that counts syllables
_EVEN_SHARE = 0.9  # of lines with their due feet, in verse that counts feet
_FEWEST_PEERS = 3


class Verdict(NamedTuple):
    parse: Parse
    fault: Fault | None = None


def judge(hearings: Sequence[Hearing]) -> list[Verdict]:
    # One line is spared, so that the line to be judged does not set its own standard.
    peers = max(len(hearings) - 1, _FEWEST_PEERS)
    is_strict = sum(h.is_regular(_FORCED_MARGIN) for h in hearings) >= _STRICT_SHARE * peers
    is_even = sum(h.has_due_feet for h in hearings) >= _EVEN_SHARE * peers
    verdicts = []
    for hearing in hearings:
        if is_strict and hearing.style in ("iambic", "trochaic"):
            verdicts.append(_by_syllables(hearing))
        else:
            verdicts.append(_by_feet(hearing) if is_even else Verdict(hearing.best))
    return verdicts


def _by_feet(hearing: Hearing) -> Verdict:
    said = [hearing.slots[at] for at in hearing.best.said]
    return Verdict(hearing.best, wrong_feet(said, hearing.best.beats, hearing.feet))


def _by_syllables(hearing: Hearing) -> Verdict:
    parse = hearing.best
    if hearing.regular and hearing.is_regular(_EASY_MARGIN):
        parse = hearing.regular
    said = [hearing.slots[at] for at in parse.said]
    if not hearing.is_regular(_FORCED_MARGIN):
        if fault := wrong_syllables(said, parse.beats, hearing.feet, hearing.style):
            return Verdict(parse, fault)
    elif parse is not hearing.regular:
        return Verdict(parse)
    # Any poet inverts a foot now and then, but not twice in a line without a pause.
    misplaced = misplaced_stresses(said, hearing.style)
    return Verdict(parse, misplaced[0] if len(misplaced) > 1 else None)
