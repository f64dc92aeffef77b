import os
import shutil

import pytest
from django.conf import settings as django_settings
from django.db import connection
from hypothesis import HealthCheck, settings

from phonetics.dictionary import packaged_dictionary
from phonetics.pronouncer import Pronouncer
from tests.sites import Site, eventually
from tests.stanzas import stanzas_of, store
from tests.users import make_user

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=100,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def dictionary():
    return packaged_dictionary()


@pytest.fixture(scope="session")
def pronouncer(dictionary):
    return Pronouncer(dictionary)


def pytest_unconfigure():
    if not os.environ.get("SOUNDALIKE_TEST_HOME"):
        shutil.rmtree(django_settings.HOME.path, ignore_errors=True)


@pytest.fixture(scope="session")
def running_site():
    """One `soundalike up` for all tests, with the whole dictionary and the sample verses."""
    site = Site(django_settings.HOME.path, django_settings.PORT).start()
    try:
        site.wait_until_ready()
        eventually(
            lambda: not site.sql("SELECT FROM corpus_job WHERE status IN ('queued', 'running')")
        )
        site.copy_database("soundalike", "pristine")
        yield site
    finally:
        site.stop()


@pytest.fixture(scope="session")
def django_db_setup(running_site):
    """Tests that take `db` see the running site's data, in a transaction that is rolled back."""


@pytest.fixture
def site(running_site, django_db_blocker):
    """The running site, for its worker, web server or commands. The ORM works, and commits; the
    database is put back afterwards. Not to be used together with `db`."""
    transactions = "SELECT pg_snapshot_xmax(pg_current_snapshot())::text"
    before = running_site.sql(transactions)
    with django_db_blocker.unblock():
        connection.close()  # it may date from before the database was last put back
        try:
            yield running_site
        finally:
            connection.close()
            if running_site.sql(transactions) != before:
                running_site.copy_database("pristine", "soundalike")


@pytest.fixture
def curator():
    """Like `admin` and `reader`, it goes after `db` or `site` among a test's arguments."""
    return make_user("curator", curates=True)


@pytest.fixture
def admin():
    return make_user("chief", is_staff=True, is_superuser=True)


@pytest.fixture
def reader():
    return make_user("reader")


@pytest.fixture
def poem(db):
    return store()


@pytest.fixture
def stanzas(poem):
    return stanzas_of(poem)
