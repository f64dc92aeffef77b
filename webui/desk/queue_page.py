from typing import cast

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from corpus.models import Stanza
from corpus.reviewing.opinions import opinions_in_dispute
from corpus.reviewing.queue import why, with_lines
from webui.desk.forms import QueueForm
from webui.desk.history_pages import undoable

STANZAS_A_PAGE = 30


@require_safe
def queue(request: HttpRequest) -> HttpResponse:
    form = QueueForm(request.GET)
    page = Paginator(form.queue.stanzas(), STANZAS_A_PAGE).get_page(request.GET.get("page"))
    stanzas = with_lines(cast(QuerySet[Stanza], page.object_list))
    is_signed_in = request.user.is_authenticated
    disputes = opinions_in_dispute(stanza for stanza, _ in stanzas) if is_signed_in else {}
    items = [
        (stanza, lines, form.move_to(stanza), why(stanza), disputes.get(stanza.pk))
        for stanza, lines in stanzas
    ]
    context = {"form": form, "page": page, "items": items, "last": undoable(request)}
    return render(request, "desk/queue.html", context)
