"""The Chicago Rhyming Poetry Corpus: where to get it, and its poems."""

import os
from collections.abc import Iterator
from pathlib import Path

from corpus.formats import chicago
from corpus.formats.chicago_files import COMMIT, SHA256, read_pinned
from corpus.formats.poems import Poem
from phonetics.errors import InputError

SOURCE = f"https://raw.githubusercontent.com/sravanareddy/rhymedata/{COMMIT}/english_raw/"
SAMPLES = Path(__file__).parent / "samples"

_PATIENCE = 4  # seconds of silence from the server, so that a first start offline stays quick
_ADVICE = "Check the network, or set SOUNDALIKE_DATASETS to a folder with chicago/english_raw."


def fetch(cache: Path, source: str = SOURCE) -> Path:
    """The corpus's folder: under SOUNDALIKE_DATASETS, or else downloaded into `cache`."""
    if datasets := os.environ.get("SOUNDALIKE_DATASETS"):
        folder = Path(datasets, "chicago", "english_raw")
        if all((folder / f"{name}.txt").is_file() for name in SHA256):
            return folder

    import pooch  # slow to import, and needed once

    pooch.get_logger().setLevel("WARNING")
    files = pooch.create(cache, source, registry={f"{n}.txt": SHA256[n] for n in SHA256})
    for file in files.registry:
        try:
            files.fetch(file, downloader=pooch.HTTPDownloader(timeout=_PATIENCE))
        except OSError as error:
            raise InputError(f"{file} could not be downloaded from {source}. {_ADVICE}") from error
        except ValueError as error:
            raise InputError(f"{file} from {source} has the wrong SHA-256. {_ADVICE}") from error
    return cache


def read_corpus(folder: Path) -> Iterator[tuple[str, Poem]]:
    """Each poem in an `english_raw` folder, with the stem of its file."""
    for name in SHA256:
        for poem in read_pinned(name, (folder / f"{name}.txt").read_bytes()):
            yield name, poem


def read_samples() -> Iterator[tuple[str, Poem]]:
    """The model-written verses that stand in where the corpus cannot be had."""
    for path in sorted(SAMPLES.glob("*.txt")):
        for poem in chicago.read(path.read_text(encoding="utf-8").split("\n")):
            yield path.stem, poem
