"""What the dictionary doesn't say of its words: which are everyday, names, or offensive."""

import gzip
from pathlib import Path

LEVELS_FILE = Path(__file__).with_name("levels.txt.gz")
# SCOWL's sizes run from 10, the commonest thousands, to 70, a large dictionary. We add two.
UNLISTED = 80
NAME = 90


def word_levels() -> dict[str, int]:
    """The size of the smallest spelling list with each word in it, or NAME."""
    levels: dict[str, int] = {}
    for line in gzip.decompress(LEVELS_FILE.read_bytes()).decode().splitlines():
        level, *words = line.split()
        levels.update(dict.fromkeys(words, int(level)))
    return levels
