"""The studio's front page, and its instruments for words."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_safe

from corpus.snapshot import Snapshot
from corpus.studio import word_play
from phonetics.ipa import to_ipa
from phonetics.studio.neighbourhood import lay_out
from phonetics.studio.tint import Tint
from phonetics.verse.line import SpokenLine
from webui.answering import Context
from webui.studio import examples
from webui.studio.forms import ArithmeticForm, AverageForm, BlendForm, MapForm, TintForm
from webui.studio.playing import filled, play

MATCHES = 21
NEIGHBOURS = 44
TRAIL = 8
# A map is laid out twice, so that its words are as large on a phone as on a desk.
MAP_SHEETS = (("broad", 764, 520, NEIGHBOURS), ("narrow", 340, 460, 24))


@require_safe
def studio(request: HttpRequest) -> HttpResponse:
    return render(request, "studio/front.html")


@require_safe
def arithmetic(request: HttpRequest) -> HttpResponse:
    def run(snapshot: Snapshot, given: dict[str, Any]) -> Context:
        total = word_play.calculate(snapshot, given["q"], MATCHES, not given["common"])
        operands = [(each, _said(each.spoken)) for each in total.operands]
        return {"matches": total.matches, "operands": operands}

    form = filled(ArithmeticForm, request.GET)
    return play(request, "studio/arithmetic.html", form, run, examples=examples.SUMS)


@require_safe
def blend(request: HttpRequest) -> HttpResponse:
    def run(snapshot: Snapshot, given: dict[str, Any]) -> Context:
        a, b, steps, rare = (given[name] for name in ("a", "b", "steps", "rare"))
        return {
            "steps": [a, *(m.word for m in word_play.steps_between(snapshot, a, b, steps, rare)), b]
        }

    form = filled(BlendForm, request.GET)
    return play(request, "studio/blend.html", form, run, examples=examples.BLENDS)


@require_safe
def average(request: HttpRequest) -> HttpResponse:
    def run(snapshot: Snapshot, given: dict[str, Any]) -> Context:
        return {"matches": word_play.average(snapshot, given["q"], MATCHES, given["rare"])}

    return play(request, "studio/average.html", filled(AverageForm, request.GET), run)


@csrf_exempt  # it changes nothing, and posts only to keep long texts out of addresses and logs
@require_http_methods(["GET", "HEAD", "POST"])
def tint(request: HttpRequest) -> HttpResponse:
    def run(snapshot: Snapshot, given: dict[str, Any]) -> Context:
        settings = {name: value for name, value in given.items() if name != "text"}
        pieces = word_play.tint_text(snapshot, given["text"], Tint(**settings))
        colour = snapshot.pronouncer.pronounce(given["toward"])
        changed = sum(bool(piece.was) for piece in pieces)
        return {"pieces": pieces, "changed": changed, "said": _said(colour)}

    form = filled(TintForm, request.GET, request.POST)
    return play(request, "studio/tint.html", form, run, examples=examples.TINTS)


@require_safe
def word_map(request: HttpRequest) -> HttpResponse:
    def run(snapshot: Snapshot, given: dict[str, Any]) -> Context:
        around = word_play.neighbourhood(snapshot, given["q"], given["space"], NEIGHBOURS)
        sheets = []
        for name, width, height, size in MAP_SHEETS:
            labels = lay_out(around.words[:size], around.vectors[:size], width, height)
            links = [(label, labels[label.parent]) for label in labels[1:]]
            sheets.append((name, width, height, labels[:1], links))
        trail = [word for word in request.GET.getlist("via") if word != around.words[0]][-TRAIL:]
        return {
            "centre": around.words[0],
            "said": _said(around.centre),
            "sheets": sheets,
            "trail": [(word, trail[:place]) for place, word in enumerate(trail)],
            "onward": [*trail, around.words[0]],
        }

    return play(request, "studio/map.html", filled(MapForm, request.GET), run)


def _said(spoken: SpokenLine) -> str:
    is_guessed = any(word.source == "guessed" for word in spoken.words)
    return f"/{to_ipa(spoken.phones)}/{', a guess' if is_guessed else ''}"
