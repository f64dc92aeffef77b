import json
from datetime import timedelta
from importlib import import_module
from io import BytesIO
from random import Random

import pytest
from django.db import connection
from django.utils import timezone

from corpus import jobs, working
from corpus.index.nearest import nearest_lines
from corpus.index.scopes import Scope
from corpus.models import Collection, IndexVersion, Job, Line, Poem, Stanza, Upload, UploadPart
from corpus.poems import removing, uploading
from corpus.snapshot import take_snapshot
from phonetics.errors import InputError

pytestmark = pytest.mark.django_db

TIDE = """The Tide

The water creeps across the sand,
A gull goes by.
The boats are drawn up on the land
To bleach and dry.
"""


def staged(files, **fields):
    upload = Upload(label="mine", **fields)
    uploading.stage(upload, [(name, BytesIO(text.encode())) for name, text in files.items()])
    return upload


def imported(files, **fields):
    job = uploading.begin(staged(files, **fields))
    working.run_waiting()
    return jobs.result_of(job)


def test_a_preview_stores_no_poem():
    (preview,) = staged({"tide.txt": TIDE}, poet="Anon").previews
    assert (preview["poems"], preview["lines"], preview["poets"]) == (1, 4, ["Anon"])
    assert not Poem.objects.filter(title="The Tide").exists()


def test_new_lines_are_found_without_a_new_index_and_get_a_suggestion():
    versions = IndexVersion.objects.count()
    imported({"tide.txt": TIDE})
    line, snapshot = Line.objects.get(text="A gull goes by."), take_snapshot()
    (vector,) = snapshot.index.line_space("ear").embed([line.sound])
    assert nearest_lines(snapshot, "ear", vector, 1, Scope())[0].sound == line.sound
    assert IndexVersion.objects.count() == versions
    assert (line.stanza.scheme, line.stanza.suggested) == ([], list("abab"))
    assert not UploadPart.objects.exists()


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


def test_a_file_that_is_damaged_past_its_preview_leaves_nothing(monkeypatch):
    monkeypatch.setattr(uploading, "PREVIEW_LINES", 1)
    monkeypatch.setattr("corpus.poems.importing.BATCH_SIZE", 1)
    lines = "".join(f'{{"s": "a line", "gid": "{book}"}}\n' for book in range(1, 6))
    cut, whole = imported({"cut.ndjson": lines + '{"s": "a li', "tide.txt": TIDE})
    assert "Line 6 is damaged" in cut["refusal"] and whole["lines"] == 4
    assert [poem.title for poem in Collection.objects.get(name="mine").poems.all()] == ["The Tide"]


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
    assert uploading.begin(upload) == uploading.begin(upload)


def test_an_old_preview_is_forgotten():
    staged({"tide.txt": TIDE}, created=timezone.now() - timedelta(days=2))
    fresh = staged({"tide.txt": TIDE})
    uploading.clear_away()
    assert list(Upload.objects.all()) == [fresh]


def test_a_folder_gives_only_files_that_may_hold_poems(tmp_path):
    (tmp_path / "more").mkdir()
    for name in ("a.txt", "more/b.ndjson.gz", "README.txt", "1415.authors", "._a.txt", "c.png"):
        (tmp_path / name).touch()
    assert [path.name for path in uploading.files_under(tmp_path)] == ["a.txt", "b.ndjson.gz"]
