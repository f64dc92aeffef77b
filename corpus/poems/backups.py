"""Save and restore all that cannot be recomputed.

A backup (`backup_files`) has the dictionary, unless it is the packaged one, then rows in the
form of Django's serializer, and last the lines of verse, whose sounds are worked out again.
"""

import gzip
import os
import shlex
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from itertools import groupby
from pathlib import Path
from typing import Any

from django.apps import apps
from django.conf import settings
from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.contrib.auth.models import Group, User
from django.core import serializers
from django.core.exceptions import FieldDoesNotExist
from django.core.serializers.base import DeserializationError
from django.db import DataError, IntegrityError, connection, transaction
from django.db.models import AutoField, Model
from django.utils import timezone

from corpus import jobs, models
from corpus.db import locks
from corpus.db.bulk import copy_rows
from corpus.db.consistency import consistent_read
from corpus.models import Collection, Correction, Line, Revision, RhymePair, Stanza
from corpus.poems import backup_files, uploading
from corpus.poems.backup_files import Record
from corpus.poems.importing import LINE_COLUMNS, publish
from corpus.program import command
from corpus.pronouncing.line_sounds import BATCH_SIZE, SOUND_COLUMNS, sound_fields
from corpus.pronouncing.stored_dictionary import store_dictionary
from corpus.reviewing import refitting, renewing
from corpus.reviewing.rhyme_pairs import rebuild_pairs
from corpus.setup import needs_migrating
from corpus.snapshot import take_snapshot
from phonetics.batching import batches
from phonetics.dictionary import Dictionary, packaged_dictionary
from phonetics.errors import InputError

REPLACED_SITES_KEPT = 5

_ACCOUNTS: tuple[type[Model], ...] = (Group, User)
_SAVED_APART = (Line, models.Pronunciation)
_NOT_SAVED = (
    models.IndexVersion,
    models.Job,
    Revision,
    RhymePair,
    models.StagedPoem,
    models.Upload,
    models.UploadPart,
    models.WordCount,
)


def back_up(path: Path) -> None:
    if needs_migrating():
        raise InputError(
            "This database holds no site of this version of Soundalike, so nothing was saved. "
            f"Check DATABASE_URL, or after an upgrade run `{command('prepare')}`."
        )
    with consistent_read():
        if _is_blank():
            raise InputError(
                "This site has no poems, corrections or accounts, so nothing was saved. "
                "Check SOUNDALIKE_HOME and DATABASE_URL."
            )
        backup_files.write(path, _records())


def restore(path: Path, replace: bool = False, show: Callable[[str], object] = print) -> None:
    """In one transaction, so a damaged file changes nothing."""
    with _refusing_damage(path), gzip.open(path, "rt", encoding="utf-8") as packed:
        records = backup_files.read(packed)
        with transaction.atomic():
            _hold_writers_back()
            if not replace:
                _check_empty()
            with nullcontext() if _is_blank() else _way_back(show):
                _clear()
                _load(records, show)
    for old in sorted(_replaced_sites().glob("*.backup"))[:-REPLACED_SITES_KEPT]:
        old.unlink(missing_ok=True)


@contextmanager
def _refusing_damage(path: Path) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except gzip.BadGzipFile as error:
        raise InputError(f"{path} is damaged, or is no backup. Nothing was changed.") from error
    except (
        *(EOFError, zlib.error, ValueError, LookupError, TypeError, AttributeError),
        *(DeserializationError, FieldDoesNotExist, IntegrityError, DataError),
    ) as error:
        raise InputError(f"{path} is damaged, so nothing was changed: {error}") from error


@contextmanager
def _way_back(show: Callable[[str], object]) -> Iterator[None]:
    """Save the site that is about to be replaced. If it stays after all, the copy goes."""
    show(f"About to delete what this site holds ({_holdings() or 'its own dictionary'}).")
    copy = _replaced_sites() / f"{timezone.now():%Y-%m-%d-%H%M%S-%f}.backup"
    try:
        copy.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        backup_files.write(copy, _records())
    except OSError as error:
        reason = f"Cannot save this site in {copy.parent} first: {error.strerror}."
        raise InputError(f"{reason} Nothing was changed.") from error
    try:
        show(f"It is saved. To bring it back:\n  {_command_to_restore(copy)}")
        yield
    except BaseException:
        copy.unlink()
        raise


def _replaced_sites() -> Path:
    return Path(settings.HOME.path, "replaced")


