"""What tells whether a syllable is stressed in speech, once its line's beats are known."""

from collections.abc import Sequence

from phonetics.verse.scansion.lattice import Parse
from phonetics.verse.scansion.model import Features
from phonetics.verse.scansion.slots import PlacedSlot

_STEPS = 6  # of the odds of a beat, on each side of even


def speech_features(
    slots: Sequence[PlacedSlot], parse: Parse, beat_odds: Sequence[float], style: str
) -> Features:
    around = f"^{parse.beats}$"
    features = []
    for number, at in enumerate(parse.said):
        kind, word, shape, _, vowel, _, _, ending, pause, _ = slots[at].features
        beat = parse.beats[number]
        step = max(-_STEPS, min(_STEPS, round(beat_odds[at])))
        context = (around[number : number + 3], beat + style, f"{beat}{step}")
        features.append((*context, beat + kind, beat + word, beat + shape, vowel, ending, pause))
    return features
