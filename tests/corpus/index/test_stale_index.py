import pytest

from corpus import setup, working
from corpus.index import building, versions
from corpus.models import IndexVersion
from corpus.status import status
from phonetics.errors import InputError
from tests.corpus.index.test_index import quick_builds, statuses  # noqa: F401

pytestmark = pytest.mark.usefixtures("db", "quick_builds")


def upgrade(monkeypatch):
    monkeypatch.setattr(versions, "FORMAT", versions.FORMAT + 1)
    setup.update_database()


def test_a_stale_index_answers_until_it_is_rebuilt_and_is_never_gone_back_to(monkeypatch, client):
    previous = status().index
    active = building.start_build().pk
    working.run_waiting()

    upgrade(monkeypatch)
    setup.update_database()

    assert statuses() == ["retired", "active", "building"]
    assert client.get("/api/lines", {"q": "the moon"}).json()["results"]
    with pytest.raises(InputError, match="no earlier version"):
        versions.roll_back(previous)
    working.run_waiting()
    assert statuses() == ["retired", "retired", "active"]
    assert IndexVersion.objects.get(status="active").format == versions.FORMAT
    with pytest.raises(InputError, match="no earlier version"):
        versions.roll_back(active)


def test_a_build_that_an_upgrade_cut_short_begins_again(monkeypatch):
    building.start_build()
    upgrade(monkeypatch)
    assert statuses() == ["active", "cancelled", "building"]


def test_an_index_that_cannot_be_read_is_not_searched(monkeypatch, client):
    monkeypatch.setattr(versions, "OLDEST_READABLE_FORMAT", versions.FORMAT + 1)
    upgrade(monkeypatch)
    assert statuses() == ["retired", "building"]
    answer = client.get("/api/lines", {"q": "the moon"})
    assert answer.status_code == 503 and "Building the index" in answer.text
