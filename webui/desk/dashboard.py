from collections import Counter
from collections.abc import Mapping
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from corpus.models import Poet
from corpus.reviewing import progress
from corpus.reviewing.kind_counts import kinds_by_poet
from webui.accounts.access import signed_in_only
from webui.desk.bar_charts import columns, stacked

POETS_A_PAGE = 40
STAGES = {
    "kept": "Approved as imported",
    "corrected": "Corrected",
    "disputed": "Disputed",
    "unreviewed": "Unreviewed",
}
KINDS = {
    "perfect": "Perfect",
    "identical": "Identical",
    "near": "Near",
    "eye": "Eye",
    "historical": "Historical",
    "assonant": "Assonant",
    "consonant": "Consonant",
    "none": "No rhyme heard",
}
DECISIONS = {"keep": "Kept", "accept": "Took the suggestion", "edit": "Typed their own"}


@require_safe
@signed_in_only
def dashboard(request: HttpRequest) -> HttpResponse:
    stages = progress.progress_by_poet()
    kinds, is_counting = kinds_by_poet()
    poets = Poet.objects.filter(pk__in=stages)
    page = Paginator(poets, POETS_A_PAGE).get_page(request.GET.get("page"))
    overall, between = progress.agreement()
    days = {f"{day.day} {day:%b}": count for day, count in progress.decisions_by_day().items()}
    curators = progress.decisions_by_curator()
    context = {
        "page": page,
        "total": (total := sum(stages.values(), Counter[str]())),
        "stanzas": total.total(),
        "stages": _chart(stages, STAGES, {poet.pk: poet for poet in page}),
        "kinds": _chart(kinds, KINDS, {poet.pk: poet for poet in page}),
        "is_counting": is_counting,
        "curators": _chart(curators, DECISIONS, {name: name for name in sorted(curators)}),
        "days": columns(days),
        "busiest": max(days.values()),
        "agreement": overall,
        "between": [
            ("All", overall),
            *((" and ".join(two), each) for two, each in between.items()),
        ],
        "most_compared": progress.MOST_COMPARED,
    }
    return render(request, "desk/dashboard.html", context)


def _chart(
    counts: Mapping[Any, Counter[str]], names: Mapping[str, str], shown: Mapping[Any, object]
) -> dict[str, Any]:
    """A bar for all of `counts` together, and one for each that is `shown`."""
    whole = sum(counts.values(), Counter())
    bars = [("All", whole), *((name, counts[key]) for key, name in shown.items() if key in counts)]
    return {
        "legend": stacked(whole, names),
        "bars": [(name, parts.total(), stacked(parts, names)) for name, parts in bars],
    }
