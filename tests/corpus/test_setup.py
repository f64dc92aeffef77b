import pytest
from django.core.management import call_command

from corpus import jobs, setup
from corpus.models import Job, Line, Poem, Poet, Stanza
from corpus.pronouncing.stored_dictionary import store_dictionary, stored_dictionary
from phonetics.dictionary import read_dictionary
from phonetics.errors import InputError
from tests.needs import public_data

pytestmark = pytest.mark.usefixtures("db")


def test_the_models_need_no_further_migration():
    call_command("makemigrations", check=True, dry_run=True)


def test_every_reading_of_every_word_is_stored(dictionary):
    assert stored_dictionary() == dictionary


def test_the_papers_dictionary_can_replace_ours():
    store_dictionary(read_dictionary(public_data("cmudict-0.7b-with-vitz-nonce")))
    stored = stored_dictionary()
    assert sum(map(len, stored.values())) == 133_861
    assert stored["plast"] == [("P", "L", "AE1", "S", "T")]


def test_a_later_start_loads_nothing():
    setup.update_database()
    setup.begin_first_load()
    assert not jobs.unfinished()


def test_the_samples_stand_in_when_the_corpus_cannot_be_had(monkeypatch, settings, client):
    def unavailable(cache):
        raise InputError("No network")

    monkeypatch.setattr(setup.chicago_corpus, "fetch", unavailable)
    settings.FIRST_POEMS = "chicago"
    assert setup.load_first_poems() == "No network"
    assert Stanza.objects.count() >= 60
    assert "./manage.py chicago" in client.get("/poets").text


@pytest.mark.slow
def test_the_whole_chicago_corpus_is_stored_once():
    public_data("chicago")
    assert setup.load_chicago() == 93_045
    assert setup.load_chicago() == 0
    poems = Poem.objects.filter(collection__name=setup.CHICAGO)
    assert Poet.objects.filter(poems__in=poems).distinct().count() == 32
    lines = Line.objects.filter(poem__in=poems)
    assert lines.count() == 93_045
    assert not lines.filter(sound_key=None, text__regex="[A-Za-z]").exists()
    assert Job.objects.filter(version__status="building").exists()
    assert not setup.lacks_chicago()
