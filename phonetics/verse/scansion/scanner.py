"""Scan a poem: find its metre, and then say each line in it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, islice, pairwise

import numpy as np

from phonetics.verse.line import SpokenLine
from phonetics.verse.scansion.judging import Hearing, Verdict, judge
from phonetics.verse.scansion.lattice import Lattice
from phonetics.verse.scansion.metres import Metre, choose_shapes, choose_styles, commonest
from phonetics.verse.scansion.model import ScansionModel, shipped_model
from phonetics.verse.scansion.patterns import STYLES, foot_of
from phonetics.verse.scansion.results import LineScansion, PoemScansion, StanzaScansion
from phonetics.verse.scansion.slots import line_slots
from phonetics.verse.scansion.speech import speech_features

_DUE_FEET = 4.0  # log odds for a line to have as many feet as its place asks for


def scan(
    texts: Sequence[Sequence[str]],
    spoken: Sequence[Sequence[SpokenLine]],
    model: ScansionModel | None = None,
) -> PoemScansion:
    """Both are by stanza and line. The texts give the pauses, which the spoken lines lack."""
    model = model or shipped_model()
    slots = []
    for stanza in zip(texts, spoken, strict=True):
        slots += map(line_slots, *stanza)
    if not slots:
        return PoemScansion(None, [StanzaScansion(None, []) for _ in texts])
    lattice = Lattice(slots, model)
    # A line with nothing to say, such as a row of stars, takes no turn in its stanza's shape.
    bounds = pairwise(accumulate(map(len, texts), initial=0))
    members = [[at for at in range(*bound) if slots[at]] for bound in bounds]
    all_fits = lattice.fits()
    fits = [all_fits[lines] for lines in members]
    styles = choose_styles(fits)
    shapes = choose_shapes([own[:, style] for own, style in zip(fits, styles, strict=True)])
    line_styles, line_feet = np.zeros((2, len(slots)), np.intp)
    for lines, style, shape in zip(members, styles, shapes, strict=True):
        line_styles[lines] = style
        line_feet[lines] = (shape * len(lines))[: len(lines)]

    best, regular = lattice.parses(line_styles, line_feet, _DUE_FEET)
    hearings = []
    for at, (style, feet) in enumerate(zip(line_styles.tolist(), line_feet.tolist(), strict=True)):
        parse = best[at] or lattice.unmetred[at]
        hearings.append(Hearing(slots[at], STYLES[style], feet, parse, regular[at]))
    is_metrical, verdicts = judge(hearings)

    described = []
    for hearing, verdict, odds in zip(hearings, verdicts, lattice.beat_odds, strict=True):
        described.append(speech_features(hearing.slots, verdict.parse, odds, hearing.style))
    marks = iter(np.where(model.speech.run(described)[:, 0] > 0, "+", "-").tolist())
    scanned = []
    for hearing, (parse, fault) in zip(hearings, verdicts, strict=True):
        said = [hearing.slots[at] for at in parse.said]
        foot = foot_of(hearing.style) if is_metrical else ""
        stresses = "".join(islice(marks, len(said)))
        scanned.append(LineScansion(said, parse.beats, stresses, foot, fault))

    stanzas, remaining = [], iter(scanned)
    for stanza_texts, lines, style, shape in zip(texts, members, styles, shapes, strict=True):
        metre = Metre(foot_of(STYLES[style]), shape) if is_metrical and lines else None
        stanzas.append(StanzaScansion(metre, list(islice(remaining, len(stanza_texts)))))
    metres = [stanza.metre for stanza in stanzas]
    return PoemScansion(commonest(metres, list(map(len, members))), stanzas)
