"""What the search pages share: running a query, completing it, and saying how it was read."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import patch_vary_headers

from corpus.search.words import completions
from corpus.snapshot import Snapshot, snapshot
from phonetics.errors import InputError
from phonetics.ipa import to_ipa
from phonetics.verse.line import SpokenLine, Word
from webui.downloads import download
from webui.search.forms import SearchForm

Context = dict[str, Any]

COMPLETIONS = 7


@dataclass(frozen=True)
class Reading:
    """How a word of a query was read, and the queries that would read it otherwise."""

    word: Word
    ipa: str
    others: list[tuple[str, str]]  # IPA and query
    editable: str  # the query with this word's phones written out


def search_page(
    request: HttpRequest,
    template: str,
    form: SearchForm,
    find: Callable[[Snapshot, SpokenLine], Context],
    **always: Any,
) -> HttpResponse:
    """Render a template that extends search/base.html, with what `find` makes of the query.

    If that has a "table", of headings and rows, it can be downloaded.
    """
    context: Context = {"form": form, "q": request.GET.get("q", "").strip(), **always}
    if not form.is_valid():
        context["problem"] = problems_of(form)
    elif query := context["q"]:
        now = snapshot()
        try:
            utterance = now.pronouncer.pronounce(query)
            context |= find(now, utterance)
        except InputError as error:
            context["problem"] = str(error)
        else:
            context["readings"] = readings(query, utterance)
            context["search_for"] = _search_for(request)
            context["pronouncer"] = now.pronouncer
            context["unspoken"] = utterance.unspoken
            context["completions"] = completed(now, request.GET["q"])
    name = f"{request.path[1:]}-{context['q']}"
    file = download(request, name, *context["table"]) if "table" in context else None
    return file or answer(request, template, context)


def _search_for(request: HttpRequest) -> str:
    """The address of this search, up to its query."""
    options = [(name, value) for name, value in request.GET.items() if name not in ("q", "more")]
    return "?" + urlencode([*options, ("q", "")])


def problems_of(form: Form) -> str:
    return " ".join(f"{form[name].label}: {errors[0]}" for name, errors in form.errors.items())


def answer(request: HttpRequest, template: str, context: Context) -> HttpResponse:
    # htmx shows nothing of a refusal, and a half-typed pattern should just say what is wrong.
    is_refused = "problem" in context and "HX-Request" not in request.headers
    response = render(request, template, context, status=400 if is_refused else 200)
    # A live answer has no options in its form, so Back must not show it in place of the page.
    patch_vary_headers(response, ["HX-Request"])
    return response


def readings(query: str, utterance: SpokenLine) -> list[Reading]:
    return [
        Reading(
            word,
            to_ipa(word.phones),
            [(to_ipa(phones), word.written_as(query, phones)) for phones in word.readings[1:]],
            word.written_as(query, word.phones),
        )
        for word in utterance.words
    ]


def completed(now: Snapshot, typed: str) -> list[str]:
    before, space, last = typed.rpartition(" ")
    words = [match.word for match in completions(now, last, COMPLETIONS)]
    return [before + space + word for word in words if word != last.lower()]
