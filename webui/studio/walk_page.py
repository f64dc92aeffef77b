from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_safe

from corpus.models import Poet
from corpus.snapshot import Snapshot
from corpus.studio.footprints import prolific_poets
from corpus.studio.walking import Plan, new_seed, read_scheme, take_walk
from phonetics.batching import batches
from phonetics.studio.walk import Route
from webui.answering import Context
from webui.studio.forms import WalkForm
from webui.studio.playing import filled, play

POETS_OFFERED = 100


@require_safe
def walk(request: HttpRequest) -> HttpResponse:
    if not request.GET.get("seed"):
        # The address must be enough to repeat the walk.
        seeded = reverse("walk", query={**request.GET.dict(), "seed": new_seed()})
        return redirect(seeded)
    form = filled(WalkForm, request.GET)
    chosen = request.GET.get("poet", "")[:18]
    also = Poet.objects.filter(pk=chosen) if chosen.isdecimal() else []
    form.offer_poets({*prolific_poets(POETS_OFFERED), *also})
    return play(request, "studio/walk.html", form, _walked)


def _walked(snapshot: Snapshot, given: dict[str, Any]) -> Context:
    route = Route(given["steps"], given["seed"], given["chance"], read_scheme(given["scheme"]))
    limits = given["poet"], given["collection"] and given["collection"].pk, given["syllables"]
    visits = take_walk(
        snapshot,
        Plan(route, given["q"], given["toward"], given["through"], given["space"], *limits),
    )
    rows = ((visit.text, visit.poet, visit.poem) for visit in visits)
    return {
        "visits": visits,
        "table": (f"walk-{route.seed}", ("text", "poet", "poem"), rows),
        "stanzas": list(
            batches(visits, len(route.scheme) if len(route.scheme) > 2 else route.steps)
        ),
        "ran_out": len(visits) < route.steps,
        "missed": sum(visit.misses_rhyme for visit in visits),
        # From a given start and with no chance, another seed would walk the same way.
        "next_chance": route.chance or (0.25 if given["q"] else 0),
    }
