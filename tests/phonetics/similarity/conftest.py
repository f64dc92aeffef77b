import pytest

from phonetics.similarity.weights import fitted


@pytest.fixture(scope="session")
def costs():
    return fitted().costs
