from itertools import groupby

from django.core.paginator import Paginator
from django.db.models import Count, Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from corpus.models import Line, Poem, Poet
from corpus.setup import lacks_chicago

ROWS_A_PAGE = 200
LINES_A_PAGE = 400


@require_safe
def poets(request: HttpRequest) -> HttpResponse:
    name = request.GET.get("name", "").strip()
    found = (
        Poet.objects.filter(name__icontains=name)
        .annotate(poem_count=Count("poems"), line_count=Sum("poems__line_count"))
        .filter(poem_count__gt=0)
        .order_by("name")
    )
    page = Paginator(found, ROWS_A_PAGE).get_page(request.GET.get("page"))
    context = {"page": page, "name": name, "lacks_chicago": lacks_chicago()}
    return render(request, "poems/poets.html", context)


@require_safe
def poet(request: HttpRequest, poet_id: int) -> HttpResponse:
    poet = get_object_or_404(Poet, pk=poet_id)
    poems = poet.poems.select_related("collection").order_by("pk")
    page = Paginator(poems, ROWS_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "poems/poet.html", {"poet": poet, "page": page})


@require_safe
def poem(request: HttpRequest, poem_id: int) -> HttpResponse:
    poem = get_object_or_404(Poem.objects.select_related("poet", "collection"), pk=poem_id)
    page = Paginator(range(poem.line_count), LINES_A_PAGE).get_page(request.GET.get("page"))
    span = poem.lines.filter(position__range=(page.start_index() - 1, page.end_index() - 1))
    # Whole stanzas, even where the page's edge falls inside one.
    whole = poem.lines.filter(stanza__in=span.values("stanza"))
    lines = (whole | span).defer("sound", "words").prefetch_related("stanza").order_by("position")
    stanzas = [
        (stanza, _labelled(list(group), stanza.scheme if stanza else []))
        for stanza, group in groupby(lines, lambda line: line.stanza)
    ]
    return render(request, "poems/poem.html", {"poem": poem, "page": page, "stanzas": stanzas})


@require_safe
def line(request: HttpRequest, line_id: int) -> HttpResponse:
    line = get_object_or_404(Line, pk=line_id)
    page = line.position // LINES_A_PAGE + 1
    address = reverse("poem", args=[line.poem_id], query={"page": page} if page > 1 else None)
    return redirect(f"{address}#line-{line.position + 1}")


def _labelled(lines: list[Line], scheme: list[str]) -> list[tuple[Line, str]]:
    return list(zip(lines, scheme + [""] * len(lines), strict=False))
