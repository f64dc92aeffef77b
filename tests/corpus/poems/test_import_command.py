import pytest
from django.core.management import call_command

from phonetics.errors import InputError
from tests.corpus.poems.test_uploading import TIDE


def test_a_folder_goes_in_and_comes_out(site, tmp_path):
    (folder := tmp_path / "shore").mkdir()
    (folder / "tide.txt").write_text(TIDE, encoding="utf-16")
    (folder / "scan.txt").write_bytes(b"%PDF-1.7")
    lines = site.get("/api/status").json()["lines"]

    done = site.run("import", folder, "--poet", "Zoë", check=False)

    assert done.returncode == 1 and "scan.txt: refused. It is a PDF" in done.stderr
    assert "tide.txt: added 1 poem (4 lines) to “shore”" in done.stdout
    assert site.get("/api/status").json()["lines"] == lines + 4
    exported = site.run("export", "--format", "chicago", "--collection", "shore").stdout
    assert exported.startswith("AUTHOR Zoë\n\nTITLE The Tide\n\nRHYME\n\nThe water creeps")


def test_a_dictionary_with_too_long_a_word_is_refused(db, tmp_path):
    (file := tmp_path / "words.txt").write_text("A" * 3000 + "  EY1\n")
    with pytest.raises(InputError, match="The word that starts “aaa"):
        call_command("dictionary", file)
