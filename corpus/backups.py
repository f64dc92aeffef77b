"""Save and restore all that cannot be recomputed, as gzipped JSON Lines.

After a header come the dictionary, unless it is the packaged one, then rows in the form of Django's
serializer, and last the lines of verse, whose sounds are worked out again.
"""

import gzip
import json
import zlib
from collections.abc import Callable, Iterator
from itertools import groupby
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any

from django.apps import apps
from django.contrib.auth.models import Group, User
from django.core import serializers
from django.core.exceptions import FieldDoesNotExist
from django.core.serializers.base import DeserializationError
from django.db import IntegrityError, connection, transaction
from django.db.models import AutoField, Model

from corpus import jobs, locks, models
from corpus.bulk import copy_rows
from corpus.consistency import one_moment
from corpus.dictionary import store_dictionary
from corpus.importing import LINE_COLUMNS, publish
from corpus.lines import BATCH_SIZE, SOUND_COLUMNS, sound_fields
from corpus.models import Collection, Correction, Line, Revision, RhymePair, Stanza
from corpus.rhyme_pairs import rebuild_pairs
from corpus.snapshot import snapshot
from phonetics.batching import batches
from phonetics.dictionary import packaged_dictionary
from phonetics.errors import InputError

# Raise it with any change to the models that a field's default does not cover, and have `restore`
# bring the older versions' records up to date.
VERSION = 1

_MARK = "soundalike backup"
_ACCOUNTS: tuple[type[Model], ...] = (Group, User)
_SAVED_APART = (Line, models.Pronunciation)
_NOT_SAVED = (
    models.IndexVersion,
    models.Job,
    Revision,
    RhymePair,
    models.Upload,
    models.UploadPart,
    models.WordCount,
)

Record = dict[str, Any]


def back_up(path: Path) -> None:
    """Only its owner can read the file, which holds password hashes. It is whole or not there."""
    with NamedTemporaryFile(dir=path.parent, prefix=f".{path.name}.", delete=False) as file:
        draft = Path(file.name)
    try:
        with gzip.open(draft, "wt", 6, encoding="utf-8") as packed, one_moment():
            for record in _records():
                packed.write(json.dumps(record, ensure_ascii=False, default=str) + "\n")
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def restore(path: Path, replace: bool = False, show: Callable[[str], object] = print) -> None:
    """In one transaction, so a damaged file changes nothing."""
    try:
        with gzip.open(path, "rt", encoding="utf-8") as packed:
            _check_header(packed.readline(200))
            with transaction.atomic():
                locks.hold(locks.Lock.SOUNDS)
                if not replace:
                    _check_empty()
                _clear()
                _load(map(json.loads, packed), show)
    except InputError:
        raise
    except gzip.BadGzipFile as error:
        raise InputError(f"{path} is damaged, or is no backup. Nothing was changed.") from error
    except (
        *(EOFError, zlib.error, ValueError, KeyError, TypeError),
        *(DeserializationError, FieldDoesNotExist, IntegrityError),
    ) as error:
        raise InputError(f"{path} is damaged, so nothing was changed: {error}") from error


def _saved_models(*others: type[Model]) -> list[type[Model]]:
    """A new model is saved unless it is listed as one that need not be."""
    ours = apps.get_app_config("corpus").get_models()
    return [*others, *(model for model in ours if model not in (*_NOT_SAVED, *_SAVED_APART))]


def _records() -> Iterator[Record]:
    yield {_MARK: VERSION}
    if (dictionary := snapshot().pronouncer.dictionary) != packaged_dictionary():
        yield {"dictionary": dictionary}
    for model in _saved_models(*_ACCOUNTS):
        for batch in batches(model._base_manager.order_by("pk").iterator(), 1000):
            # Permissions have other ids in another database, so accounts name them.
            by_name = model in _ACCOUNTS
            yield {"rows": serializers.serialize("python", batch, use_natural_foreign_keys=by_name)}
    lines = Line.objects.order_by("pk").values_list("id", *LINE_COLUMNS)
    for rows in batches(lines.iterator(BATCH_SIZE), BATCH_SIZE):
        yield {"lines": rows}


def _check_header(line: str) -> None:
    version = json.loads(line).get(_MARK) if line.startswith(f'{{"{_MARK}"') else None
    if version is None:
        raise InputError("That file is no backup of Soundalike's.")
    if version > VERSION:
        raise InputError(f"That backup has format {version}, and needs a newer Soundalike.")


def _check_empty() -> None:
    counts = {
        "poems": models.Poem.objects.count(),
        "reviews": models.Review.objects.count(),
        "corrections": Correction.objects.count(),
        "accounts": User.objects.count(),
    }
    if any(counts.values()) or Collection.objects.exists():
        held = ", ".join(f"{name}: {count:,}" for name, count in counts.items() if count)
        raise InputError(
            f"This site is not empty ({held}), so nothing was restored. "
            "Add --replace to delete all that, or set SOUNDALIKE_HOME to a new folder."
        )


def _clear() -> None:
    """By DELETE, which unlike TRUNCATE lets visitors go on reading until the transaction ends."""
    jobs.unfinished().filter(version=None).update(status=models.Job.Status.CANCELLED)
    with connection.cursor() as cursor:
        for model in _saved_models(RhymePair, Line, models.WordCount):
            cursor.execute(f"DELETE FROM {model._meta.db_table}")
    for model in _ACCOUNTS:
        model._base_manager.all().delete()


def _load(records: Iterator[Record], show: Callable[[str], object]) -> None:
    dictionary, lines = packaged_dictionary(), 0
    for is_verse, run in groupby(records, lambda record: "lines" in record):
        for record in run:
            if is_verse:
                lines += _load_lines(record["lines"])
                show(f"Restored {lines:,} lines")
            elif "dictionary" in record:
                words = record["dictionary"].items()
                dictionary = {word: list(map(tuple, readings)) for word, readings in words}
            else:
                _load_rows(record["rows"])
        if not is_verse:  # lines are pronounced as the backup's site pronounced them
            if dictionary != snapshot().pronouncer.dictionary:
                store_dictionary(dictionary)
            Revision.touch("corrections")
    for stanzas in batches(Stanza.objects.only("scheme").order_by("pk").iterator(), 1000):
        rebuild_pairs(stanzas)
    connection.check_constraints()
    publish(Line.objects.all())
    _skip_restored_ids()


def _skip_restored_ids() -> None:
    """Sequences ignore a rollback, so they may only ever move forward."""
    with connection.cursor() as cursor:
        for model in _saved_models(*_ACCOUNTS, Line):
            if isinstance(model._meta.pk, AutoField):
                table = model._meta.db_table
                ids = f"pg_get_serial_sequence('{table}', 'id')"
                cursor.execute(
                    f"SELECT setval({ids}, greatest(max(id), nextval({ids}))) FROM {table}"
                )


def _load_rows(rows: list[Record]) -> None:
    loaded = list(serializers.deserialize("python", rows))
    model = type(loaded[0].object)
    if model in _ACCOUNTS:
        for account in loaded:
            account.save()
    elif model in _saved_models():
        model._base_manager.bulk_create(row.object for row in loaded)
    else:
        raise ValueError(f"it holds rows of {model.__name__}")


def _load_lines(rows: list[list[Any]]) -> int:
    utterances = snapshot().pronouncer.read_all([text for *_, text in rows])
    copy_rows(
        Line._meta.db_table,
        {"id": "int8"} | LINE_COLUMNS | SOUND_COLUMNS,
        ((*row, *sound_fields(heard)) for row, heard in zip(rows, utterances, strict=True)),
    )
    return len(rows)
