from io import StringIO

import pytest
from django.core.management import call_command

from corpus.formats.files import VerseFile
from corpus.formats.poems import Poem, Problem, Stanza
from corpus.models import Collection, Job, Upload
from phonetics.errors import InputError
from tests.corpus.poems.test_uploading import TIDE, imported


def test_a_folder_goes_in_and_comes_out(site, tmp_path):
    (folder := tmp_path / "shore").mkdir()
    (folder / "tide.txt").write_text(TIDE, encoding="utf-16")
    (folder / "scan.txt").write_bytes(b"%PDF-1.7")
    lines = site.get("/api/status").json()["lines"]

    done = site.run("import", folder, "--poet", "Zoë", check=False)

    assert done.returncode == 1 and "scan.txt: refused. It is a PDF" in done.stderr
    assert "tide.txt: read as plain text, in UTF-16." in done.stdout
    assert "tide.txt: added 1 poem (4 lines) to “shore”" in done.stdout
    assert site.get("/api/status").json()["lines"] == lines + 4
    exported = site.run("export", "--format", "chicago", "--collection", "shore").stdout
    assert exported.startswith("AUTHOR Zoë\n\nTITLE The Tide\n\nRHYME\n\nThe water creeps")


def dry_run(*arguments):
    call_command("import", *arguments, "--dry-run", stdout=(out := StringIO()))
    return out.getvalue().splitlines()


def test_a_dry_run_lists_the_poems_and_stores_nothing(db, tmp_path):
    imported({"tide.txt": TIDE})
    for name, text in ("a", TIDE), ("b", TIDE.replace("Tide", "Ebb")):
        (tmp_path / f"{name}.txt").write_text(text)
    (tmp_path / "c.txt").write_text(text)
    before = [model.objects.count() for model in (Collection, Upload, Job)]
    assert [line for line in dry_run(tmp_path) if line.startswith(" ")] == [
        "  “The Tide”, no poet, 4 lines in 1 stanza: already there, in “mine”",
        "  “The Ebb”, no poet, 4 lines in 1 stanza: new",
        "  “The Ebb”, no poet, 4 lines in 1 stanza: already in b.txt",
    ]
    assert [model.objects.count() for model in (Collection, Upload, Job)] == before


def test_an_encoding_can_be_chosen(db, tmp_path):
    (file := tmp_path / "café.txt").write_text(TIDE.replace("Tide", "Café"), encoding="cp850")
    reading, poem, *_ = dry_run(file, "--encoding", "cp850")
    assert reading == "café.txt: read as plain text, in CP850." and "“The Café”" in poem
    with pytest.raises(InputError, match="not a known encoding"):
        dry_run(file, "--encoding", "runes")


def test_doubts_and_what_was_left_out_are_told(db, tmp_path, monkeypatch):
    doubted = Poem("", "Note", (Stanza(("so", "go")),), doubts=(Problem(3, "Is it verse?"),))
    monkeypatch.setattr(VerseFile, "_read", lambda *_: [Problem(1, "A preface."), doubted])
    (file := tmp_path / "a.txt").write_text(TIDE)
    assert dry_run(file)[-3:-1] == [
        "  a.txt: Doubtful: “Note”: Line 3: Is it verse?",
        "  a.txt: Left out: Line 1: A preface.",
    ]
    (report,) = imported({"a.txt": TIDE})
    assert report["doubts"] == ["“Note”: Line 3: Is it verse?"]
    assert report["left_out"] == ["Line 1: A preface."]


def test_a_dictionary_with_too_long_a_word_is_refused(db, tmp_path):
    (file := tmp_path / "words.txt").write_text("A" * 3000 + "  EY1\n")
    with pytest.raises(InputError, match="The word that starts “aaa"):
        call_command("dictionary", file)
