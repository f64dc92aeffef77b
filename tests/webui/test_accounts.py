import io

import pytest
from django.contrib.auth.models import User
from django.core.management import CommandError, call_command

from webui.access import first_admin_invitation

pytestmark = pytest.mark.usefixtures("db")

PASSWORD = "a-long-walk-through-verse"


def choose_password(client, link):
    form = client.get(link.split()[-1], follow=True)
    return client.post(
        form.request["PATH_INFO"], {"new_password1": PASSWORD, "new_password2": PASSWORD}
    )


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
    with pytest.raises(CommandError, match="valid username"):
        call_command("invite", "two words")


@pytest.mark.parametrize("door", ["/sign-in", "/admin/login/"])
def test_guessing_passwords_is_throttled(client, settings, door):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
    User.objects.create_superuser("chief", password=PASSWORD)
    for _ in range(settings.AXES_FAILURE_LIMIT):
        client.post(door, {"username": "chief", "password": "wrong"})
    right = {"username": "chief", "password": PASSWORD}
    assert client.post(door, right).status_code == 429
    assert client.post(door, right, REMOTE_ADDR="127.0.0.2").status_code == 302
