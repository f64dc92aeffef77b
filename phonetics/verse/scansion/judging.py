"""How strictly a poem keeps its metre, and so which of its lines break it.

A line is held only to what the rest of its poem keeps: a ballad may have extra syllables, and an
ode lines of any length. Margins are in log odds.
"""

from collections.abc import Sequence
from typing import NamedTuple

from phonetics.verse.scansion.faults import (
    Fault,
    wrong_ending,
    wrong_feet,
    wrong_stress,
    wrong_syllables,
)
from phonetics.verse.scansion.hearing import Hearing
from phonetics.verse.scansion.lattice import Parse

# A line is sound if a regular parse is within a margin of its best one. The poem is held to the
# first of these margins by which nearly all its lines are sound.
_MARGINS = (0.0, 3.0)
_LAPSES = 0.06  # the share of its lines, beyond one, that may break a rule which a poem keeps
# Pentameter counts its syllables by custom, so a short poem in it may have a few more.
_LAPSES_IN_PENTAMETER, _LINES_A_LAPSE = 3, 4
_FEWEST_LINES = 3


class Verdict(NamedTuple):
    parse: Parse
    fault: Fault | None = None


def judge(hearings: Sequence[Hearing]) -> list[Verdict]:
    count = len(hearings)
    if count < _FEWEST_LINES:
        return [Verdict(hearing.best) for hearing in hearings]
    allowed = 1 + _LAPSES * count
    is_even = sum(not hearing.has_due_feet for hearing in hearings) <= allowed
    if all(hearing.feet == 5 for hearing in hearings):
        allowed = max(allowed, min(_LAPSES_IN_PENTAMETER, count / _LINES_A_LAPSE))
    margin = _margin_kept(hearings, allowed)
    verdicts = []
    for hearing in hearings:
        if margin is not None and hearing.style in ("iambic", "trochaic"):
            verdicts.append(_by_syllables(hearing, margin))
        else:
            verdicts.append(_by_feet(hearing) if is_even else Verdict(hearing.best))
    return verdicts


def _margin_kept(hearings: Sequence[Hearing], allowed: float) -> float | None:
    for margin in _MARGINS:
        if sum(not hearing.is_regular(margin) for hearing in hearings) <= allowed:
            return margin
    return None


def _by_feet(hearing: Hearing) -> Verdict:
    if not hearing.has_due_feet and hearing.regular and hearing.is_regular(_MARGINS[-1]):
        return Verdict(hearing.regular)
    said = [hearing.slots[at] for at in hearing.best.said]
    return Verdict(hearing.best, wrong_feet(said, hearing.best.beats, hearing.feet))


def _by_syllables(hearing: Hearing, margin: float) -> Verdict:
    parse = hearing.best
    if hearing.style == "trochaic" and parse.beats.startswith("-+-"):
        return _by_feet(hearing)  # a slack syllable may lead in
    if hearing.regular and hearing.is_regular(margin):
        said = [hearing.slots[at] for at in hearing.regular.said]
        fault = wrong_ending(said, hearing.regular.beats) if hearing.style == "iambic" else None
        return Verdict(hearing.regular, fault or wrong_stress(said, hearing.style))
    said = [hearing.slots[at] for at in parse.said]
    fault = wrong_syllables(said, parse.beats, hearing.feet, hearing.style)
    return Verdict(parse, fault or wrong_stress(said, hearing.style, spared=0))
