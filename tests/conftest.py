import pytest
from hypothesis import HealthCheck, settings

from phonetics.dictionary import packaged_dictionary
from phonetics.pronouncer import Pronouncer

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
