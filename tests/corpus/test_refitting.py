import pytest

from corpus import jobs, refitting
from corpus.detector import current_model
from corpus.models import FittedDetector, Poet, Stanza
from corpus.suggesting import refresh_later, refresh_suggestions, suggest
from phonetics.errors import InputError
from phonetics.schemes.model import SchemeModel, shipped_model
from tests.small import store_verse


def verse(scheme="abab"):
    store_verse("a quiet night", "a rainy day", "a kitchen light", "a longer way", scheme=scheme)
    return Stanza.objects.latest("pk")


def annotation_count():
    return sum(map(len, refitting.annotations()))


def store_deaf_detector():
    """One that hears no rhyme at all."""
    shipped = shipped_model()
    output = shipped.wary[-1] * 0
    output[-1] = -9
    network = (*shipped.wary[:-1], output)
    deaf = SchemeModel(shipped.slots, network, network)
    FittedDetector.objects.create(weights=deaf.to_bytes(), stanzas=1)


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


@pytest.mark.parametrize(
    ("name", "is_learned"),
    [("Percy Bysshe Shelley", False), ("KIPLING, Rudyard", False), ("Thomas Moore", True)],
)
def test_the_test_poets_are_never_learned_from(db, name, is_learned):
    before, poem = annotation_count(), verse().poem
    poem.poet = Poet.objects.create(name=name)
    poem.save()
    assert annotation_count() == before + is_learned


def test_too_few_annotations_leave_the_detector_as_it_is(db):
    with pytest.raises(InputError, match="needs 1,000 annotated stanzas"):
        refitting.refit_detector()
    assert current_model() is shipped_model()


def test_a_refit_is_stored_and_redoes_the_suggestions(db, monkeypatch):
    monkeypatch.setattr(refitting, "FEWEST_STANZAS", 50)
    stanza = verse()
    Stanza.objects.update(suggested=[])

    outcome = refitting.refit_detector()
    jobs.run_waiting()

    assert outcome["stanzas"] == FittedDetector.objects.get().stanzas == annotation_count()
    assert current_model() is not shipped_model()
    stanza.refresh_from_db()
    assert (stanza.suggested, stanza.reasons) == (list("abab"), {})
    assert not Stanza.objects.filter(suggested=[]).exists()


def test_a_refresh_keeps_what_a_curator_saved_meanwhile(db, monkeypatch):
    stanza = verse("aabb")
    row = Stanza.objects.filter(pk=stanza.pk)
    row.update(suggested=[])

    def suggest_slowly(poems):
        suggest(poems)
        row.update(scheme=list("abab"), suspicion=0, reasons={})

    monkeypatch.setattr("corpus.suggesting.suggest", suggest_slowly)
    refresh_suggestions([stanza.poem_id])
    assert row.values_list("scheme", "suspicion").get() == (list("abab"), 0)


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
