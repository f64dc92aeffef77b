"""The name under which each kind of job is stored, and where its function is today.

Rows outlive the code that made them. So when a function moves, change its place here, and never
its name. Its arguments are stored too: a new one needs a default.
"""

from collections.abc import Callable
from typing import Any

from django.utils.module_loading import import_string

from phonetics.errors import InputError

FUNCTIONS = {
    "apply_correction": "corpus.pronouncing.corrections.apply_correction",
    "count_kinds": "corpus.reviewing.kind_counts.count_kinds",
    "drop_unused": "corpus.index.versions.drop_unused",
    "embed_line": "corpus.reviewing.settling.embed_line",
    "embed_lines": "corpus.index.building.embed_lines",
    "embed_words": "corpus.index.building.embed_words",
    "fit_lines": "corpus.index.building.fit_lines",
    "fit_words": "corpus.index.building.fit_words",
    "import_files": "corpus.poems.uploading.import_files",
    "link_words": "corpus.index.building.link_words",
    "load_first_poems": "corpus.setup.load_first_poems",
    "read_files": "corpus.poems.uploading.read_files",
    "refit_detector": "corpus.reviewing.refitting.refit_detector",
    "refresh_suggestions": "corpus.reviewing.suggesting.refresh_suggestions",
    "remove_collection": "corpus.poems.removing.remove_collection",
    "renew_detector": "corpus.reviewing.refitting.renew_detector",
    "renew_stanzas": "corpus.reviewing.renewing.renew_stanzas",
    "repronounce_all": "corpus.pronouncing.line_sounds.repronounce_all",
    "restore_shipped_detector": "corpus.reviewing.refitting.restore_shipped_detector",
    "switch_to": "corpus.index.versions.switch_to",
}


def name_of(function: Callable[..., Any]) -> str:
    place = f"{function.__module__}.{function.__name__}"
    for name, known_place in FUNCTIONS.items():
        if known_place == place:
            return name
    raise LookupError(f"{place} needs a name in {__name__}.FUNCTIONS to be run as a job.")


def function_named(name: str) -> Callable[..., Any]:
    if name not in FUNCTIONS:
        raise InputError(
            f"This version of Soundalike has no job called “{name}”. Another version queued it."
        )
    function: Callable[..., Any] = import_string(FUNCTIONS[name])
    return function
