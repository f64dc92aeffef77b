"""The public data sets, and the part of them that is kept for testing."""

import os
from functools import cache
from pathlib import Path

from corpus.formats.files import VerseFile
from corpus.formats.poems import Poem
from phonetics.dictionary import packaged_dictionary
from phonetics.pronouncer import Pronouncer

# Nothing is fitted or tuned to these poets. The names are those of Chicago's files.
TEST_POETS = ("coleridge", "drayton", "goldsmith", "kipling", "more", "shelley", "swift", "wyatt")


class MissingData(Exception):
    """A measurement needs a public set that is not here."""


def dataset(name: str) -> Path:
    """A file or folder under SOUNDALIKE_DATASETS."""
    folder = os.environ.get("SOUNDALIKE_DATASETS")
    if not folder or not Path(folder, name).exists():
        raise MissingData(name)
    return Path(folder, name)


@cache
def packaged_pronouncer() -> Pronouncer:
    """With no site's corrections, so that a measure is the same everywhere."""
    return Pronouncer(packaged_dictionary())


def poems_in(path: Path) -> list[Poem]:
    with path.open("rb") as file:
        return list(VerseFile(file, path.name).poems(packaged_pronouncer()))
