"""What tells whether a syllable is stressed in speech, once its line's beats are known."""

from collections.abc import Sequence

from phonetics.verse.scansion.elisions import SLURS
from phonetics.verse.scansion.lattice import Parse
from phonetics.verse.scansion.model import Features
from phonetics.verse.scansion.slots import PlacedSlot

SLURRED = "~"  # in place of a beat's mark: a syllable that is heard, but takes no position
_STEPS = 6  # of the odds of a beat, on each side of even


def with_slurs(slots: Sequence[PlacedSlot], parse: Parse) -> Parse:
    if len(parse.said) == len(slots):
        return parse
    beats = dict(zip(parse.said, parse.beats, strict=True))
    said = tuple(at for at, slot in enumerate(slots) if at in beats or slot.elision in SLURS)
    return Parse(said, "".join(beats.get(at, SLURRED) for at in said), parse.score)


def speech_features(
    slots: Sequence[PlacedSlot], parse: Parse, beat_odds: Sequence[float], style: str
) -> Features:
    around = f"^{parse.beats}$".replace(SLURRED, "-")
    features = []
    for number, at in enumerate(parse.said):
        kind, word, shape, _, vowel, _, _, ending = slots[at].slot.features
        beat = around[number + 1]
        step = max(-_STEPS, min(_STEPS, round(beat_odds[at])))
        context = (around[number : number + 3], beat + style, f"{beat}{step}", slots[at].pause)
        features.append((*context, beat + kind, beat + word, beat + shape, vowel, ending))
    return features
