import pytest

from corpus.models import IndexVersion
from tests.users import make_user

pytestmark = pytest.mark.usefixtures("db")

INDEX = "/admin/corpus/indexversion/"


def test_an_admin_starts_watches_and_cancels_a_build(client, admin):
    client.force_login(admin)
    page = client.post(f"{INDEX}start/", follow=True)
    assert "Step 1 of 4. Fitting the spaces: 0 of 2 done" in page.text
    assert page["Refresh"] == "2"
    assert "An admin cancelled it." in client.post(f"{INDEX}cancel/", follow=True).text
    assert not IndexVersion.objects.filter(status="building")


@pytest.mark.parametrize(
    ("button", "reason"), [("cancel", "Nothing is"), ("roll-back", "no earlier")]
)
def test_a_stale_button_gets_a_reason(client, admin, button, reason):
    client.force_login(admin)
    assert reason in client.post(f"{INDEX}{button}/", follow=True).text


@pytest.mark.parametrize("button", ["start", "cancel", "roll-back"])
def test_only_an_admin_may_press_and_only_by_post(client, admin, curator, button):
    address = f"{INDEX}{button}/"
    assert "login" in client.post(address).url
    client.force_login(curator)
    assert "login" in client.post(address).url
    client.force_login(make_user("clerk", is_staff=True))
    assert client.post(address).status_code == 403
    client.force_login(admin)
    assert client.get(address).status_code == 405
    assert IndexVersion.objects.count() == 1


@pytest.mark.parametrize("page", ["", "corpus/job/", "auth/user/", "auth/user/add/", "auth/group/"])
def test_the_admins_pages_open(client, admin, page):
    client.force_login(admin)
    assert client.get(f"/admin/{page}").status_code == 200
