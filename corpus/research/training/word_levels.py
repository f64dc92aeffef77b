"""List how everyday each of the dictionary's words is, from the folder of SCOWL's lists."""

import gzip
from collections import defaultdict
from pathlib import Path

from phonetics.dictionary import packaged_dictionary
from phonetics.wordlists import LEVELS_FILE, NAME, UNLISTED


def smallest_lists(folder: Path, *kinds: str) -> dict[str, int]:
    paths = [path for kind in kinds for path in folder.glob(f"*-{kind}.*")]
    paths.sort(key=lambda path: path.suffix, reverse=True)
    return {
        word: int(path.suffix[1:])
        for path in paths
        for word in path.read_text(encoding="utf-8").lower().split()
    }


def main(folder: Path) -> None:
    plain = smallest_lists(folder, "words", "contractions")
    capitals = smallest_lists(folder, "upper", "proper-names", "abbreviations")
    levels = defaultdict(list)
    for word in packaged_dictionary():
        stem = word.strip("'")
        spellings = [word, stem, stem + "g"] if word.endswith("in'") else [word, stem]
        level = min(plain.get(spelling, 99) for spelling in spellings)
        capital = capitals.get(stem, 99)
        if capital <= 35:  # I, Monday, Christmas, English
            level = min(level, 35)
        # Large lists have an obscure sense for many a name, such as "harry" or "johnson".
        if level <= 50 or level < min(capital, UNLISTED):
            levels[level].append(word)
        elif "-" not in word:
            levels[NAME].append(word)
    text = "".join(f"{level} {' '.join(levels[level])}\n" for level in sorted(levels))
    LEVELS_FILE.write_bytes(gzip.compress(text.encode(), mtime=0))
