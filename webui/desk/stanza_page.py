"""The screen for one stanza. Its forms all post to its own address, and `do` says which."""

from collections.abc import Callable
from typing import cast
from urllib.parse import urlencode, urlsplit

from django.contrib import messages
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from corpus.models import Stanza
from corpus.reviewing import deciding, regrouping, wording
from corpus.reviewing.history import current, stanza_at
from corpus.reviewing.poem_schemes import contradicts
from phonetics.errors import InputError
from webui.accounts.access import curators_only
from webui.answering import values_of
from webui.desk.forms import LONGEST_TEXT, ChangeForm, DecisionForm, LineForm, QueueForm, SplitForm
from webui.desk.history_pages import status_of, undoable
from webui.desk.stanza_context import draft, stanza_context


@require_http_methods(["GET", "HEAD", "POST"])
def stanza(request: HttpRequest, stanza_id: int) -> HttpResponse:
    found, queue_form = _find(stanza_id), QueueForm(request.GET)
    if request.method == "POST":
        return _change(request, found, queue_form)
    if found.status == Stanza.Status.RETIRED:
        return redirect(queue_form.address(current(found)))
    return _show(request, found, queue_form, request.POST)


@require_safe
def skip(request: HttpRequest, stanza_id: int) -> HttpResponse:
    return _go(request, _onward(request, _find(stanza_id), QueueForm(request.GET)))


@require_safe
def arcs(request: HttpRequest, stanza_id: int) -> HttpResponse:
    """Draw a scheme as it is being typed."""
    found = _find(stanza_id)
    column = draft(found, request.GET.get("scheme", ""))
    return render(request, "desk/arcs.html", {"column": column})


@curators_only
def _change(request: HttpRequest, stanza: Stanza, queue_form: QueueForm) -> HttpResponse:
    action = _ACTIONS.get(request.POST.get("do", "decide"))
    if action is None:
        raise InputError("The desk has no such action.")
    try:
        return _go(request, action(request, stanza, queue_form))
    except InputError as error:
        stanza, sent = _follow_line(stanza, request.POST)
        return _show(request, stanza, queue_form, sent, error)


def _follow_line(stanza: Stanza, sent: QueryDict) -> tuple[Stanza, QueryDict]:
    """After a split or a join, the line that a form names has another stanza and number."""
    name = "line" if sent.get("do") == "fix-line" else "after"
    positions = {str(number): position for number, position in enumerate(stanza.span, 1)}
    if (position := positions.get(sent.get(name, ""))) is None:
        return current(stanza), sent
    stanza, sent = stanza_at(stanza.poem_id, position), sent.copy()
    sent[name] = str(position - stanza.span.start + 1)
    return stanza, sent


def _decide(request: HttpRequest, stanza: Stanza, queue_form: QueueForm) -> str:
    given = values_of(DecisionForm(request.POST))
    scheme = given["choice"] or given["scheme"]
    deciding.decide(stanza, _curator(request), scheme, given["seen"], given["note"])
    if stanza.status == Stanza.Status.DISPUTED:
        messages.info(request, f"Saved. Curators disagree on {stanza}, so it stays in the queue.")
    if contradicts(stanza.poem_scheme, stanza.scheme):
        messages.info(request, "Saved. The poem-wide scheme no longer fits this stanza.")
        return queue_form.address(stanza)
    return _onward(request, stanza, queue_form)


def _note(request: HttpRequest, stanza: Stanza, queue_form: QueueForm) -> str:
    given = values_of(DecisionForm(request.POST))
    deciding.add_note(stanza, _curator(request), given["note"])
    is_drafted = given["scheme"] != given["shown"]
    return queue_form.address(stanza, scheme=given["scheme"][:LONGEST_TEXT] if is_drafted else None)


def _fix_line(request: HttpRequest, stanza: Stanza, queue_form: QueueForm) -> str:
    given = values_of(LineForm(request.POST))
    wording.fix_line(stanza, _curator(request), given["line"], given["text"], given["seen"])
    return queue_form.address(stanza)


def _split(request: HttpRequest, stanza: Stanza, queue_form: QueueForm) -> str:
    given = values_of(SplitForm(request.POST))
    first, second = regrouping.split(stanza, _curator(request), given["after"], given["seen"])
    return queue_form.address(first, then=second.pk)


def _join(request: HttpRequest, stanza: Stanza, queue_form: QueueForm) -> str:
    seen = values_of(ChangeForm(request.POST))["seen"]
    return queue_form.address(regrouping.join(stanza, _curator(request), seen))


# Each returns the address to go to.
_ACTIONS: dict[str, Callable[[HttpRequest, Stanza, QueueForm], str]] = {
    "decide": _decide,
    "note": _note,
    "fix-line": _fix_line,
    "split": _split,
    "join": _join,
}


def _show(
    request: HttpRequest,
    stanza: Stanza,
    queue_form: QueueForm,
    sent: QueryDict,
    error: InputError | None = None,
) -> HttpResponse:
    typed = sent.get("choice") or sent.get("scheme") or request.GET.get("scheme")
    context = stanza_context(stanza, typed, request.user.is_authenticated) | {
        "here": queue_form.address(stanza),
        "queue": queue_form.list_address,
        "place": urlencode(queue_form.query()),
        "sent": sent,
        "typed": typed,
        "last": undoable(request),
        "error": error,
    }
    return render(request, "desk/stanza.html", context, status=status_of(error))


def _go(request: HttpRequest, address: str) -> HttpResponse:
    """The browser fetches the next screen while the curator reads. If that is where they are
    going, and there is nothing to tell them, it lacks only what Undo would now do."""
    if request.headers.get("Prefetched") != address or messages.get_messages(request):
        return redirect(address)
    context = {"last": undoable(request), "place": urlsplit(address).query}
    response = render(request, "desk/undo.html", context)
    response["HX-Push-Url"] = response["Prefetched"] = address
    return response


def _onward(request: HttpRequest, stanza: Stanza, queue_form: QueueForm) -> str:
    others = Stanza.objects.exclude(pk=stanza.pk)
    if second_part := others.filter(pk=queue_form.cleaned_data["then"]).first():
        return queue_form.address(second_part, then=None)
    if following := queue_form.queue.following(stanza, queue_form.cleaned_data["at"]):
        return queue_form.move_to(following)
    messages.info(request, "That was the last stanza of this queue.")
    return queue_form.list_address


def _find(stanza_id: int) -> Stanza:
    return get_object_or_404(Stanza.with_retired, pk=stanza_id)


def _curator(request: HttpRequest) -> User:
    return cast(User, request.user)
