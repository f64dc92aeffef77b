#!/usr/bin/env python3
"""The `soundalike` program of a checkout. Any Python may start it."""

import os
import sys
from importlib.metadata import distributions
from importlib.util import find_spec
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parent
VENV = CHECKOUT / ".venv"
DATASETS = CHECKOUT.parent / "shared" / "data"  # as in the Makefile


def use_a_python_that_has_the_project() -> None:
    if any(distributions(name="soundalike")):
        return
    python = VENV / "bin" / "python"
    if python.exists() and Path(sys.prefix).resolve() != VENV.resolve():
        os.execv(python, [str(python), *sys.argv])
    if not find_spec("django"):
        sys.exit("Soundalike is not installed yet. `make run` installs and starts it.")


if __name__ == "__main__":
    use_a_python_that_has_the_project()
    if DATASETS.is_dir():
        os.environ.setdefault("SOUNDALIKE_DATASETS", str(DATASETS))

    from webui.cli import main

    main()
