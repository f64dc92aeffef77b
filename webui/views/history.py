from typing import cast

from django.contrib import messages
from django.contrib.auth.models import User
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path, reverse
from django.views.decorators.http import require_POST, require_safe

from corpus.models import Review
from corpus.reviewing.history import reviews
from corpus.reviewing.passages import current
from corpus.reviewing.reverting import last_standing, set_undone
from phonetics.errors import InputError
from webui.access import curators_only
from webui.forms.desk import QueueForm, checked

REVIEWS_A_PAGE = 50


@require_safe
def activity(request: HttpRequest) -> HttpResponse:
    found = reviews().prefetch_related("stanza__poem__poet")
    if name := request.GET.get("curator", ""):
        found = found.filter(curator__username=name)
    page = Paginator(found, REVIEWS_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "desk/activity.html", {"page": page, "name": name})


@require_POST
@curators_only
def revert(request: HttpRequest, review_id: int, undone: bool) -> HttpResponse:
    """Lands where the result can be seen."""
    review, walk = get_object_or_404(Review, pk=review_id), checked(QueueForm(request.GET))
    try:
        set_undone(review, cast(User, request.user), undone)
        messages.success(request, f"{'Reverted' if undone else 'Restored'}: {review}.")
    except InputError as error:
        messages.error(request, str(error))
    if review.action == Review.Action.POEM_SCHEME:
        query = walk.query(then=walk.cleaned_data["then"] or review.stanza_id)
        return redirect(reverse("poem-scheme", args=[review.stanza.poem_id], query=query))
    return redirect(walk.back_to(current(review.stanza)))


def undoable(request: HttpRequest) -> Review | None:
    may_curate = request.user.has_perm("corpus.curate")
    return last_standing(cast(User, request.user)) if may_curate else None


urlpatterns = [
    path("desk/history", activity, name="activity"),
    path("desk/reviews/<int:review_id>/revert", revert, {"undone": True}, name="revert"),
    path("desk/reviews/<int:review_id>/restore", revert, {"undone": False}, name="restore"),
]
