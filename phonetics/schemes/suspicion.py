"""How likely a stanza's scheme is to be wrong, and why."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import log, sqrt
from typing import Literal

from phonetics.schemes.notation import Scheme, length_mismatch, successive_pairs
from phonetics.schemes.results import Pair, StanzaDetection

ReasonCode = Literal["wrong_length", "no_scheme", "false_rhyme", "missed_rhyme"]

_MOST_REASONS = 12
_FAINT = 0.05  # end words with less of a chance than this do not rhyme, whatever the form suggests
_FALLS_SHORT = {
    "near": "are only a near rhyme",
    "assonant": "share only their vowel",
    "consonant": "share only their consonants",
    "none": "do not rhyme",
}


@dataclass(frozen=True, slots=True)
class Reason:
    code: ReasonCode
    sentence: str
    lines: tuple[int, ...] = ()  # the pair in question, counted from 0


@dataclass(frozen=True, slots=True)
class Suspicion:
    score: float  # from 0, with no reason for doubt, to 1
    reasons: tuple[Reason, ...] = ()


# The chance that the scheme is right about a pair, and what is said against it.
_Doubt = tuple[float, Reason]


def suspect(detection: StanzaDetection, scheme: Scheme) -> Suspicion:
    """Hold a stanza's scheme, which may be missing or of the wrong length, to what was heard."""
    lines = len(detection.scheme)
    if not scheme:
        return Suspicion(0.5, (Reason("no_scheme", "The stanza has no scheme."),))
    if len(scheme) != lines:
        return Suspicion(0.9, (Reason("wrong_length", length_mismatch(len(scheme), lines)),))

    doubts = [*_false_rhymes(detection, scheme), *_missed_rhymes(detection, scheme)]
    surprise = sum(-log(max(chance, 1e-3)) for chance, _ in doubts)
    worst = sorted(doubts, key=lambda doubt: doubt[0])[:_MOST_REASONS]
    reasons = sorted((reason for _, reason in worst), key=lambda reason: reason.lines)
    # One wrong pair counts for less in a long stanza, but must not vanish in it.
    return Suspicion(surprise / (surprise + 2 * sqrt(lines)), tuple(reasons))


def _false_rhymes(detection: StanzaDetection, scheme: Scheme) -> Iterator[_Doubt]:
    for first, second in successive_pairs(scheme):
        by_words = detection.word_chance(first, second)
        if detection.scheme[first] != detection.scheme[second] or by_words < _FAINT:
            pair = detection.pair(first, second)
            if fault := _FALLS_SHORT.get(pair.kind):
                sentence = f"{_named(detection, pair)} are marked as a rhyme, but {fault}."
                yield (
                    min(pair.confidence, sqrt(by_words)),
                    Reason("false_rhyme", sentence, (first, second)),
                )


def _missed_rhymes(detection: StanzaDetection, scheme: Scheme) -> Iterator[_Doubt]:
    for first, second in successive_pairs(detection.scheme):
        if scheme[first] != scheme[second]:
            pair = detection.pair(first, second)
            verb = "may be meant to rhyme" if pair.kind in _FALLS_SHORT else "rhyme"
            sentence = f"{_named(detection, pair)} {verb}, but are not marked."
            yield 1 - pair.confidence, Reason("missed_rhyme", sentence, (first, second))


def _named(detection: StanzaDetection, pair: Pair) -> str:
    a, b = (end.text if (end := detection.ends[line]) else "" for line in (pair.first, pair.second))
    return f"Lines {pair.first + 1} and {pair.second + 1} (“{a}” and “{b}”)"
