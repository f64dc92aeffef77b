import pytest

from phonetics.likeness.weights import fitted


@pytest.fixture(scope="session")
def costs():
    return fitted().costs
