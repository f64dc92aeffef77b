from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from corpus.snapshot import Snapshot, take_snapshot
from phonetics.errors import InputError
from phonetics.reading.espeak import speak
from phonetics.transcription import parse_phones
from phonetics.verse.line import SpokenLine
from webui.answering import Context
from webui.search.forms import SearchForm
from webui.search.running import search_page

MOST_PHONES_SPOKEN = 500  # about a sonnet
EXAMPLES = ("tear", "’Twas brillig, and the slithy toves", "my dayes of ioy", "1999", "/ˈbuːbə/")


@require_safe
def pronounce(request: HttpRequest) -> HttpResponse:
    edit: Context = {}
    if "phones" in request.GET:
        try:
            return redirect(reverse("pronounce", query={"q": _edited_query(request)}))
        except InputError as error:
            edit = {"at": request.GET.get("at"), "typed": request.GET["phones"], "error": error}
    form = SearchForm(request.GET)
    return search_page(request, "pronounce/page.html", form, _whole, edit=edit, examples=EXAMPLES)


@require_safe
@cache_control(max_age=60)
def hear(request: HttpRequest) -> HttpResponse:
    spoken = take_snapshot().pronouncer.pronounce(request.GET.get("q", ""))
    if len(spoken.phones) > MOST_PHONES_SPOKEN:
        raise InputError(f"That is too long to say: the limit is {MOST_PHONES_SPOKEN} phones.")
    return HttpResponse(speak(word.phones for word in spoken.words), content_type="audio/wav")


def _whole(snapshot: Snapshot, spoken: SpokenLine) -> Context:
    return {"spoken": spoken, "can_hear": len(spoken.phones) <= MOST_PHONES_SPOKEN}


def _edited_query(request: HttpRequest) -> str:
    query = request.GET.get("q", "").strip()
    for word in take_snapshot().pronouncer.pronounce(query).words:
        if str(word.start) == request.GET.get("at"):
            return word.written_as(query, parse_phones(request.GET["phones"]))
    raise InputError("No word starts there.")
