from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.models import User
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_http_methods, require_safe

from corpus.models import Correction, Line
from corpus.pronouncing import corrections
from corpus.snapshot import take_snapshot
from phonetics.errors import InputError
from phonetics.verse.line import Source
from webui.accounts.access import curators_only
from webui.serving.htmx import is_htmx

WORDS_A_PAGE = 40
CORRECTIONS_A_PAGE = 100
MOST_COUNTED = 5000  # lines; `the` is in a million of a large corpus
EXAMPLE_LINES = 20


class PageForm(forms.Form):
    start = forms.IntegerField(min_value=0, max_value=10**9)


@require_safe
@curators_only
def unknown_words(request: HttpRequest) -> HttpResponse:
    source: Source = "derived" if request.GET.get("source") == "derived" else "guessed"
    letters = request.GET.get("letters", "").strip().lower().replace("’", "'")
    form = PageForm(request.GET)
    start = form.cleaned_data["start"] if form.is_valid() else 0
    found = corrections.unknown_words(take_snapshot(), source, letters, start, WORDS_A_PAGE + 1)
    context = {
        "found": found[:WORDS_A_PAGE],
        "following": found[WORDS_A_PAGE:],
        "source": source,
        "letters": letters,
        "start": start,
    }
    return render(request, "corrections/unknown.html", context)


@require_safe
@curators_only
def history(request: HttpRequest) -> HttpResponse:
    made = Correction.objects.select_related("curator").order_by("-pk")
    page = Paginator(made, CORRECTIONS_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "corrections/history.html", {"page": page})


@require_http_methods(["GET", "HEAD", "POST"])
@curators_only
def correct_word(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _word_page(request, request.GET.get("q", ""))
    assert isinstance(request.user, User)
    spelling, typed = request.POST.get("word", ""), request.POST.get("phones", "")
    try:
        if "withdraw" in request.POST:
            correction = corrections.withdraw(request.user, spelling)
        else:
            correction = corrections.correct(request.user, spelling, typed, "sure" in request.POST)
    except InputError as error:
        is_question = isinstance(error, corrections.NoVowel)
        return _outcome(request, spelling, problem=str(error), typed=typed, is_question=is_question)
    if is_htmx(request):
        return _outcome(request, spelling, saved=True)
    done = "saved" if correction.phones else "withdrawn"
    messages.success(request, f"The correction of “{correction.word}” is {done}.")
    own_page = reverse("correct-word", query={"q": correction.word})
    return HttpResponseRedirect(_way_back(request) or own_page)


def _way_back(request: HttpRequest) -> str:
    """The page of this site that sent the curator here, if one did."""
    address = request.POST.get("next") or request.GET.get("next", "")
    return address if url_has_allowed_host_and_scheme(address, allowed_hosts=None) else ""


def _outcome(request: HttpRequest, spelling: str, **context: Any) -> HttpResponse:
    if not is_htmx(request):
        return _word_page(request, spelling, **context)
    word = corrections.one_word(take_snapshot().pronouncer, spelling)
    return render(request, "corrections/form.html", {"word": word, "in_place": True, **context})


def _word_page(request: HttpRequest, spelling: str, **context: Any) -> HttpResponse:
    try:
        if spelling:
            context |= _about(spelling) | {"back": _way_back(request)}
    except InputError as error:
        context |= {"problem": str(error), "spelling": spelling}
    status = 400 if "problem" in context else 200
    return render(request, "corrections/word.html", context, status=status)


def _about(spelling: str) -> dict[str, Any]:
    word = corrections.one_word(take_snapshot().pronouncer, spelling)
    holding = Line.objects.filter(words__contains=[word.key])
    line_ids = list(holding.values_list("pk", flat=True)[:MOST_COUNTED])
    examples = Line.objects.filter(pk__in=sorted(line_ids)[:EXAMPLE_LINES])
    made = Correction.objects.filter(word=word.key)
    return {
        "word": word,
        "uses": len(line_ids),
        "has_more": len(line_ids) == MOST_COUNTED,
        "lines": examples.with_sources().order_by("pk"),
        "history": list(made.select_related("curator").order_by("-pk")),
        "job": corrections.latest_job(word.key),
    }