def _command_to_restore(path: Path) -> str:
    typed = command(f"restore --replace {shlex.quote(str(path))}")
    if os.environ.get("SOUNDALIKE_HOME"):  # pasted without it, it would replace another site
        return f"SOUNDALIKE_HOME={shlex.quote(str(settings.HOME.path))} {typed}"
    return typed


def _saved_models(*others: type[Model]) -> list[type[Model]]:
    """A new model is saved unless it is listed as one that need not be."""
    ours = apps.get_app_config("corpus").get_models()
    return [*others, *(model for model in ours if model not in (*_NOT_SAVED, *_SAVED_APART))]


def _records() -> Iterator[Record]:
    if dictionary := _own_dictionary():
        yield {"dictionary": dictionary}
    for model in _saved_models(*_ACCOUNTS):
        for batch in batches(model._base_manager.order_by("pk").iterator(), 1000):
            # Permissions have other ids in another database, so accounts name them.
            by_name = model in _ACCOUNTS
            yield {"rows": serializers.serialize("python", batch, use_natural_foreign_keys=by_name)}
    lines = Line.objects.order_by("pk").values_list("id", *LINE_COLUMNS)
    for rows in batches(lines.iterator(BATCH_SIZE), BATCH_SIZE):
        yield {"lines": [row if row[-1] else row[:-1] for row in rows]}  # no indent if it is flush


def _own_dictionary() -> Dictionary | None:
    snapshot = take_snapshot()
    if snapshot.revision("dictionary") and snapshot.pronouncer.dictionary != packaged_dictionary():
        return snapshot.pronouncer.dictionary
    return None


def _is_blank() -> bool:
    """As a stray command leaves a new home, with at most an admin who has no password yet."""
    accounts = User.objects.exclude(password__startswith=UNUSABLE_PASSWORD_PREFIX)
    return not (
        Collection.objects.exists()
        or Correction.objects.exists()
        or models.FittedDetector.objects.exists()
        or accounts.exists()
        or _own_dictionary()
    )


def _holdings() -> str:
    counts = {
        "poems": models.Poem.objects.count(),
        "reviews": models.Review.objects.count(),
        "corrections": Correction.objects.count(),
        "accounts": User.objects.count(),
        "collections": Collection.objects.count(),
        "refitted detectors": models.FittedDetector.objects.count(),
    }
    return ", ".join(f"{name}: {count:,}" for name, count in counts.items() if count)


def _check_empty() -> None:
    if held := _holdings():
        raise InputError(
            f"This site is not empty ({held}), so nothing was restored. "
            "Add --replace to delete all that, or set SOUNDALIKE_HOME to a new folder."
        )


def _hold_writers_back() -> None:
    """Or a review could come after the site was saved, and be deleted. Readers go on."""
    locks.hold(locks.Lock.SOUNDS)
    # Poems first, as a curator's change takes them first.
    in_order = dict.fromkeys(_saved_models(models.Poem, Stanza, Line) + list(_ACCOUNTS))
    tables = ", ".join(model._meta.db_table for model in in_order)
    with connection.cursor() as cursor:
        cursor.execute(f"LOCK {tables} IN EXCLUSIVE MODE")


def _clear() -> None:
    """By DELETE, which unlike TRUNCATE lets visitors go on reading until the transaction ends."""
    jobs.unfinished().filter(version=None).update(status=models.Job.Status.CANCELLED)
    uploading.forget(models.Upload.objects.all())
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
            if dictionary != take_snapshot().pronouncer.dictionary:
                store_dictionary(dictionary)
            Revision.touch("corrections")
    if _is_blank():
        raise InputError("That backup has no poems, corrections or accounts. Nothing was changed.")
    for stanzas in batches(Stanza.objects.only("scheme").order_by("pk").iterator(), 1000):
        rebuild_pairs(stanzas)
    connection.check_constraints()
    publish(Line.objects.all())
    refitting.renew_if_stale()
    renewing.renew_later()  # the backup may be an older version's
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
    columns = {"id": "int8"} | LINE_COLUMNS
    rows = [row if len(row) == len(columns) else [*row, 0] for row in rows]
    spoken_lines = take_snapshot().pronouncer.read_all([text for *_, text, _indent in rows])
    copy_rows(
        Line._meta.db_table,
        columns | SOUND_COLUMNS,
        ((*row, *sound_fields(heard)) for row, heard in zip(rows, spoken_lines, strict=True)),
    )
    return len(rows)
