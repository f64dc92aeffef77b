from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from corpus.measurements.report import SHIPPED_RESULTS, Report
from corpus.snapshot import Snapshot
from phonetics.errors import InputError
from phonetics.spaces.paper import GLOSSARY, feature_bigrams
from webui.about import charts
from webui.about.trials import TRIALS
from webui.answering import Context
from webui.studio.forms import BigramsForm
from webui.studio.playing import filled, play

MAX_PHONES = 40


@require_safe
def how_it_works(request: HttpRequest) -> HttpResponse:
    form = filled(BigramsForm, request.GET)
    return play(request, "studio/how_it_works.html", form, _bigrams, **_measurements())


def _bigrams(snapshot: Snapshot, given: dict[str, Any]) -> Context:
    phones = snapshot.pronouncer.pronounce(given["q"]).phones
    if len(phones) > MAX_PHONES:
        raise InputError(f"Try something shorter: this shows at most {MAX_PHONES} sounds.")
    pairs = feature_bigrams(phones)
    bigrams = [bigram for _, _, each in pairs for bigram in each]
    glossary = [(short, GLOSSARY[short]) for short in sorted(set().union(*bigrams))]
    return {"phones": phones, "pairs": pairs, "count": len(bigrams), "glossary": glossary}


def _measurements() -> Context:
    reports = {file.stem: Report.load(file.stem) for file in sorted(SHIPPED_RESULTS.glob("*.json"))}
    return {
        "scatters": charts.scatters(reports["paper_space"]),
        "sums": reports["paper_space"].details["sums"],
        "last_phones": charts.last_phone_bars(reports["rhyme_kinds"]),
        "rhyme_kinds": charts.rhyme_kind_bars(reports["rhyme_kinds"]),
        "trials": [draw(reports[name]) for name, draw in TRIALS.items() if name in reports],
        "reports": reports.values(),
    }
