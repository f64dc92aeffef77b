"""Pages that were opened before their reader signed out, or signed in again."""

from urllib.parse import urlencode

import lxml.html
import pytest
from django.test import Client

from corpus.models import Review
from tests.stanzas import RIGHT, latest
from tests.users import make_user

pytestmark = pytest.mark.usefixtures("db")

PASSWORD = "a-long-walk-through-verse"
HERE = "http://testserver"
STALE = {"csrfmiddlewaretoken": "x" * 64}


@pytest.fixture
def sign_in(db, settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
    make_user("ann", password=PASSWORD, is_staff=True, is_superuser=True)
    return {"username": "ann", "password": PASSWORD}


@pytest.fixture
def strict(curator):
    client = Client(enforce_csrf_checks=True, headers={"Origin": HERE})
    client.force_login(curator, "django.contrib.auth.backends.ModelBackend")
    return client


def post(client, address, fields, **headers):
    """As a browser sends a form that has no files."""
    kind = "application/x-www-form-urlencoded"
    return client.post(address, urlencode(fields), content_type=kind, headers=headers)


def forms_on(page):
    return [form.form_values() for form in lxml.html.fromstring(page.text).xpath("//main//form")]


@pytest.mark.parametrize(
    "action", ["/desk/reviews/1/revert", "/admin/corpus/indexversion/start/", "/password"]
)
def test_signing_in_after_a_form_leads_back_to_its_page(client, sign_in, action):
    door = client.post(action, headers={"Referer": f"{HERE}/poets?page=1"}).url
    assert "nothing was done" in client.get(door).text
    page = client.post(door, sign_in, follow=True)
    assert (page.status_code, page.redirect_chain) == (200, [("/poets?page=1", 302)])
    assert "You were signed out, so nothing was done." in page.text


@pytest.mark.parametrize("referer", ["", "http://other.test/a", f"{HERE}//other.test", "http://["])
def test_a_form_from_nowhere_leads_home(client, referer):
    door = client.post("/desk/reviews/1/revert", headers={"Referer": referer}).url
    assert door == "/sign-in?next=%2F&after=form"


@pytest.mark.parametrize("method", ["get", "post"])
def test_a_live_page_is_never_sent_the_sign_in_page(client, method):
    answer = getattr(client, method)("/desk/words/correct", headers={"HX-Request": "true"})
    assert (answer.status_code, answer.text) == (403, "You were signed out, so nothing was done.")
    assert answer["Sign-In"] == "/sign-in?after=tab"


def test_a_stale_form_can_be_sent_again_with_all_that_was_typed(strict, stanzas):
    address = f"/desk/stanzas/{stanzas[RIGHT].pk}"
    typed = {"choice": "a a b b", "seen": latest(), "note": 'A "fine" <pair>'}
    page = post(strict, address, typed | STALE)
    assert page.status_code == 403
    assert not Review.objects.exists()
    [fields] = forms_on(page)
    assert post(strict, address, dict(fields)).status_code == 302
    assert Review.objects.get().note == 'A "fine" <pair>'


def test_a_form_that_is_sent_again_still_knows_its_page(strict):
    strict.logout()
    address = "/desk/reviews/1/revert"
    [fields] = forms_on(post(strict, address, STALE, Referer=f"{HERE}/desk/history"))
    door = post(strict, address, dict(fields), Referer=HERE + address).url
    assert door == "/sign-in?next=%2Fdesk%2Fhistory&after=form"


def test_passwords_and_other_sites_forms_are_not_offered_again(strict, sign_in):
    foreign = post(strict, "/desk/reviews/1/revert", STALE, Origin="http://other.test")
    secret = post(strict, "/sign-in", sign_in | STALE)
    for page in foreign, secret:
        assert (page.status_code, forms_on(page)) == (403, [])
        assert "Open the page again" in page.text
    assert PASSWORD not in secret.text


def test_an_address_that_needs_a_post_says_so_on_a_page(client):
    page = client.get("/sign-out")
    assert (page.status_code, page["Allow"]) == (405, "POST, OPTIONS")
    assert "takes no GET request" in page.text
