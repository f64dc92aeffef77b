import pytest
from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from corpus import jobs, working
from corpus.models import Collection, Line, Poet, Review, Stanza, Upload
from corpus.poems import receiving
from corpus.status import status
from tests.corpus.curating import approve_first_stanza, curate
from tests.corpus.poems.test_uploading import TIDE
from webui.downloads import download

pytestmark = pytest.mark.django_db


def signed_in(user, **options):
    (client := Client(**options)).force_login(user, settings.AUTHENTICATION_BACKENDS[-1])
    return client


@pytest.fixture
def browser(curator):
    return signed_in(curator)


@pytest.fixture
def samples():
    return f"/collections/{Collection.objects.get().pk}"


def test_visitors_may_look_but_only_curators_may_do_more(client, reader, samples):
    assert "Sample verses" in client.get("/collections").text
    assert "The Ferry" in client.get(samples).text
    for address in ("/import", "/imports/1", "/export", f"{samples}/remove", "/removals/1"):
        assert "sign-in" in client.post(address).url
        assert signed_in(reader).post(address).status_code == 403


def test_wrong_methods_and_forged_forms(browser, curator):
    assert browser.post("/export").status_code == browser.put("/import").status_code == 405
    strict = signed_in(curator, enforce_csrf_checks=True)
    assert strict.post("/import", {"text": TIDE}).status_code == 403


def test_paste_preview_and_report(browser):
    address = browser.post("/import", {"text": TIDE.replace("water", "<b>")}).url
    assert "The &lt;b&gt; creeps" in browser.get(address).text
    assert "Waiting for a worker" in browser.post(address, follow=True).text
    working.run_waiting()
    report = browser.get(address).text
    assert "1 poem, 4 lines" in report and "Open Pasted poems" in report
    assert "hx-get" not in report


def test_the_form_and_the_preview_say_that_importing_publishes(browser):
    assert "Importing publishes" in browser.get("/import").text
    assert "Importing publishes" in browser.post("/import", {"text": TIDE}, follow=True).text


def test_an_import_that_is_given_up_is_said_so_to_the_importer_and_the_admin(browser, admin):
    address = browser.post("/import", {"text": TIDE}).url
    browser.post(address)
    jobs.unfinished().update(status="running", attempts=working.MAX_ATTEMPTS)
    working.run_waiting()
    for page in browser.get(address), browser.get("/collections"), signed_in(admin).get("/admin/"):
        assert "Its worker or the database stopped 3 times" in page.text


def test_a_removed_collections_import_is_no_longer_listed(browser):
    address = browser.post("/import", {"text": TIDE}).url
    browser.post(address)
    working.run_waiting()
    assert f'href="{address}"' in browser.get("/collections").text
    pasted = Collection.objects.get(name="Pasted poems")
    browser.post(f"/collections/{pasted.pk}/remove", {"reviews": 0})
    working.run_waiting()
    assert "Pasted poems" not in browser.get("/collections").text
    assert browser.get(address).status_code == 404


def test_a_preview_can_be_discarded(browser):
    browser.post(browser.post("/import", {"text": TIDE}).url, {"discard": ""})
    assert not Upload.objects.exists()


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({}, "Choose a file"),
        ({"file": SimpleUploadedFile("scan.pdf", b"%PDF-1.7")}, "It is a PDF"),
        ({"file": SimpleUploadedFile("empty.txt", b"")}, "No verse"),
        ({"text": "my own words", "format": "tei"}, "my own words</textarea>"),
    ],
)
def test_a_refusal_stays_on_the_form(browser, fields, reason):
    response = browser.post("/import", fields)
    assert response.status_code == 400 and reason in response.text
    assert not Upload.objects.exists()


def test_a_large_upload_is_refused(browser, monkeypatch):
    monkeypatch.setattr(receiving, "LARGEST_UPLOAD", 100)
    assert browser.post("/import", {"text": TIDE}).status_code == 413


def test_export(browser):
    response = browser.get("/export", {"format": "pairs"})
    assert response["Content-Disposition"] == 'attachment; filename="soundalike-pairs.csv"'
    assert b"".join(response.streaming_content).startswith(b"\xef\xbb\xbffirst,second")
    assert browser.get("/export", {"format": "pdf"}).status_code == 400


def test_removal_asks_first_and_counts_the_reviews(browser, curator, samples):
    curate(curator)
    assert "4 reviews" in browser.get(f"{samples}/remove").text
    address = browser.post(f"{samples}/remove", {"reviews": 4}).url
    working.run_waiting()
    assert "is gone" in browser.get(address).text
    for rows in (Collection.objects, Poet.objects, Stanza.with_retired, Line.objects):
        assert not rows.exists()
    assert status().lines == 0


def test_removal_takes_no_review_that_it_did_not_name(browser, curator, samples):
    address = browser.post(f"{samples}/remove", {"reviews": 0}).url
    approve_first_stanza(curator)
    working.run_waiting()
    assert "gained reviews" in browser.get(address).text and Review.objects.exists()


def test_results_as_text_or_csv(rf):
    def saved(kind):
        return download(rf.get("/", {"download": kind}), 'a"\nb', ["line", "n"], [["=x", 1]])

    assert saved("") is None
    assert (saved("txt").text, saved("csv").text) == ("=x\n", "\ufeffline,n\r\n'=x,1\r\n")
    assert saved("txt")["Content-Disposition"] == 'attachment; filename="a-b.txt"'
