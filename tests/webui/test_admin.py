import re

import pytest

from corpus import working
from corpus.index import building
from corpus.models import IndexVersion
from corpus.status import status
from tests.corpus.index.test_index import quick_builds  # noqa: F401
from tests.users import make_user

pytestmark = pytest.mark.usefixtures("db")

INDEX = "/admin/corpus/indexversion/"


def button(page, label):
    return re.search(f'formaction="([^"]+)" value="{label}', page.text)[1]


def test_an_admin_starts_watches_and_cancels_a_build(client, admin):
    client.force_login(admin)
    page = client.post(f"{INDEX}start/", follow=True)
    assert "Step 1 of 4. Fitting the spaces: 0 of 2 done" in page.text
    assert page["Refresh"] == "2"
    assert "An admin cancelled it." in client.post(button(page, "Cancel"), follow=True).text
    assert not IndexVersion.objects.filter(status="building")


def test_a_stale_cancel_leaves_a_later_build_alone(client, admin):
    client.force_login(admin)
    cancel = button(client.post(f"{INDEX}start/", follow=True), "Cancel")
    client.post(cancel)
    later = building.start_build()
    assert "is not being built now" in client.post(cancel, follow=True).text
    assert IndexVersion.objects.get(status="building") == later


@pytest.mark.usefixtures("quick_builds")
def test_a_second_tab_does_not_undo_a_rollback(client, admin):
    client.force_login(admin)
    old = status().index
    assert "no earlier" in client.post(f"{INDEX}{old}/roll-back/", follow=True).text
    building.start_build()
    working.run_waiting()
    roll_back = button(client.get(INDEX), f"Roll back to version {old}")

    client.post(roll_back)
    client.post(roll_back)  # before a worker has got to the first
    working.run_waiting()
    page = client.post(roll_back, follow=True)
    working.run_waiting()

    assert f"Version {old} is not the previous one now" in page.text
    assert status().index == old


@pytest.mark.parametrize("button", ["start", "1/cancel", "1/roll-back"])
def test_only_an_admin_may_press_and_only_by_post(client, admin, curator, button):
    address = f"{INDEX}{button}/"
    assert "sign-in" in client.post(address).url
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
