import pytest

from tests.users import make_user


@pytest.fixture
def ann(db):
    return make_user("ann", curates=True)


@pytest.fixture
def ben(db):
    return make_user("ben", curates=True)
