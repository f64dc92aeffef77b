from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path, reverse
from django.views.decorators.http import require_safe

from corpus.models import Stanza
from corpus.reviewing.history import opinions_in_dispute
from corpus.reviewing.queue import Place, why, with_verse
from webui.forms.desk import QueueForm, checked

STANZAS_A_PAGE = 30


@require_safe
def queue(request: HttpRequest) -> HttpResponse:
    form = checked(QueueForm(request.GET))
    page = Paginator(form.queue.stanzas(), STANZAS_A_PAGE).get_page(request.GET.get("page"))
    stanzas = with_verse(page.object_list)
    disputes = opinions_in_dispute(stanzas)
    items = [
        (stanza, address_in_queue(stanza, form), why(stanza), disputes.get(stanza.pk))
        for stanza in stanzas
    ]
    return render(request, "desk/queue.html", {"form": form, "page": page, "items": items})


def address_in_queue(stanza: Stanza, form: QueueForm) -> str:
    return reverse("stanza", args=[stanza.pk], query=form.query(at=str(Place.of(stanza))))


urlpatterns = [path("desk", queue, name="queue")]
