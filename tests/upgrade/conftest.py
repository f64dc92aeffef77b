"""A home and a backup that version 0.1.0 itself has made."""

import io
import subprocess
import sys
import tarfile
from dataclasses import dataclass
from pathlib import Path

import pytest

from tests.needs import missing
from tests.sites import ROOT, Site
from tests.small import small_dictionary

RELEASE = "fdf5486"
POEM = "The Marmoset\n\nA marmoset is juggling plums\nAnd counting them upon his thumbs\n"
# With its worker stopped, so that the job is still queued when the site is.
QUEUE_AN_IMPORT = f"""
import io, json, os, signal
from django.conf import settings
from corpus import uploading
from corpus.models import Upload
os.killpg(json.loads(settings.HOME.file("processes.json").read_text())["worker"][0], signal.SIGKILL)
upload = Upload(label="Queued")
uploading.stage(upload, [("poem.txt", io.BytesIO({POEM!r}.encode()))])
assert uploading.begin(upload).function == "corpus.uploading.import_files"
"""
# What only people can give a site, in the columns that version 0.1.0 has.
WORK = {
    "auth_user": "id, username, password",
    "corpus_correction": "id, word, phones, curator_id, created",
    "corpus_fitteddetector": "id, md5(weights), stanzas",
    "corpus_line": "id, poem_id, stanza_id, position, text, sound",
    "corpus_poem": "id, collection_id, poet_id, title, fingerprint",
    "corpus_review": "id, stanza_id, curator_id, action, before, after, note, target_id, undone",
    "corpus_stanza": "id, poem_id, position, status, imported_scheme, scheme, poem_scheme",
}


class ReleasedSite(Site):
    def __init__(self, code, home):
        super().__init__(home, PYTHONPATH=str(code))
        self.code = code

    def spawn(self, *arguments, **options):
        command = [sys.executable, "manage.py", *map(str, arguments)]
        return subprocess.Popen(command, env=self.environment, cwd=self.code, **options)


@dataclass
class Released:
    home: Path
    backup: Path
    work: dict[str, list]


def work_in(site):
    return {table: site.sql(f"SELECT {WORK[table]} FROM {table} ORDER BY id") for table in WORK}


def check_out(folder):
    try:
        archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
    except (OSError, subprocess.CalledProcessError):
        missing(f"needs git, and commit {RELEASE} in the history")
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder)
    return folder


@pytest.fixture(scope="package")
def released(tmp_path_factory, dictionary):
    folder = tmp_path_factory.mktemp("released")
    code, home = check_out(folder / "code"), folder / "home"
    entries = small_dictionary(dictionary).items()  # so that builds are quick
    words = folder / "words.txt"
    words.write_text("".join(f"{word}  {' '.join(readings[0])}\n" for word, readings in entries))
    ReleasedSite(code, home).run("dictionary", words)
    site = ReleasedSite(code, home)  # its port is chosen last, while it is still free
    try:
        site.start().wait_until_ready()
        site.run("shell", "--command", Path(__file__).with_name("released_work.txt").read_text())
        site.run("backup", folder / "backup")
        work = work_in(site)
    finally:
        site.stop()
    site.run("shell", "--command", QUEUE_AN_IMPORT)
    return Released(site.home.path, folder / "backup", work)
