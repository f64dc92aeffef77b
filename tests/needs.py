"""What some tests need from the machine. Missing, it skips the test, but fails it in CI."""

import os
import shutil

import pytest

from corpus.research.datasets import MissingData, dataset


def missing(reason):
    (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(reason)


def system_program(name):
    search = f"{os.environ['PATH']}:/usr/sbin"
    return shutil.which(name, path=search) or missing(f"needs {name} on the PATH")


def public_data(name):
    try:
        return dataset(name)
    except MissingData:
        missing(f"needs {name} under SOUNDALIKE_DATASETS")
