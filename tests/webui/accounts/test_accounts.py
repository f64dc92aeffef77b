import io
import re

import pytest
from django.contrib.auth.models import User
from django.core.management import call_command
from django.test import Client

from phonetics.errors import InputError
from tests.users import make_user
from webui.accounts.membership import first_admin_invitation, sign_in_link

pytestmark = pytest.mark.usefixtures("db")

PASSWORD = "a-long-walk-through-verse"
NEW_PASSWORD = {"new_password1": PASSWORD, "new_password2": PASSWORD}
RIGHTS = {"is_active": "on", "is_staff": "on", "is_superuser": "on"}


@pytest.fixture(autouse=True)
def quick_hashes(settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]


@pytest.fixture
def chief(db, admin):
    """The browser of the only admin who has a password."""
    admin.set_password(PASSWORD)
    admin.save()
    return signed_in(admin)


def signed_in(user):
    client = Client()
    client.force_login(user, "django.contrib.auth.backends.ModelBackend")
    return client


def link_on(page):
    return re.search(r'<code id="link">(.*?)</code>', page.text)[1]


def names():
    return sorted(User.objects.values_list("username", flat=True))


def edit_in_djangos_admin(client, user, **fields):
    joined = {"date_joined_0": "2020-01-01", "date_joined_1": "00:00"}
    fields = {"username": user.username, **joined, **fields}
    return client.post(f"/admin/auth/user/{user.pk}/change/", fields)


def choose_password(client, link):
    form = client.get(link.split()[-1], follow=True)
    return client.post(form.request["PATH_INFO"], NEW_PASSWORD, follow=True)


def test_the_first_admin_has_no_password_and_a_link_that_works_once(client):
    assert not User.objects.get(username="admin").has_usable_password()
    invitation = first_admin_invitation()
    choose_password(client, invitation)
    assert client.get("/admin/").status_code == 200
    client.logout()
    assert "has been used" in client.get(invitation.split()[-1], follow=True).text
    assert first_admin_invitation() == ""


def test_an_invitation_makes_a_curator(client):
    call_command("invite", "guest", stdout=(printed := io.StringIO()))
    choose_password(client, printed.getvalue())
    guest = User.objects.get(username="guest")
    assert guest.check_password(PASSWORD)
    assert guest.has_perm("corpus.curate")
    assert not guest.is_staff
    with pytest.raises(InputError, match="valid username"):
        call_command("invite", "two words")


@pytest.mark.parametrize("door", ["/sign-in", "/admin/login/"])
def test_guessing_passwords_is_throttled(client, settings, door):
    User.objects.create_superuser("chief", password=PASSWORD)
    for _ in range(settings.AXES_FAILURE_LIMIT):
        client.post(door, {"username": "chief", "password": "wrong"})
    right = {"username": "chief", "password": PASSWORD}
    assert client.post(door, right).status_code == 429
    assert client.post(door, right, REMOTE_ADDR="127.0.0.2").status_code == 302


def test_an_admin_invites_a_curator_in_the_browser(chief, client):
    assert 'href="/accounts"' in chief.get("/poets").text
    for _ in range(2):  # a double click
        page = chief.post("/accounts", {"name": " guest "}, follow=True)
    assert "no-store" in page["Cache-Control"]
    assert "Your password is saved" in choose_password(client, link_on(page)).text
    assert names() == ["admin", "chief", "guest"]
    assert User.objects.get(username="guest").has_perm("corpus.curate")
    assert "Last signed in on" in chief.get("/accounts").text


def test_an_account_in_use_gets_a_new_link_only_from_the_list(chief, client):
    forgetful = make_user("forgetful", password="forgotten")
    refusal = chief.post("/accounts", {"name": "forgetful"})
    assert refusal.status_code == 400
    assert "“forgetful” has an account" in refusal.text
    choose_password(client, link_on(chief.get(f"/accounts/{forgetful.pk}/link")))
    forgetful.refresh_from_db()
    assert forgetful.check_password(PASSWORD)
    assert not forgetful.has_perm("corpus.curate")


