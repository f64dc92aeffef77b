"""How likely a stanza's scheme is to be wrong, and why."""

from dataclasses import dataclass
from math import log
from typing import Literal

from phonetics.schemes.notation import Scheme, length_mismatch, successive_pairs
from phonetics.schemes.results import Pair, StanzaDetection

ReasonCode = Literal["wrong_length", "no_scheme", "false_rhyme", "missed_rhyme"]

_MOST_REASONS = 12


@dataclass(frozen=True, slots=True)
class Reason:
    code: ReasonCode
    sentence: str
    lines: tuple[int, ...] = ()  # the pair in question, counted from 0


@dataclass(frozen=True, slots=True)
class Suspicion:
    score: float  # from 0, with no reason for doubt, to 1
    reasons: tuple[Reason, ...] = ()


def suspect(detection: StanzaDetection, scheme: Scheme) -> Suspicion:
    """Hold a stanza's scheme, which may be missing or of the wrong length, to what was heard."""
    lines = len(detection.scheme)
    if not scheme:
        return Suspicion(0.5, (Reason("no_scheme", "The stanza has no scheme."),))
    if len(scheme) != lines:
        return Suspicion(0.9, (Reason("wrong_length", length_mismatch(len(scheme), lines)),))

    doubts: list[tuple[float, Reason]] = []
    for first, second in successive_pairs(scheme):
        if detection.scheme[first] != detection.scheme[second]:
            pair = detection.pair(first, second)
            if pair.kind not in ("identical", "perfect"):
                sentence = f"{_named(detection, pair)} are marked as a rhyme, but do not rhyme."
                doubts.append((pair.confidence, Reason("false_rhyme", sentence, (first, second))))
    for first, second in successive_pairs(detection.scheme):
        if scheme[first] != scheme[second]:
            pair = detection.pair(first, second)
            sentence = f"{_named(detection, pair)} rhyme, but are not marked."
            doubts.append((1 - pair.confidence, Reason("missed_rhyme", sentence, (first, second))))
    surprise = sum(-log(max(chance, 1e-3)) for chance, _ in doubts)
    return Suspicion(
        surprise / (surprise + lines), tuple(reason for _, reason in doubts[:_MOST_REASONS])
    )


def _named(detection: StanzaDetection, pair: Pair) -> str:
    a, b = (end.text if (end := detection.ends[line]) else "" for line in (pair.first, pair.second))
    return f"Lines {pair.first + 1} and {pair.second + 1} (“{a}” and “{b}”)"
