import os
import shutil
import subprocess
import sys
from pathlib import Path

import espeakng_loader

from tests.sites import ROOT

SAY = """
from phonetics.reading.espeak import espeakng_loader, speak, transcribe
print(espeakng_loader.get_data_path(), *transcribe("cat"), speak([transcribe("cat")])[:4].decode())
"""


def test_speaks_from_a_long_path_and_leaves_nothing_behind(tmp_path):
    deep, temporary = tmp_path / ("é" * 80), tmp_path / "tmp"
    temporary.mkdir()
    shutil.copytree(Path(espeakng_loader.__file__).parent, deep / "espeakng_loader")
    environment = os.environ | {"PYTHONPATH": str(deep), "TMPDIR": str(temporary)}
    said = subprocess.check_output(
        [sys.executable, "-c", SAY], cwd=ROOT, env=environment, text=True
    )
    path, *heard = said.split()
    assert Path(path).is_relative_to(deep)
    assert heard == ["K", "AE1", "T", "RIFF"]
    assert not list(temporary.iterdir())
