"""How like one line's rise and fall is to another's."""

from phonetics.verse.line import SpokenLine

_WEIGHTS = {"0": 0.0, "1": 1.0, "2": 0.6}  # of a syllable, by its stress


def clash(a: SpokenLine, b: SpokenLine) -> float:
    """From 0 to 1, with the lines set end to end, as their rhymes must be."""
    syllables = zip(reversed(a.stresses), reversed(b.stresses), strict=False)
    gaps = [abs(_WEIGHTS[ours] - _WEIGHTS[theirs]) for ours, theirs in syllables]
    return sum(gaps) / max(len(gaps), 1)
