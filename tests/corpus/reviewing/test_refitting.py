import pytest

from corpus import jobs, setup, working
from corpus.formats import poems as given
from corpus.models import FittedDetector, Poet, Stanza
from corpus.research.evaluation import schemes as evaluation
from corpus.reviewing import refitting
from corpus.reviewing.site_detector import current_model
from corpus.reviewing.suggesting import refresh_later
from phonetics.errors import InputError
from phonetics.schemes.model import DETECTOR_FORMAT, SchemeModel, shipped_model
from tests.small import store_verse


def verse(scheme="abab"):
    store_verse("a quiet night", "a rainy day", "a kitchen light", "a longer way", scheme=scheme)
    return Stanza.objects.latest("pk")


def annotation_count():
    return sum(map(len, refitting.annotations()))


def store_deaf_detector(format=DETECTOR_FORMAT):
    """One that hears no rhyme at all."""
    shipped = shipped_model()
    output = shipped.wary[-1] * 0
    output[-1] = -9
    network = (*shipped.wary[:-1], output)
    deaf = SchemeModel(shipped.slots, network, network)
    FittedDetector.objects.create(weights=deaf.to_bytes(), format=format, stanzas=1)


def test_annotations_are_the_current_undisputed_schemes(db):
    before, stanza = annotation_count(), verse("aabb")
    row = Stanza.objects.filter(pk=stanza.pk)
    row.update(scheme=list("xyxy"))
    assert tuple("xyxy") in [scheme for poem in refitting.annotations() for _, scheme in poem]
    for change in (
        {"scheme": []},
        {"scheme": ["a"]},
        {"scheme": list("abab"), "status": "disputed"},
    ):
        row.update(**change)
        assert annotation_count() == before


@pytest.mark.parametrize("name", ["Mary Shelley", "SWIFT, Taylor", "Hannah More"])
def test_a_refit_learns_from_every_poet(db, name):
    before, poem = annotation_count(), verse().poem
    poem.poet = Poet.objects.create(name=name)
    poem.save()
    assert annotation_count() == before + 1


def test_the_evaluation_never_hears_by_a_sites_own_detector(db, pronouncer):
    store_deaf_detector()
    poem = given.Poem("Swift", "", (given.Stanza(("a quiet night", "a kitchen light")),))
    [(_, heard)] = evaluation._hear([poem], pronouncer)
    assert heard.scheme == ("a", "a")


def test_a_stale_detector_is_never_loaded_and_is_fitted_again_once(db, monkeypatch):
    monkeypatch.setattr(refitting, "FEWEST_STANZAS", 50)
    FittedDetector.objects.create(weights=b"unreadable", format=DETECTOR_FORMAT - 1, stanzas=1)
    assert current_model() is shipped_model()

    setup.update_database()
    setup.update_database()
    assert [job.function for job in jobs.unfinished()] == ["renew_detector"]
    working.run_waiting()

    fitted = FittedDetector.objects.get()
    assert (fitted.format, fitted.stanzas) == (DETECTOR_FORMAT, annotation_count())
    assert current_model() is not shipped_model()


def test_a_stale_detector_with_too_few_annotations_gives_way_to_the_shipped_one(db):
    store_deaf_detector(format=DETECTOR_FORMAT + 1)
    stanza = verse()
    Stanza.objects.update(suggested=[])
    setup.update_database()
    working.run_waiting()
    stanza.refresh_from_db()
    assert (FittedDetector.objects.count(), stanza.suggested) == (0, list("abab"))


def test_too_few_annotations_leave_the_detector_as_it_is(db):
    with pytest.raises(InputError, match="needs 1,000 annotated stanzas"):
        refitting.refit_detector()
    assert current_model() is shipped_model()


def test_a_refit_is_stored_and_redoes_the_suggestions(db, monkeypatch):
    monkeypatch.setattr(refitting, "FEWEST_STANZAS", 50)
    stanza = verse()
    Stanza.objects.update(suggested=[])

    outcome = refitting.refit_detector()
    working.run_waiting()

    assert outcome["stanzas"] == FittedDetector.objects.get().stanzas == annotation_count()
    assert current_model() is not shipped_model()
    stanza.refresh_from_db()
    assert (stanza.suggested, stanza.reasons) == (list("abab"), {})
    assert not Stanza.objects.filter(suggested=[]).exists()


def test_a_running_worker_follows_the_stored_detector(site):
    stanza = Stanza.objects.filter(suggested=list("abab")).first()
    store_deaf_detector()
    for job in refresh_later(Stanza.objects.filter(pk=stanza.pk)):
        jobs.result_of(job)
    stanza.refresh_from_db()
    assert (stanza.suggested, stanza.scheme) == (list("abcd"), stanza.imported_scheme)

    assert "The shipped detector is in use." in site.run("refit", "--reset").stdout
    stanza.refresh_from_db()
    assert stanza.suggested == list("abab")