@pytest.mark.parametrize("name", ["", "two words", "a" * 151, "nul\0"])
def test_a_bad_name_makes_no_account(chief, name):
    assert chief.post("/accounts", {"name": name}).status_code == 400
    assert names() == ["admin", "chief"]


def test_only_admins_manage_accounts(client, curator):
    own = f"/accounts/{curator.pk}"
    for browser, status in (client, 302), (signed_in(curator), 403):
        assert 'href="/accounts"' not in browser.get("/poets").text
        for address in "/accounts", f"{own}/link":
            assert browser.get(address).status_code == status
        for address in "/accounts", f"{own}/deactivate", f"{own}/reactivate":
            assert browser.post(address, {"name": "friend"}).status_code == status
    assert names() == ["admin", "curator"]
    assert User.objects.get(pk=curator.pk).is_active


def test_deactivating_shuts_a_curator_out_until_reactivated(chief, curator):
    theirs = signed_in(curator)
    for _ in range(2):
        page = chief.post(f"/accounts/{curator.pk}/deactivate", follow=True)
    assert "Reactivate curator" in page.text
    assert theirs.get("/import").url == "/sign-in?next=%2Fimport"
    assert chief.get(f"/accounts/{curator.pk}/link").url == "/accounts"
    with pytest.raises(InputError, match="deactivated"):
        call_command("invite", "curator")
    chief.post(f"/accounts/{curator.pk}/reactivate")
    assert theirs.get("/import").status_code == 200


def test_a_deactivated_accounts_link_says_so_and_takes_no_password(chief, curator, client):
    link = sign_in_link(curator)
    form = client.get(link, follow=True).request["PATH_INFO"]
    chief.post(f"/accounts/{curator.pk}/deactivate")
    for page in client.get(link, follow=True), client.post(form, NEW_PASSWORD):
        assert "This account is deactivated" in page.text
        assert 'type="password"' not in page.text
    assert not User.objects.get(pk=curator.pk).has_usable_password()


def test_the_last_admin_who_can_sign_in_cannot_be_locked_out(chief, admin):
    own = f"/admin/auth/user/{admin.pk}"
    refusals = [
        chief.post(f"/accounts/{admin.pk}/deactivate", follow=True),
        chief.post(f"{own}/password/", {"usable_password": "false", "unset-password": "1"}),
        *(edit_in_djangos_admin(chief, admin, **RIGHTS | {right: ""}) for right in RIGHTS),
    ]
    for refusal in refusals:
        assert "No admin but “chief” can sign in" in refusal.text
    assert chief.post(f"{own}/delete/", {"post": "yes"}).status_code == 403
    everyone = {"action": "delete_selected", "_selected_action": [admin.pk], "post": "yes"}
    assert chief.post("/admin/auth/user/", everyone).status_code == 403
    assert chief.get("/admin/").status_code == 200

    User.objects.create_superuser("heir", password=PASSWORD)
    chief.post(f"/accounts/{admin.pk}/deactivate")
    assert not User.objects.get(pk=admin.pk).is_active


@pytest.mark.parametrize("twin", ["Émile", "éMILE", "Ｅ\u0301mile"])
def test_no_door_makes_a_twin(chief, reader, twin):
    make_user("émile")
    with pytest.raises(InputError, match="already an account “émile”"):
        call_command("invite", twin)
    assert "already an account “émile”" in chief.post("/accounts", {"name": twin}).text
    renaming = edit_in_djangos_admin(chief, reader, username=twin)
    assert "already an account “émile”" in renaming.text
    adding = chief.post("/admin/auth/user/add/", {"username": twin, "usable_password": "false"})
    assert "already exists" in adding.text
    assert names() == ["admin", "chief", "reader", "émile"]


def test_twins_from_an_older_site_both_work(chief):
    for twin in make_user("ann"), make_user("Ann"):
        call_command("invite", twin.username, stdout=(printed := io.StringIO()))
        assert choose_password(Client(), printed.getvalue()).context["user"] == twin
        assert edit_in_djangos_admin(chief, twin, first_name="Ann").status_code == 302


def test_a_password_change_is_confirmed(chief):
    page = chief.post("/password", {"old_password": PASSWORD, **NEW_PASSWORD}, follow=True)
    assert "Your password is changed." in page.text
