from typing import cast
from urllib.parse import urlencode

from django.contrib import messages
from django.contrib.auth.models import User
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from corpus.formats.poems import clean
from corpus.models import Poem, Stanza
from corpus.reviewing.history import poem_history
from corpus.reviewing.poem_schemes import set_poem_scheme, suggested_labels
from corpus.reviewing.queue import with_lines
from phonetics.errors import InputError
from webui.accounts.access import curators_only
from webui.answering import values_of
from webui.desk.forms import ChangeForm, QueueForm
from webui.desk.history_pages import status_of

STANZAS_A_PAGE = 40


@require_http_methods(["GET", "HEAD", "POST"])
def poem_scheme(request: HttpRequest, poem_id: int) -> HttpResponse:
    poem = get_object_or_404(Poem.objects.select_related("poet"), pk=poem_id)
    return _save(request, poem) if request.method == "POST" else _show(request, poem, {})


@curators_only
def _save(request: HttpRequest, poem: Poem) -> HttpResponse:
    edits = _edits(request.POST, poem)
    try:
        seen = values_of(ChangeForm(request.POST))["seen"]
        if not edits or not _are_saved(edits):  # as they are when Save is pressed twice
            set_poem_scheme(poem, cast(User, request.user), edits, seen)
    except InputError as error:
        return _show(request, poem, edits, error)
    messages.success(request, "The poem-wide scheme is saved.")
    query = request.GET.copy()
    query.pop("fill", None)
    return redirect(reverse("poem-scheme", args=[poem.pk], query=query))


def _edits(form: QueryDict, poem: Poem) -> dict[int, str]:
    """The fields that the curator changed, by stanza. The rest may be out of date."""
    edits = {}
    for pk in Stanza.with_retired.filter(poem=poem).values_list("pk", flat=True):
        typed = form.get(f"stanza-{pk}")
        if typed is not None and clean(typed) != form.get(f"was-{pk}"):
            edits[pk] = clean(typed)
    return edits


def _are_saved(edits: dict[int, str]) -> bool:
    saved = Stanza.objects.filter(pk__in=edits).values_list("pk", "poem_scheme")
    return {pk: "".join(labels) for pk, labels in saved} == {
        pk: typed.replace(" ", "") for pk, typed in edits.items()
    }


def _show(
    request: HttpRequest, poem: Poem, typed: dict[int, str], error: InputError | None = None
) -> HttpResponse:
    past = list(poem_history(poem)) if request.user.is_authenticated else []
    pages = Paginator(poem.stanzas.order_by("position"), STANZAS_A_PAGE)
    # The stanza that the curator came from chooses the page, and is the way back.
    queue_form = QueueForm(request.GET)
    origin = poem.stanzas.filter(pk=queue_form.cleaned_data["then"]).first()
    own_page = origin.position // STANZAS_A_PAGE + 1 if origin else 1
    page = pages.get_page(request.GET.get("page", own_page))
    stanzas = with_lines(cast(QuerySet[Stanza], page.object_list), "end_word")
    rows = []
    for (stanza, ends), suggested in zip(stanzas, suggested_labels(stanzas), strict=True):
        labels = suggested if "fill" in request.GET and not error else stanza.poem_scheme
        value = typed.get(stanza.pk, " ".join(labels))
        rows.append((stanza, ends, suggested, value))
    shown = {stanza.pk for stanza, _ in stanzas}
    context = {
        "error": error,
        "regrouped": [text for pk, text in typed.items() if text and pk not in shown],
        "poem": poem,
        "page": page,
        "rows": rows,
        "origin": origin,
        "back": origin and queue_form.address(origin, then=None),
        "place": urlencode(queue_form.query()),
        "history": past,
        "seen": past[0].pk if past else 0,
    }
    return render(request, "desk/poem_scheme.html", context, status=status_of(error))
