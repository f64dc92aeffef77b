import gzip
import json
from pathlib import Path

import pytest
from django.contrib.auth.models import User

from corpus import backups
from corpus.dictionary import store_dictionary, stored_dictionary
from corpus.exporting import FORMATS, export
from corpus.models import Collection, Correction, Poem, Review, RhymePair
from corpus.snapshot import snapshot
from phonetics.errors import InputError
from tests.corpus.curating import curate
from tests.sites import Site

# One of the sample poems, with reviews. Add a file for each new version, and keep the old ones.
STORED = Path(__file__).parent / "backups" / "version-1.jsonl"


def exports():
    return ["".join(export(format)) for format in ("chicago", "tei", "jsonl", "pairs")]


@pytest.fixture
def stored(tmp_path):
    (path := tmp_path / "stored.gz").write_bytes(gzip.compress(STORED.read_bytes()))
    return path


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
    assert "zyzzle" in snapshot().pronouncer.corrections


@pytest.mark.slow
def test_a_sites_own_dictionary_comes_back(db, dictionary, tmp_path):
    store_dictionary(own := {**dictionary, "plast": [("P", "L", "AE1", "S", "T")]})
    backups.back_up(path := tmp_path / "backup")
    store_dictionary(dictionary)
    backups.restore(path, replace=True)
    assert stored_dictionary() == own


def test_a_backup_of_version_1_can_be_restored(db, stored):
    backups.restore(stored, replace=True)
    (poem,) = map(json.loads, export("jsonl"))
    assert (poem["title"], len(poem["stanzas"]), Review.objects.count()) == ("The Ferry", 5, 3)
    assert poem["stanzas"][0]["reviews"][0]["note"] == "Sûr"
    assert Collection.objects.create(name="new").pk > Poem.objects.get().collection_id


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
