"""A scanned line's feet, and the names of the ways in which they vary its metre."""

import re

# The feet that a line's beats are cut into, the likelier first. `--++` is cut in two.
_FEET = {
    "iambic": re.compile(r"--(?=\+\+(?!--\+))|(?<=--)\+\+(?!--\+)|\+-(?=-+\+|\+-)|-*\+|-+"),
    "anapestic": re.compile(r"-*\+|-+"),
    "trochaic": re.compile(r"^-\+(?=\+)|\+-*|-+"),
    "dactylic": re.compile(r"\+-*|-+"),
}
_DUPLE, _RISING = ("iambic", "trochaic"), ("iambic", "anapestic")
_NAMES = {"++": "spondee", "--": "pyrrhic", "--+": "anapest", "+--": "dactyl"}


def feet_of(beats: str, stresses: str, foot: str) -> list[str]:
    """The stresses, foot by foot. Slack syllables outside the feet stand by themselves.

    >>> feet_of("+--+-+-", "+-++-+-", "iambic")
    ['+-', '++', '-+', '-']
    """
    return [stresses[match.start() : match.end()] for match in _FEET[foot].finditer(beats)]


def variations(beats: str, feet: list[str], foot: str) -> list[str]:
    """
    >>> variations("+--+-+-", ["+-", "++", "-+", "-"], "iambic")
    ['inversion', 'spondee', 'feminine ending']
    """
    found = []
    trails = foot in _RISING and beats.endswith("-")
    for marks in feet[:-1] if trails else feet:
        if foot in _DUPLE and marks == ("+-" if foot == "iambic" else "-+"):
            found.append("inversion")
        elif marks == "++" or (foot in _DUPLE and marks in _NAMES):
            found.append(_NAMES[marks])
    return list(dict.fromkeys(found + ["feminine ending"] * trails))
