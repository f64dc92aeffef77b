"""Every command in the manual and in messages runs as written after `make run`."""

import ast
import os
import re
import shutil
import subprocess
import sys

import pytest
from django.core.management import get_commands
from django.template import Context, Template

from tests.sites import ROOT

PACKAGES = ("phonetics", "corpus", "webui", "benchmarks")
NOT_ON_THE_PATH = re.compile(
    rf"(?<![\w/.-])(soundalike ({'|'.join(get_commands())})\b|python3? (-m|manage\.py) )"
)
FORMAT_MARK = "soundalike backup"  # a key in a backup's first line, and no command


def texts_for_people():
    for path in ROOT / "README.md", *ROOT.glob("docs/**/*.md"), *ROOT.glob("webui/**/*.html"):
        yield path, path.read_text()
    for package in PACKAGES:
        for path in (ROOT / package).rglob("*.py"):
            nodes = list(ast.walk(ast.parse(path.read_text())))
            docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
            for node in set(nodes) - docstrings:
                if isinstance(node, ast.Constant) and isinstance(node.value, str):
                    yield path, node.value


def test_a_template_names_a_command_as_it_is_typed_in_a_checkout():
    assert Template('{% command "reindex" %}').render(Context()) == "./manage.py reindex"


def test_no_text_names_a_program_that_is_not_on_the_path():
    wrong = [
        f"{path.relative_to(ROOT)}: {found[0]}"
        for path, text in texts_for_people()
        if text != FORMAT_MARK and (found := NOT_ON_THE_PATH.search(text))
    ]
    assert wrong == []


def test_every_command_that_is_named_exists():
    named = set()
    for _, text in texts_for_people():
        named.update(re.findall(r'(?:\./manage\.py |{% command ")([a-z]+)', text))
    assert {"up", "backup", "invite"} <= named <= {*get_commands(), "help"}


@pytest.fixture
def checkout(tmp_path):
    (checkout := tmp_path / "checkout").mkdir()
    shutil.copy(ROOT / "manage.py", checkout)
    for package in PACKAGES:
        (checkout / package).symlink_to(ROOT / package)
    return checkout


@pytest.fixture
def run_with_bare_python(tmp_path, checkout):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / "bare"], check=True)
    environment = {"PATH": f"{tmp_path}/bare/bin:{os.defpath}", "HOME": str(tmp_path)}
    options = {"cwd": checkout, "env": environment, "capture_output": True, "text": True}
    return lambda *command: subprocess.run(command, **options)


@pytest.mark.parametrize("program", [["./manage.py"], ["python3", "manage.py"]])
def test_any_python_finds_the_checkouts_own(checkout, run_with_bare_python, program):
    assert "`make run` installs" in run_with_bare_python(*program, "--version").stderr
    (checkout / ".venv").symlink_to(sys.prefix)
    assert run_with_bare_python(*program, "--version").stdout.startswith("Soundalike ")


def test_a_command_sees_the_data_sets_that_make_does(tmp_path, checkout, run_with_bare_python):
    (datasets := tmp_path / "shared/data").mkdir(parents=True)
    (checkout / ".venv").symlink_to(sys.prefix)
    code = (
        "import os, runpy, sys; sys.argv = ['manage.py', '--version'];"
        "runpy.run_path('manage.py', run_name='__main__'); print(os.environ['SOUNDALIKE_DATASETS'])"
    )
    assert run_with_bare_python(".venv/bin/python", "-c", code).stdout.split()[-1] == str(datasets)
