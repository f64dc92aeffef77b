"""Scan a poem: find its metre, and then say each line in it."""

from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np

from phonetics.verse.line import SpokenLine
from phonetics.verse.scansion.free_verse import has_metre
from phonetics.verse.scansion.hearing import Hearing, hear
from phonetics.verse.scansion.judging import Verdict, judge
from phonetics.verse.scansion.metres import commonest
from phonetics.verse.scansion.model import ScansionModel, shipped_model
from phonetics.verse.scansion.patterns import foot_of
from phonetics.verse.scansion.results import LineScansion, PoemScansion, StanzaScansion
from phonetics.verse.scansion.slots import line_slots
from phonetics.verse.scansion.speech import speech_features, with_slurs

_SILENT = LineScansion(said=(), beats="", stresses="", foot="", fault=None)


def scan(
    texts: Sequence[Sequence[str]],
    spoken: Sequence[Sequence[SpokenLine]],
    model: ScansionModel | None = None,
) -> PoemScansion:
    """Both are by stanza and line. The texts give the pauses, which the spoken lines lack."""
    model = model or shipped_model()
    slots = [list(map(line_slots, *stanza)) for stanza in zip(texts, spoken, strict=True)]
    # A line with nothing to say, such as a row of stars, takes no turn in its stanza's shape.
    voiced = [[line for line in stanza if line] for stanza in slots if any(stanza)]
    metres, hearings = hear(voiced, model) if voiced else ([], [])
    is_metrical = bool(hearings) and has_metre(hearings, model)

    each_metre, each_line = iter(metres), _spoken(hearings, is_metrical, model)
    stanzas = []
    for stanza in slots:
        metre = next(each_metre) if is_metrical and any(stanza) else None
        lines = [next(each_line) if line else _SILENT for line in stanza]
        stanzas.append(StanzaScansion(metre, lines))
    return PoemScansion(commonest(metres, map(len, voiced)) if is_metrical else None, stanzas)


def _spoken(
    hearings: list[Hearing], is_metrical: bool, model: ScansionModel
) -> Iterator[LineScansion]:
    verdicts = judge(hearings) if is_metrical else [Verdict(each.best) for each in hearings]
    parses, described = [], []
    for hearing, verdict in zip(hearings, verdicts, strict=True):
        parse = with_slurs(hearing.slots, verdict.parse)
        parses.append(parse)
        described.append(speech_features(hearing.slots, parse, hearing.beat_odds, hearing.style))
    marks = iter(np.where(model.speech.run(described)[:, 0] > 0, "+", "-").tolist())
    for hearing, parse, verdict in zip(hearings, parses, verdicts, strict=True):
        said = [hearing.slots[at] for at in parse.said]
        foot = foot_of(hearing.style) if is_metrical else ""
        yield LineScansion(
            said, parse.beats, "".join(islice(marks, len(said))), foot, verdict.fault
        )
