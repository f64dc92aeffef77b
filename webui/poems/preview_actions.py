"""What a preview's forms post. Each action returns the address at which the curator goes on."""

from collections.abc import Callable
from functools import partial, wraps

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.views.decorators.http import require_POST

from corpus.formats.poems import Poem
from corpus.models import StagedPoem
from corpus.poems import amending, previewing, reshaping, uploading
from phonetics.errors import InputError
from webui.accounts.access import curators_only
from webui.poems import forms
from webui.poems.forms import cleaned
from webui.poems.imports import back_to_upload
from webui.poems.preview_list import list_address
from webui.poems.preview_poem import poem_address


def _action(act: Callable[..., str]) -> Callable[..., HttpResponse]:
    """A refusal is shown above the poem as it now stands, or else above the list."""

    @wraps(act)
    def view(request: HttpRequest, upload_id: int, **ids: int) -> HttpResponse:
        try:
            return redirect(act(request, upload_id, **ids))
        except InputError as error:
            messages.error(request, str(error))
        if "poem_id" in ids and "in_list" not in request.POST:
            return redirect("staged-poem", upload_id, ids["poem_id"])
        return back_to_upload(upload_id)

    return curators_only(require_POST(view))


@_action
def rename(request: HttpRequest, upload_id: int, poem_id: int) -> str:
    sent = cleaned(forms.RenameForm(request.POST))
    change = partial(reshaping.renamed, title=sent["title"], poet=sent["poet"])
    row = amending.reshape(upload_id, poem_id, sent["seen"], change)
    messages.info(request, "The poem was renamed.")
    return poem_address(row, sent["place"])


@_action
def title_as_verse(request: HttpRequest, upload_id: int, poem_id: int) -> str:
    sent = cleaned(forms.TitleForm(request.POST))
    change = partial(reshaping.title_as_verse, stands_alone=sent["title_as"] == "stanza")
    row = amending.reshape(upload_id, poem_id, sent["seen"], change)
    messages.info(request, "The title is now verse.")
    return poem_address(row, sent["place"])


@_action
def first_line_as_title(request: HttpRequest, upload_id: int, poem_id: int) -> str:
    sent = cleaned(forms.ChangeForm(request.POST))
    row = amending.reshape(upload_id, poem_id, sent["seen"], reshaping.first_line_as_title)
    messages.info(request, "The first line is now the title.")
    return poem_address(row, sent["place"])


@_action
def merge(request: HttpRequest, upload_id: int, poem_id: int) -> str:
    sent = cleaned(forms.MergeForm(request.POST))

    def keep_title(poem: Poem) -> Poem:
        if sent["title_as"] == "nothing":
            return poem
        return reshaping.title_as_verse(poem, stands_alone=sent["title_as"] == "stanza")

    place = sent["place"]
    if place is None and (lower := StagedPoem.objects.filter(pk=poem_id).first()):
        place = previewing.place_in_list(lower)
    row, join = amending.merge_upwards(upload_id, poem_id, sent["seen"], keep_title)
    messages.info(request, f"The two are now one poem. They meet at line {join:,}.")
    return poem_address(row, place, line=join)


@_action
def split(request: HttpRequest, upload_id: int, poem_id: int) -> str:
    sent = cleaned(forms.SplitForm(request.POST))
    row = amending.split(upload_id, poem_id, sent["seen"], sent["stanza"])
    messages.info(request, "The poem was split. This is its second part.")
    return poem_address(row)


@_action
def leave_out(request: HttpRequest, upload_id: int, poem_id: int) -> str:
    sent = cleaned(forms.LeaveOutForm(request.POST))
    row = amending.set_left_out(upload_id, poem_id, sent["seen"], not sent["put_back"])
    if "in_list" in request.POST:
        return list_address(upload_id, previewing.place_in_list(row))
    return poem_address(row, sent["place"])


@_action
def leave_out_doubtful(request: HttpRequest, upload_id: int) -> str:
    sent = cleaned(forms.LeaveOutForm(request.POST))
    count = amending.set_doubtful_left_out(upload_id, sent["seen"], not sent["put_back"])
    done = "Put back" if sent["put_back"] else "Left out"
    messages.info(request, f"{done} {count:,} doubtful poem{pluralize(count)}.")
    return reverse("upload", args=[upload_id])


@_action
def read_again(request: HttpRequest, upload_id: int, file_number: int) -> str:
    sent = cleaned(forms.ReadAgainForm(request.POST))
    chosen = {name: sent[name] for name in ("format", "encoding") if name in request.POST}
    uploading.read_again(upload_id, file_number, sent["seen"], chosen)
    return reverse("upload", args=[upload_id])
