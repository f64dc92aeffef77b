"""A backup's file: gzipped JSON Lines, with a header first and the counts of all records last."""

import gzip
import json
import os
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import IO, Any

from phonetics.errors import InputError

# Raise it with any change to the models that a field's default does not cover, and have `restore`
# bring the older versions' records up to date. Version 1 had no counts.
VERSION = 2

_MARK = "soundalike backup"
_LONGEST_HEADER = 200
_PACKING_LEVEL = 6

# {"dictionary": {word: readings}}, {"rows": [rows of one model]} or {"lines": [lines]}
Record = dict[str, Any]


def write(path: Path, records: Iterable[Record]) -> None:
    """Only its owner can read the file, which holds password hashes. It is whole or not there."""
    _check_replaceable(path)
    target = Path(os.path.realpath(path))  # a link stays a link
    with NamedTemporaryFile(dir=target.parent, prefix=f".{target.name}.", delete=False) as file:
        draft = Path(file.name)
        try:
            with gzip.open(file, "wt", _PACKING_LEVEL, encoding="utf-8") as packed:
                for record in _framed(records):
                    packed.write(json.dumps(record, ensure_ascii=False, default=str) + "\n")
            file.flush()
            os.fsync(file.fileno())  # or a power cut could leave neither the old nor the new
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


def read(packed: IO[str]) -> Iterator[Record]:
    """Check the header at once. If any record is missing, the iterator ends with a ValueError."""
    version = _version(packed)
    if version is None:
        raise InputError("That file is no backup of Soundalike's.")
    if version > VERSION:
        raise InputError(f"That backup has format {version}, and needs a newer Soundalike.")
    records = map(json.loads, packed)
    return _checked_by_poems(records) if version == 1 else _checked_by_counts(records)


def _check_replaceable(path: Path) -> None:
    """An empty file, as mktemp leaves one, has nothing to lose."""
    if not path.exists():
        return
    if not path.is_file():
        raise InputError(f"{path} is a folder or a device. Name a file to save the backup in.")
    if path.stat().st_size and not _is_backup(path):
        raise InputError(f"{path} is no backup, so it was not overwritten. Name another file.")


def _is_backup(path: Path) -> bool:
    try:
        with gzip.open(path, "rt", encoding="utf-8") as packed:
            return _version(packed) is not None
    except (gzip.BadGzipFile, EOFError, zlib.error, ValueError):
        return False


def _version(packed: IO[str]) -> int | None:
    line = packed.readline(_LONGEST_HEADER)
    return json.loads(line)[_MARK] if line.startswith(f'{{"{_MARK}"') else None


def _framed(records: Iterable[Record]) -> Iterator[Record]:
    counts: Counter[str] = Counter()
    yield {_MARK: VERSION}
    for record in records:
        counts.update(_count(record))
        yield record
    yield {"counts": counts}


def _count(record: Record) -> Counter[str]:
    if "rows" in record:
        return Counter(row["model"] for row in record["rows"])
    return Counter({kind: len(record[kind]) for kind in record})


def _checked_by_counts(records: Iterator[Record]) -> Iterator[Record]:
    found: Counter[str] = Counter()
    for record in records:
        if "counts" in record:
            break
        found.update(_count(record))
        yield record
    else:
        raise ValueError("it is cut short, and lacks the counts that end a backup")
    expected: Counter[str] = Counter(record["counts"])
    for kind in expected | found:
        if found[kind] != expected[kind]:
            raise ValueError(f"it should hold {expected[kind]:,} of {kind}, not {found[kind]:,}")
    if next(records, None) is not None:
        raise ValueError("it goes on after the counts that end a backup")


def _checked_by_poems(records: Iterator[Record]) -> Iterator[Record]:
    """Collections come before their poems, which say how many lines come last."""
    found: Counter[str] = Counter()
    lines = 0
    for record in records:
        found.update(_count(record))
        for row in record.get("rows", []):
            if row["model"] == "corpus.poem":
                lines += row["fields"]["line_count"]
        yield record
    if found["corpus.collection"] and not found["corpus.poem"]:
        raise ValueError("it is cut short before its poems")
    if found["lines"] != lines:
        raise ValueError(f"its poems have {lines:,} lines, but it holds {found['lines']:,}")
