import pytest

from tests.stanzas import stanzas_of, store
from tests.users import make_user


@pytest.fixture
def poem(db):
    return store()


@pytest.fixture
def stanzas(poem):
    return stanzas_of(poem)


@pytest.fixture
def ann(db):
    return make_user("ann", curates=True)


@pytest.fixture
def ben(db):
    return make_user("ben", curates=True)
