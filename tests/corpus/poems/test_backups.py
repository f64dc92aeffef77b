import gzip
import json
import shlex
from pathlib import Path

import pytest
from django.contrib.auth.models import User
from django.db import connection
from psycopg.errors import LockNotAvailable

from corpus import jobs
from corpus.models import (
    Collection,
    Correction,
    FittedDetector,
    Line,
    Poem,
    Review,
    RhymePair,
    Upload,
)
from corpus.poems import backup_files, backups
from corpus.poems.exporting import FORMATS, export
from corpus.pronouncing.stored_dictionary import store_dictionary, stored_dictionary
from corpus.snapshot import take_snapshot
from phonetics.errors import InputError
from tests.corpus.curating import curate
from tests.corpus.poems.test_uploading import TIDE, imported
from tests.sites import Site
from webui.launcher.home import Home

# One of the sample poems, with reviews. Add a file for each new version, and keep the old ones.
STORED = Path(__file__).parent / "backups" / "version-1.jsonl"


def exports():
    return ["".join(export(format)) for format in ("chicago", "tei", "jsonl", "pairs")]


@pytest.fixture
def stored(tmp_path):
    (path := tmp_path / "stored.gz").write_bytes(gzip.compress(STORED.read_bytes()))
    return path


@pytest.fixture
def replaced(settings, tmp_path):
    """Where replaced sites are saved, in a home of the test's own."""
    settings.HOME = Home(tmp_path / "a home")
    return settings.HOME.path / "replaced"


def keep_records(path, chosen):
    records = gzip.decompress(path.read_bytes()).splitlines(keepends=True)
    path.write_bytes(gzip.compress(b"".join(records[chosen])))


def test_indents_come_back(db, tmp_path, replaced):
    Line.objects.filter(position=1).update(indent=4)
    indents = Line.objects.order_by("pk").values_list("text", "indent")
    before = list(indents.all())
    backups.back_up(path := tmp_path / "backup")
    backups.restore(path, replace=True)
    assert list(indents.all()) == before and {indent for _, indent in before} == {0, 4}


def test_all_comes_back(db, curator, tmp_path):
    curator.set_password("a long password")
    curator.save()
    curate(curator)
    before, pairs = exports(), RhymePair.objects.count()
    backups.back_up(path := tmp_path / "backup")
    assert path.stat().st_mode & 0o077 == 0
    Collection.objects.all().delete()
    Correction.objects.all().delete()
    User.objects.create_user("newcomer")

    backups.restore(path, replace=True)

    assert (exports(), RhymePair.objects.count()) == (before, pairs)
    restored = User.objects.get(username="curator")
    assert restored.check_password("a long password") and restored.has_perm("corpus.curate")
    assert not User.objects.filter(username="newcomer").exists()
    assert "zyzzle" in take_snapshot().pronouncer.corrections


@pytest.mark.slow
def test_a_sites_own_dictionary_comes_back(db, dictionary, tmp_path):
    store_dictionary(own := {**dictionary, "plast": [("P", "L", "AE1", "S", "T")]})
    backups.back_up(path := tmp_path / "backup")
    store_dictionary(dictionary)
    backups.restore(path, replace=True)
    assert stored_dictionary() == own


@pytest.mark.parametrize("version", range(1, backup_files.VERSION + 1))
def test_a_backup_of_each_version_can_be_restored(db, stored, version):
    stored.write_bytes(gzip.compress(STORED.with_stem(f"version-{version}").read_bytes()))
    backups.restore(stored, replace=True)
    (poem,) = map(json.loads, export("jsonl"))
    assert (poem["title"], len(poem["stanzas"]), Review.objects.count()) == ("The Ferry", 5, 3)
    assert poem["stanzas"][0]["reviews"][0]["note"] == "Sûr"
    assert Collection.objects.create(name="new").pk > Poem.objects.get().collection_id


def test_a_site_that_has_never_held_anything_is_not_saved_over_a_backup(db, stored):
    Collection.objects.all().delete()
    User.objects.get_or_create(username="admin", defaults={"password": "!none yet"})
    good = stored.read_bytes()
    with pytest.raises(InputError, match="no poems, corrections or accounts"):
        backups.back_up(stored)
    assert stored.read_bytes() == good


def test_a_site_with_only_an_account_is_saved(db, tmp_path):
    Collection.objects.all().delete()
    User.objects.create_user("ann", password="a long password")
    backups.back_up(path := tmp_path / "backup")
    assert b'"username": "ann"' in gzip.decompress(path.read_bytes())


def test_an_unmigrated_database_is_not_saved(db, tmp_path):
    connection.cursor().execute("SET LOCAL search_path = nowhere")
    with pytest.raises(InputError, match="holds no site"):
        backups.back_up(tmp_path / "backup")
    assert not list(tmp_path.iterdir())


