"""The public data sets, and the part of them that is kept for testing."""

import os
from pathlib import Path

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
