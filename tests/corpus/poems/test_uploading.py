import gzip
import json
import time
import zipfile
from datetime import timedelta
from importlib import import_module
from io import BytesIO
from itertools import count
from random import Random

import pytest
from django.db import connection
from django.utils import timezone

from corpus import jobs, working
from corpus.formats import poems as given
from corpus.formats.files import VerseFile
from corpus.index.nearest import nearest_lines
from corpus.index.scopes import Scope
from corpus.models import (
    Collection,
    IndexVersion,
    Job,
    Line,
    Poem,
    StagedPoem,
    Stanza,
    Upload,
    UploadPart,
)
from corpus.poems import exporting, receiving, removing, staged_poems, staging, uploading
from corpus.snapshot import take_snapshot
from phonetics.errors import InputError

pytestmark = pytest.mark.django_db

TIDE = """The Tide

The water creeps across the sand,
A gull goes by.
The boats are drawn up on the land
To bleach and dry.
"""


def received(files, **fields):
    upload = Upload(label="mine", **fields)
    named = [
        (name, BytesIO(text.encode() if isinstance(text, str) else text))
        for name, text in files.items()
    ]
    receiving.receive(upload, named)
    return upload


def staged(files, **fields):
    upload = received(files, **fields)
    uploading.read(upload.pk)
    upload.refresh_from_db()
    return upload


def finish(upload):
    job = uploading.begin(upload.pk)
    working.run_waiting()
    return jobs.result_of(job)


def imported(files, **fields):
    return finish(received(files, **fields))


def test_a_preview_stores_no_poem():
    upload = staged({"tide.txt": TIDE}, poet="Anon")
    assert list(upload.poems.values_list("title", "poet", "line_count")) == [
        ("The Tide", "Anon", 4)
    ]
    assert not Poem.objects.filter(title="The Tide").exists()


@pytest.mark.parametrize("cause", ["size", "time", "gzip"])
def test_what_a_request_has_no_time_for_is_read_by_a_worker(monkeypatch, cause):
    if cause == "size":
        monkeypatch.setattr(uploading, "READ_AT_ONCE", len(TIDE))
    if cause == "time":
        monkeypatch.setattr(
            time, "thread_time", count(step=0.3).__next__
        )  # ends in the second file
    upload = staged(
        {"a.txt": TIDE, "b.txt": gzip.compress(TIDE.encode()) if cause == "gzip" else TIDE}
    )
    uploading.read(upload.pk)
    assert (upload.poems.count(), jobs.unfinished().get()) == (0, upload.reading)
    working.run_waiting()
    upload.refresh_from_db()
    assert (upload.poems.count(), upload.reading) == (2, None)


