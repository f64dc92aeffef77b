from collections.abc import Iterator, Sequence
from contextlib import suppress
from operator import attrgetter

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from corpus.index.scopes import Scope
from corpus.models import Poet
from corpus.poems.names import named, poet_id_of
from corpus.search.phrases import similar_phrases
from corpus.search.similar_lines import By, similar_lines
from corpus.search.similar_words import paper_words, similar_words, with_homophones
from corpus.snapshot import Snapshot
from phonetics.errors import InputError
from phonetics.verse.line import SpokenLine
from webui.answering import Context
from webui.search.forms import LineForm, MetreForm, WordForm
from webui.search.running import search_page

WORDS, MORE_WORDS = 48, 300
PHRASES = 40
LINES = 25
POETS_OFFERED = 300


@require_safe
def words(request: HttpRequest) -> HttpResponse:
    form = WordForm(request.GET)

    def find(snapshot: Snapshot, query: SpokenLine) -> Context:
        given, filters = form.cleaned_data, form.filters()
        limit = MORE_WORDS if given["more"] else WORDS
        matches = similar_words(snapshot, query, limit, filters, given["lean"])
        rows = with_homophones(snapshot, matches, query, filters)
        return {
            "rows": rows,
            "table": _table(matches, "word", "phones", "score"),
            "has_more": len(matches) == WORDS,
            "paper": paper_words(snapshot, query, len(rows), filters) if given["paper"] else [],
        }

    return search_page(request, "search/words.html", form, find)


@require_safe
def phrases(request: HttpRequest) -> HttpResponse:
    form = MetreForm(request.GET)

    def find(snapshot: Snapshot, query: SpokenLine) -> Context:
        found = similar_phrases(snapshot, query, PHRASES, form.filters())
        return {"phrases": found, "table": _table(found, "text", "phones", "score")}

    return search_page(request, "search/phrases.html", form, find)


@require_safe
def lines(request: HttpRequest) -> HttpResponse:
    data = request.GET.copy()
    poet = request.GET.get("poet", "")
    if poet.isdecimal():  # other pages link here by id, but the box shows names
        with suppress(InputError):
            data["poet"] = named(Poet, poet).name or poet
    form = LineForm(data)

    def find(snapshot: Snapshot, query: SpokenLine) -> Context:
        given = form.cleaned_data
        poet_id = poet_id_of(given["poet"])
        scope = Scope(poet_id, given["collection"] and given["collection"].pk, given["syllables"])
        by: By = given["by"] or "whole"
        found = similar_lines(snapshot, query, LINES, by, scope, given["offensive"])
        return {"lines": found, "table": _table(found, "text", "poet", "poem", "score")}

    poets = Poet.objects.exclude(name="").values_list("name", flat=True)[:POETS_OFFERED]
    return search_page(request, "search/lines.html", form, find, poets=poets)


def _table(matches: Sequence[object], *fields: str) -> tuple[Sequence[str], Iterator[list[object]]]:
    values = map(attrgetter(*fields), matches)
    return fields, ([" ".join(v) if isinstance(v, tuple) else v for v in row] for row in values)
