"""The public data sets, and the part of them that is kept for testing."""

import csv
import os
from functools import cache
from pathlib import Path

from corpus.formats.files import VerseFile
from corpus.formats.poems import Poem
from corpus.poems.chicago_corpus import read_corpus
from phonetics.dictionary import packaged_dictionary
from phonetics.errors import InputError
from phonetics.pronouncer import Pronouncer

# Nothing is fitted or tuned to these poets. The names are those of Chicago's files.
TEST_POETS = ("coleridge", "drayton", "goldsmith", "kipling", "more", "shelley", "swift", "wyatt")


class MissingData(InputError):
    """A measurement needs a public set that is not here."""

    def __str__(self) -> str:
        return f"{self.args[0]} is missing (see SOUNDALIKE_DATASETS)."


def dataset(name: str) -> Path:
    """A file or folder under SOUNDALIKE_DATASETS."""
    folder = os.environ.get("SOUNDALIKE_DATASETS")
    if not folder or not Path(folder, name).exists():
        raise MissingData(name)
    return Path(folder, name)


def table(name: str) -> list[dict[str, str]]:
    """The rows of a set that is a CSV or TSV file."""
    with dataset(name).open(encoding="utf-8") as file:
        if name.endswith(".tsv"):
            return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
        return list(csv.DictReader(file))


def chicago() -> list[tuple[str, Poem]]:
    """Each poem, with the name of its poet's file."""
    return list(read_corpus(dataset("chicago/english_raw")))


@cache
def packaged_pronouncer() -> Pronouncer:
    """With no site's corrections, so that a measure is the same everywhere."""
    return Pronouncer(packaged_dictionary())


def poems_in(path: Path) -> list[Poem]:
    with path.open("rb") as file:
        return list(VerseFile(file, path.name).poems(packaged_pronouncer()))