def test_an_archive_counts_for_its_unpacked_size():
    with zipfile.ZipFile(packed := BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", " " * (uploading.READ_AT_ONCE + 1))
    assert staged({"poems.docx": packed.getvalue()}).reading


def test_an_import_need_not_wait_for_the_reading(monkeypatch):
    monkeypatch.setattr(uploading, "READ_AT_ONCE", 0)
    (report,) = finish(staged({"tide.txt": TIDE}))
    assert (report["poems"], Job.objects.get(function="read_files").status) == (1, "cancelled")


def test_discarding_ends_the_reading(monkeypatch):
    monkeypatch.setattr(uploading, "READ_AT_ONCE", 0)
    uploading.discard(staged({"tide.txt": TIDE}).pk)
    assert not jobs.unfinished().exists() and not UploadPart.objects.exists()


def test_a_file_over_the_limit_is_not_kept():
    receiving.receive(upload := Upload(label="mine"), [("tide.txt", BytesIO(TIDE.encode()))], 10)
    assert "larger than the limit" in upload.previews[0]["refusal"] and not upload.parts.exists()


def test_indents_are_stored_and_exported():
    stanzas = (given.Stanza(("so", "go"), indents=(0, 4)), given.Stanza(("slow",)))
    upload = staged({"tide.txt": TIDE})
    upload.poems.update(**staged_poems.fields_of(given.Poem("", "Steps", stanzas, ("loose",))))
    finish(upload)
    lines = Line.objects.filter(poem__title="Steps").order_by("position")
    assert [line.indent for line in lines] == [0, 4, 0, 0]
    (poem,) = exporting._stored(Poem.objects.filter(title="Steps"), approved_only=False)
    assert [stanza.indents for stanza in poem.stanzas] == [(0, 4), ()]


def test_new_lines_are_found_without_a_new_index_and_get_a_suggestion():
    versions = IndexVersion.objects.count()
    imported({"tide.txt": TIDE})
    line, snapshot = Line.objects.get(text="A gull goes by."), take_snapshot()
    (vector,) = snapshot.index.line_space("ear").embed([line.sound])
    assert nearest_lines(snapshot, "ear", vector, 1, Scope())[0].sound == line.sound
    assert IndexVersion.objects.count() == versions
    assert (line.stanza.scheme, line.stanza.suggested) == ([], list("abab"))
    assert not UploadPart.objects.exists() and not StagedPoem.objects.exists()


def test_labels_start_unreviewed_and_problems_are_reported():
    record = '{"stanzas": [{"lines": ["so", "go"], "scheme": ["a"], "status": "approved"}]}'
    (report,) = imported({"a.jsonl": f"\n{record}"})
    assert report["problems"] == ["Line 2: The scheme is for 1 line, but there are 2."]
    stanza = Stanza.objects.get(poem__collection__name="mine")
    assert (stanza.status, stanza.scheme) == ("unreviewed", ["a"])


def test_a_poem_goes_in_once_unless_another_collection_is_named():
    reports = imported({"tide.txt": TIDE, "again.txt": TIDE.replace("\n", "\r\n")})
    reports += imported({"tide.txt": TIDE}, collection_name="mine")
    reports += imported({"tide.txt": TIDE}, collection_name="anthology")
    counts = [(report["poems"], report["poems_already_there"]) for report in reports]
    assert counts == [(1, 0), (0, 1), (0, 1), (1, 0)]


def test_schemes_that_come_too_late_are_reported():
    annotated = "TITLE " + TIDE.replace("\n\n", "\nRHYME a b a b\n")
    _, report = imported({"tide.txt": TIDE, "annotated.txt": annotated})
    assert (report["poems_already_there"], report["flagged"]) == (1, 1)
    assert "name another collection" in report["problems"][0]


def test_a_file_that_is_refused_half_way_leaves_nothing(monkeypatch):
    def poems(file, pronouncer):
        yield given.Poem("", "The first", (given.Stanza(("so", "go")),))
        raise InputError("It is cut short.")

    monkeypatch.setattr(staging, "BATCH_SIZE", 1)
    monkeypatch.setattr(VerseFile, "poems", poems)
    upload = staged({"cut.txt": TIDE})
    assert not upload.poems.exists()
    assert finish(upload) == [{"name": "cut.txt", "refusal": "It is cut short."}]


def random_text(alphabet, length):
    """Postgres would pack a repeated character into a few bytes."""
    return "".join(Random(0).choices(alphabet, k=length))


HAN = [chr(code) for code in range(0x4E00, 0x9FA0)]


def poem_file(**fields):
    return json.dumps({"stanzas": [{"lines": ["so", "go"]}], **fields})


def test_a_poets_long_name_refuses_only_its_own_file():
    files = {"long.jsonl": poem_file(poet=random_text(HAN, 1000)), "tide.txt": TIDE}
    refused, good = imported(files)
    assert "takes 3,000 bytes in UTF-8, and the limit is 2,000" in refused["refusal"]
    assert good["poems"] == Poem.objects.filter(title="The Tide").count() == 1


@pytest.mark.parametrize("field", ["poet", "collection_name"])
def test_a_long_name_for_all_files_is_refused_at_once(field):
    with pytest.raises(InputError, match="takes 3,000 bytes"):
        staged({"tide.txt": TIDE}, **{field: random_text(HAN, 1000)})


def test_the_longest_names_titles_and_words_go_in():
    name, title = random_text(HAN, 666), random_text(HAN, 2000)
    parts = [random_text("bdgklmnaeiou", length) for length in range(57, 65)]
    lines = [title, random_text("ﬃﬄæœß", 2000), random_text("0123456789", 2000), "-".join(parts)]
    stanza = {"lines": [*lines, *lines], "scheme": list("abcdabcd")}
    file = poem_file(poet=name, title=title, stanzas=[stanza])
    (report,) = imported({"long.jsonl": file}, collection_name=name)
    assert report["lines"] == Line.objects.filter(poem__poet__name=name, poem__title=title).count()
    assert report["lines"] == 8


def test_a_removed_collection_leaves_no_preview_or_report():
    staged({"abandoned.txt": TIDE})
    imported({"tide.txt": TIDE})
    imported({"other.jsonl": poem_file()}, collection_name="other")

    removing.remove_collection(Collection.objects.get(name="mine").pk, reviews_agreed=0)

    assert [(row.collection_name, row.previews) for row in Upload.objects.all()] == [("other", [])]
    assert [job.result[0]["name"] for job in Job.objects.filter(function="import_files")] == [
        "other.jsonl"
    ]


def test_the_migration_forgets_the_imports_of_collections_removed_before_it():
    for name in ("gone", "kept"):
        imported({"tide.txt": TIDE}, collection_name=name)
    Upload.objects.update(previews=[{"openings": TIDE}])
    Collection.objects.filter(name="gone").delete()

    migration = import_module("corpus.migrations.0005_forget_removed_imports").Migration
    for statement in migration.operations[0].sql:
        connection.cursor().execute(statement)

    assert [(row.collection_name, row.previews) for row in Upload.objects.all()] == [("kept", [])]
    assert Job.objects.filter(function="import_files").count() == 1


def test_asking_twice_starts_one_job():
    upload = staged({"tide.txt": TIDE})
    assert uploading.begin(upload.pk, seen=0) == uploading.begin(upload.pk, seen=0)


def test_an_old_preview_is_forgotten():
    staged({"tide.txt": TIDE}, created=timezone.now() - timedelta(days=2))
    fresh = staged({"tide.txt": TIDE})
    uploading.clear_away()
    assert list(Upload.objects.all()) == [fresh]


def test_a_folder_gives_only_files_that_may_hold_poems(tmp_path):
    (tmp_path / "more").mkdir()
    taken = ["a.txt", "b.DOCX", "c.json", "d.lrc", "e.cho", "f.markdown", "more/g.ndjson.gz"]
    for name in (*taken, "README.txt", "1415.authors", "._a.txt", "c.png", "~$b.docx"):
        (tmp_path / name).touch()
    assert receiving.files_under(tmp_path) == [tmp_path / name for name in taken]
