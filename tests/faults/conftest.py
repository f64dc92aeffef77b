"""Each fault strikes a real site of its own, with a small dictionary so that builds are quick."""

import pytest

from tests.sites import Site
from tests.small import small_dictionary


@pytest.fixture(scope="package")
def dictionary_file(tmp_path_factory, dictionary):
    entries = small_dictionary(dictionary).items()
    path = tmp_path_factory.mktemp("dictionary") / "small.txt"
    path.write_text("".join(f"{word}  {' '.join(readings[0])}\n" for word, readings in entries))
    return path


@pytest.fixture
def new_site(dictionary_file):
    """Makes a site that has its dictionary and nothing else, and is not running."""
    sites = []

    def new_site(home, **environment):
        sites.append(site := Site(home, **environment))
        site.run("dictionary", dictionary_file)
        return site

    yield new_site
    for site in sites:
        site.stop()
        for process in site.processes():
            process.kill()


@pytest.fixture(scope="module")
def victim(tmp_path_factory, dictionary_file):
    site = Site(tmp_path_factory.mktemp("home"))
    site.run("dictionary", dictionary_file)
    try:
        yield site.start().wait_until_ready()
    finally:
        site.stop()
