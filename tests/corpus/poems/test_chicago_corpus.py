import hashlib
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from corpus.poems import chicago_corpus
from corpus.poems.chicago_corpus import fetch, read_corpus, read_samples
from corpus.research.datasets import TEST_POETS
from phonetics.errors import InputError
from tests.corpus.formats.reading import read
from tests.needs import public_data


@pytest.fixture(scope="module")
def corpus():
    return list(read_corpus(public_data("chicago/english_raw")))


def test_every_poet_and_line_is_read(corpus):
    assert len({poem.poet for _, poem in corpus}) == 32
    assert sum(len(poem.lines) for _, poem in corpus) == 93_045
    tested = [stanza for name, poem in corpus if name in TEST_POETS for stanza in poem.stanzas]
    assert sum(len(stanza.scheme) == len(stanza.lines) for stanza in tested) == 3260


def test_no_text_is_garbled(corpus):
    text = "\n".join(line for _, poem in corpus for line in (poem.title, *poem.lines))
    assert not set(text) & set("\ufffdÕÑÒÓÃÂ€√≈¨")
    for words in ("Dead Men’s Love", "a Cock to Æsculape", "Phœbus lampe", "_Pæans_", "Œta's"):
        assert words in text


def test_no_footnotes_number_ends_a_line(corpus):
    ends = {line[-1] for name, poem in corpus if name in ("more", "daniel") for line in poem.lines}
    assert not ends & set("0123456789")


def test_each_oddity_is_flagged(corpus):
    flagged = {(name, problem.line) for name, poem in corpus for problem in poem.all_problems}
    assert len(flagged) == 13
    assert flagged > {("brooke", 1133), ("spenser", 4054), ("turner", 119), ("thomas", 937)}


@pytest.mark.parametrize("name", ["brooke", "jonson", "prior"])
def test_a_pinned_file_is_known_under_any_name(corpus, name):
    content = public_data(f"chicago/english_raw/{name}.txt").read_bytes()
    assert read(content, "renamed") == [poem for stem, poem in corpus if stem == name]


def test_the_samples_are_many_varied_and_labelled():
    poems = [poem for _, poem in read_samples()]
    schemes = [stanza.scheme for poem in poems for stanza in poem.stanzas]
    assert len(schemes) >= 60 and len(set(schemes)) >= 15
    assert all("model-written" in poem.poet and not poem.all_problems for poem in poems)


@pytest.fixture
def server(tmp_path, monkeypatch):
    """A corpus of one file, served from this machine."""
    monkeypatch.delenv("SOUNDALIKE_DATASETS", raising=False)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(chicago_corpus, "SHA256", {"wyatt": hashlib.sha256(b"verse").hexdigest()})
    (tmp_path / "wyatt.txt").write_text("verse")
    with HTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)
    ) as http:
        http.url = f"http://127.0.0.1:{http.server_port}/"
        threading.Thread(target=http.serve_forever, args=[0.01]).start()
        yield http
        http.shutdown()


def test_a_file_is_downloaded_once(server, tmp_path):
    assert (fetch(tmp_path / "cache", server.url) / "wyatt.txt").read_text() == "verse"
    (tmp_path / "wyatt.txt").unlink()
    assert fetch(tmp_path / "cache", server.url) == tmp_path / "cache"


def test_a_changed_file_is_not_kept(server, tmp_path):
    (tmp_path / "wyatt.txt").write_text("worse")
    with pytest.raises(InputError, match="wrong SHA-256"):
        fetch(tmp_path / "cache", server.url)
    assert not list((tmp_path / "cache").iterdir())


def test_offline(server, tmp_path):
    server.shutdown()
    server.server_close()
    with pytest.raises(InputError, match=r"could not be downloaded.*SOUNDALIKE_DATASETS"):
        fetch(tmp_path / "cache", server.url)


def test_the_datasets_folder_comes_first(server, tmp_path, monkeypatch):
    (folder := tmp_path / "chicago" / "english_raw").mkdir(parents=True)
    (folder / "wyatt.txt").touch()
    monkeypatch.setenv("SOUNDALIKE_DATASETS", str(tmp_path))
    assert fetch(tmp_path / "cache", server.url) == folder
