from typing import cast
from urllib.parse import urlencode

from django.contrib import messages
from django.contrib.auth.models import User
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from corpus.models import Review
from corpus.reviewing.history import Conflict, current, reviews
from corpus.reviewing.reverting import (
    Blocked,
    last_standing,
    later_decisions,
    obstacles,
    set_undone,
)
from phonetics.errors import InputError
from webui.accounts.access import curators_only, signed_in_only
from webui.answering import values_of
from webui.desk.forms import QueueForm, RevertForm

REVIEWS_A_PAGE = 50


@require_safe
@signed_in_only
def activity(request: HttpRequest) -> HttpResponse:
    found = reviews().prefetch_related("stanza__poem__poet")
    if name := request.GET.get("curator", ""):
        found = found.filter(curator__username=name)
    page = Paginator(found, REVIEWS_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "desk/activity.html", {"page": page, "name": name})


@require_http_methods(["GET", "HEAD", "POST"])
@curators_only
def revert(request: HttpRequest, review_id: int, undone: bool) -> HttpResponse:
    """Lands where the result can be seen, or else on a page of what is in the way."""
    review = get_object_or_404(Review, pk=review_id, target=None)
    queue_form = QueueForm(request.GET)
    if request.method != "POST":
        if review.undone == undone:
            return redirect(_place_of(review, queue_form))
        return _ask(request, review, queue_form)
    along = values_of(RevertForm(request.POST))["along"]
    try:
        set_undone(review, cast(User, request.user), undone, [other.pk for other in along])
    except Blocked as error:
        messages.error(request, str(error))
        return redirect(request.get_full_path())
    except InputError as error:
        messages.error(request, str(error))
    else:
        messages.success(request, _outcome(review, len(along)))
    return redirect(_place_of(review, queue_form))


def _ask(request: HttpRequest, review: Review, queue_form: QueueForm) -> HttpResponse:
    context = {
        "review": review,
        "verb": "restore" if review.undone else "revert",
        "obstacles": obstacles(review),
        "back": _place_of(review, queue_form),
        "place": urlencode(queue_form.query()),
    }
    return render(request, "desk/obstacles.html", context)


def _outcome(review: Review, others: int) -> str:
    if names := sorted({str(later.curator) for later in later_decisions(review)}):
        counts = "no longer counts" if review.undone else "counts again"
        return (
            f"{review.curator}’s decision {counts}. "
            f"What {' and '.join(names)} decided on these lines since then still stands."
        )
    if not review.undone:
        return f"Restored: {review}."
    return f"Reverted: {review}{f', and {others} more that rested on it' if others else ''}."


def _place_of(review: Review, queue_form: QueueForm) -> str:
    if review.action == Review.Action.POEM_SCHEME:
        query = queue_form.query(then=queue_form.cleaned_data["then"] or review.stanza_id)
        return reverse("poem-scheme", args=[review.stanza.poem_id], query=query)
    return queue_form.back_to(current(review.stanza))


def status_of(error: InputError | None) -> int:
    """Of a page that is shown again with the reason why its form was not saved."""
    if error is None:
        return 200
    return 409 if isinstance(error, Conflict) else 400


def undoable(request: HttpRequest) -> Review | None:
    may_curate = request.user.has_perm("corpus.curate")
    return last_standing(cast(User, request.user)) if may_curate else None
