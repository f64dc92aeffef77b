import gzip
from importlib import import_module
from inspect import signature

import pytest
from django.core.management import call_command

from corpus.management.commands.train import PARTS
from corpus.research.training import word_levels
from phonetics.errors import InputError


@pytest.mark.parametrize(
    "part", [part for part in PARTS if not part.startswith(("guesser", "scansion"))]
)
def test_each_part_takes_the_files_that_its_command_asks_for(part):
    module, files = PARTS[part]
    main = import_module(f"corpus.research.training.{module}").main
    assert len(signature(main).bind(*files).args) == len(files)


def test_a_word_list_is_made_from_the_folder_that_is_named(tmp_path, monkeypatch):
    (tmp_path / "english-words.10").write_text("cat\n")
    monkeypatch.setattr(word_levels, "LEVELS_FILE", made := tmp_path / "levels.txt.gz")
    call_command("train", "word-levels", str(tmp_path))
    assert gzip.decompress(made.read_bytes()).startswith(b"10 cat\n")


def test_missing_sources_are_named(tmp_path, monkeypatch):
    with pytest.raises(InputError, match="There is no"):
        call_command("train", "word-pairs", str(tmp_path / "absent.gz"))
    monkeypatch.delenv("SOUNDALIKE_DATASETS", raising=False)
    with pytest.raises(InputError, match="english_raw is missing"):
        call_command("train", "schemes")