def test_a_mistyped_home_leaves_a_good_backup_alone(stored, tmp_path):
    good = stored.read_bytes()
    done = Site(tmp_path / "mistyped").run("backup", stored, check=False)
    assert (done.returncode, stored.read_bytes()) == (1, good)
    assert "SOUNDALIKE_HOME" in done.stderr


@pytest.mark.parametrize(
    ("records", "cause"),
    [
        (slice(1), "no poems, corrections or accounts"),
        (slice(5), "cut short before its poems"),
        (slice(-1), "its poems have 20 lines, but it holds 0"),
    ],
)
def test_a_version_1_backup_that_is_cut_short_changes_nothing(db, stored, records, cause):
    before = exports()
    keep_records(stored, records)
    with pytest.raises(InputError, match=cause):
        backups.restore(stored, replace=True)
    assert exports() == before


def test_a_backup_without_its_last_lines_changes_nothing(db, tmp_path, replaced, monkeypatch):
    monkeypatch.setattr(backups, "BATCH_SIZE", 100)
    before = exports()
    backups.back_up(path := tmp_path / "backup")
    keep_records(path, slice(-2))
    with pytest.raises(InputError, match="nothing was changed: it is cut short"):
        backups.restore(path, replace=True)
    assert (exports(), list(replaced.iterdir())) == (before, [])


def test_replacing_says_what_goes_and_how_to_bring_it_back(db, curator, stored, replaced):
    curate(curator)
    before, poems, said = exports(), Poem.objects.count(), []

    backups.restore(stored, replace=True, show=said.append)

    assert f"About to delete what this site holds (poems: {poems}, reviews: 4, " in said[0]
    (copy,) = replaced.iterdir()
    typed = [f"SOUNDALIKE_HOME={replaced.parent}", "./manage.py", "restore", "--replace", str(copy)]
    assert shlex.split(said[1].splitlines()[1]) == typed
    assert copy.stat().st_mode & 0o077 == replaced.stat().st_mode & 0o077 == 0
    backups.restore(copy, replace=True)
    assert exports() == before


def test_no_change_slips_in_between_the_saving_and_the_deleting(site, stored):
    seen = []

    def meanwhile(said):
        if "To bring it back" in said:
            with pytest.raises(LockNotAvailable):
                site.sql("SET lock_timeout = 100; UPDATE corpus_stanza SET status = 'approved'")
            seen.append(site.get("/api/lines", q="the moon").status_code)

    backups.restore(stored, replace=True, show=meanwhile)
    assert seen == [200]


def test_only_the_latest_replaced_sites_are_kept(db, stored, replaced):
    replaced.mkdir(parents=True)
    older = [replaced / f"2001-01-0{day}.backup" for day in range(1, 7)]
    for path in older:
        path.touch()
    backups.restore(stored, replace=True)
    *kept, newest = sorted(replaced.iterdir())
    assert kept == older[2:] and newest.stat().st_size > 1000


def test_a_site_that_cannot_be_saved_is_not_replaced(db, stored, replaced):
    replaced.parent.mkdir()
    replaced.write_text("in the way")
    poems = Poem.objects.count()
    with pytest.raises(InputError, match="Cannot save this site"):
        backups.restore(stored, replace=True)
    assert Poem.objects.count() == poems


def test_the_replaced_sites_imports_are_forgotten(db, stored):
    imported({"tide.txt": TIDE})
    backups.restore(stored, replace=True)
    assert not Upload.objects.exists()


def test_a_restored_stale_detector_is_fitted_again(db, tmp_path):
    FittedDetector.objects.create(weights=b"of other features", format=0, stanzas=1)
    backups.back_up(path := tmp_path / "backup")
    backups.restore(path, replace=True)
    assert [job.function for job in jobs.unfinished()] == ["renew_detector", "renew_stanzas"]


def test_nothing_is_overwritten_unasked(db, stored):
    with pytest.raises(InputError, match=r"not empty \(poems: \d+.*--replace"):
        backups.restore(stored)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda packed: packed[:-20], "damaged"),
        (lambda packed: b"some poems", "no backup"),
        (lambda packed: gzip.compress(b'{"s": "a line"}'), "no backup"),
        (lambda packed: gzip.compress(b'{"soundalike backup": 99}'), "newer"),
    ],
)
def test_a_bad_file_changes_nothing(db, stored, spoil, cause):
    poems = Poem.objects.count()
    stored.write_bytes(spoil(stored.read_bytes()))
    with pytest.raises(InputError, match=cause):
        backups.restore(stored, replace=True)
    assert Poem.objects.count() == poems


@pytest.mark.slow
def test_an_empty_home_gives_the_same_exports_byte_for_byte(site, curator, tmp_path):
    curate(curator)
    site.run("reindex")
    site.run("backup", tmp_path / "backup")
    empty = Site(tmp_path / "home")
    empty.run("restore", tmp_path / "backup")
    for format in FORMATS:
        here, there = (home.run("export", "--format", format).stdout for home in (site, empty))
        is_same = here == there  # pytest would take minutes to show how they differ
        assert is_same and len(here) > 1000, format
