"""What the search pages share: running a query, completing it, and saying how it was read."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse

from corpus.search.similar_words import completions
from corpus.snapshot import Snapshot, take_snapshot
from phonetics.ipa import to_ipa
from phonetics.verse.line import SpokenLine, Word
from webui.answering import Context, answer, values_of
from webui.search.forms import SearchForm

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
    query = request.GET.get("q", "").strip()

    def search() -> Context:
        values_of(form)
        if not query:
            return {}
        snapshot = take_snapshot()
        line = snapshot.pronouncer.pronounce(query)
        found = find(snapshot, line)
        if "table" in found:
            found["table"] = (f"{request.path[1:]}-{query}", *found["table"])
        return found | {
            "readings": readings(query, line),
            "search_for": _search_for(request),
            "pronouncer": snapshot.pronouncer,
            "unspoken": line.unspoken,
            "completions": completed(snapshot, request.GET["q"]),
        }

    return answer(request, template, search, form=form, q=query, **always)


def _search_for(request: HttpRequest) -> str:
    """The address of this search, up to its query."""
    options = [(name, value) for name, value in request.GET.items() if name not in ("q", "more")]
    return "?" + urlencode([*options, ("q", "")])


def readings(query: str, line: SpokenLine) -> list[Reading]:
    return [
        Reading(
            word,
            to_ipa(word.phones),
            [(to_ipa(phones), word.written_as(query, phones)) for phones in word.readings[1:]],
            word.written_as(query, word.phones),
        )
        for word in line.words
    ]


def completed(snapshot: Snapshot, typed: str) -> list[str]:
    before, space, last = typed.rpartition(" ")
    words = [match.word for match in completions(snapshot, last, COMPLETIONS)]
    return [before + space + word for word in words if word != last.lower()]
