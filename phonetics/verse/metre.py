"""How like one line's rise and fall is to another's."""

_WEIGHTS = {"0": 0.0, "1": 1.0, "2": 0.6}  # of a syllable, by its stress


def clash(stresses: str, other: str) -> float:
    """From 0 to 1, with two lines' stresses set end to end, as their rhymes must be.

    >>> clash("0101", "101"), clash("01", "10")
    (0.0, 1.0)
    """
    syllables = zip(reversed(stresses), reversed(other), strict=False)
    gaps = [abs(_WEIGHTS[ours] - _WEIGHTS[theirs]) for ours, theirs in syllables]
    return sum(gaps) / max(len(gaps), 1)
