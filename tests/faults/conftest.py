"""Each fault strikes a real site of its own, with a small dictionary so that builds are quick."""

from contextlib import ExitStack, contextmanager

import pytest

from tests.sites import Site
from tests.small import small_dictionary


@pytest.fixture(scope="package")
def dictionary_file(tmp_path_factory, dictionary):
    entries = small_dictionary(dictionary).items()
    path = tmp_path_factory.mktemp("dictionary") / "small.txt"
    path.write_text("".join(f"{word}  {' '.join(readings[0])}\n" for word, readings in entries))
    return path


@contextmanager
def small_site(home, dictionary_file, **environment):
    """It has its dictionary and nothing else, and is not running."""
    site = Site(home, **environment)
    site.run("dictionary", dictionary_file)
    try:
        yield site
    finally:
        site.stop()
        for process in site.processes():
            process.kill()


@pytest.fixture
def new_site(dictionary_file):
    with ExitStack() as sites:
        yield lambda home, **environment: sites.enter_context(
            small_site(home, dictionary_file, **environment)
        )


@pytest.fixture(scope="module")
def victim(tmp_path_factory, dictionary_file):
    with small_site(tmp_path_factory.mktemp("home"), dictionary_file) as site:
        yield site.start().wait_until_ready()
