"""Hear the patterns of a pasted poem, a stored one, or a poet."""

from collections import Counter

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_safe

from corpus.models import Poem, Poet
from corpus.poems.analysis import Hearing, hear_poem, hear_poet, hear_text
from corpus.poems.outline import outline, pages
from corpus.snapshot import take_snapshot
from phonetics.verse.devices import DEVICES
from webui.answering import Context
from webui.studio.forms import PatternsForm
from webui.studio.playing import filled, play
from webui.write.highlighting import light
from webui.write.strips import strips

LIKEST_POETS = 5


@csrf_exempt  # it changes nothing, and posts only to keep poems out of addresses and logs
@require_http_methods(["GET", "HEAD", "POST"])
def patterns(request: HttpRequest) -> HttpResponse:
    return play(
        request,
        "studio/patterns.html",
        filled(PatternsForm, request.POST),
        lambda snapshot, given: _shown(request, hear_text(snapshot, given["text"])),
    )


@require_safe
def poem_patterns(request: HttpRequest, poem_id: int) -> HttpResponse:
    poem = get_object_or_404(Poem.objects.select_related("poet"), pk=poem_id)
    stanzas = outline(poem)
    page = Paginator(pages(stanzas), per_page=1).get_page(request.GET.get("page"))
    hearing = hear_poem(take_snapshot(), poem, stanzas, page[0])
    context = {"poem": poem, "page": page, **_shown(request, hearing)}
    return render(request, "studio/poem_patterns.html", context)


@require_safe
def poet_patterns(request: HttpRequest, poet_id: int) -> HttpResponse:
    poet = get_object_or_404(Poet, pk=poet_id)
    context = {"poet": poet, **_shown(request, hear_poet(take_snapshot(), poet))}
    return render(request, "studio/poet_patterns.html", context)


def _shown(request: HttpRequest, hearing: Hearing) -> Context:
    stanzas = [stanza for poem in hearing.poems for stanza in poem.stanzas]
    counts = Counter(echo.device for stanza in stanzas for echo in stanza.echoes)
    context: Context = {
        "poems": [(poem, poem.form, light(poem)) for poem in hearing.poems],
        "devices": [(device.split()[-1], device, counts[device]) for device in DEVICES],
        # The choice of lamps outlives the live updates of a pasted poem.
        "lamp": request.POST.get("lamp", DEVICES[0]),
        "hide_stresses": "lamp" in request.POST and "stresses" not in request.POST,
    }
    if comparison := hearing.comparison:
        rank = comparison.focus_rank
        context |= {
            "footprint": comparison.footprint,
            "focus": None if rank is None else round(100 * rank),
            "strips": strips(comparison),
            "peers": [peer for peer in comparison.peers[:LIKEST_POETS] if peer.likeness > 0],
        }
    return context
