from importlib import import_module

import pytest
from django.db import connection

from corpus import jobs, working
from corpus.job_names import FUNCTIONS, function_named, name_of
from corpus.models import Job
from phonetics.errors import InputError

# As version 0.1.0 stored them. A site may still hold rows of each, so none may be forgotten.
RELEASED = {
    "corpus.corrections.apply_correction": "apply_correction",
    "corpus.index.building.embed_lines": "embed_lines",
    "corpus.index.building.embed_words": "embed_words",
    "corpus.index.building.fit_lines": "fit_lines",
    "corpus.index.building.fit_words": "fit_words",
    "corpus.index.building.link_words": "link_words",
    "corpus.index.versions.drop_unused": "drop_unused",
    "corpus.index.versions.switch_to": "switch_to",
    "corpus.lines.repronounce_all": "repronounce_all",
    "corpus.refitting.refit_detector": "refit_detector",
    "corpus.refitting.restore_shipped_detector": "restore_shipped_detector",
    "corpus.removing.remove_collection": "remove_collection",
    "corpus.reviewing.rhyme_kinds.count_kinds": "count_kinds",
    "corpus.reviewing.wording.embed_line": "embed_line",
    "corpus.setup.load_first_poems": "load_first_poems",
    "corpus.suggesting.refresh_suggestions": "refresh_suggestions",
    "corpus.uploading.import_files": "import_files",
}


@pytest.mark.parametrize("name", FUNCTIONS)
def test_each_name_leads_to_a_function_and_back(name):
    assert name_of(function_named(name)) == name


def test_every_released_name_is_still_known():
    assert set(RELEASED.values()) <= set(FUNCTIONS)


def test_the_migration_renames_released_rows(db):
    rows = [Job.objects.create(function=path) for path in RELEASED]
    (renaming,) = import_module("corpus.migrations.0003_job_names").Migration.operations
    connection.cursor().execute(renaming.sql)
    assert [Job.objects.get(pk=row.pk).function for row in rows] == list(RELEASED.values())


def test_a_function_without_a_name_cannot_be_queued():
    with pytest.raises(LookupError, match=r"builtins\.print needs a name"):
        jobs.enqueue(print)


def test_a_queued_job_of_an_unknown_name_fails_with_the_reason(db):
    job = Job.objects.create(function="scan_metre")
    working.run_waiting()
    with pytest.raises(InputError, match="no job called “scan_metre”"):
        jobs.result_of(job)
