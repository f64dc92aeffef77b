"""The admins' page of accounts."""

from django.contrib import messages
from django.contrib.auth.models import User
from django.db.models.functions import Lower
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from phonetics.errors import InputError
from webui.accounts import membership
from webui.accounts.access import admins_only


@require_http_methods(["GET", "HEAD", "POST"])
@admins_only
def list_and_invite(request: HttpRequest) -> HttpResponse:
    name, problem = request.POST.get("name", ""), ""
    if request.method == "POST":
        try:
            user = membership.invite(name)
            if not user.has_usable_password():
                return redirect("account-link", user.pk)
            # Perhaps another person of that name, who must not be handed this account.
            problem = f"“{user}” has an account. If they need a new link, it is in the list below."
        except InputError as error:
            problem = str(error)
    people = User.objects.order_by("-is_active", Lower("username"), "pk")
    context = {"people": people, "name": name, "problem": problem}
    return render(request, "accounts/list.html", context, status=400 if problem else 200)


@require_safe
@never_cache
@admins_only
def link(request: HttpRequest, user_id: int) -> HttpResponse:
    person = get_object_or_404(User, pk=user_id)
    if not person.is_active:
        messages.error(request, f"“{person}” is deactivated, so no link would work.")
        return redirect("accounts")
    context = {"person": person, "link": membership.sign_in_link(person)}
    return render(request, "accounts/link.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@admins_only
def set_active(request: HttpRequest, user_id: int, is_active: bool) -> HttpResponse:
    """Asked on a page of its own: in the list, a double click could land on the next account."""
    person = get_object_or_404(User, pk=user_id)
    if request.method != "POST":
        context = {"person": person, "verb": "Reactivate" if is_active else "Deactivate"}
        return render(request, "accounts/set_active.html", context)
    try:
        membership.set_active(person, is_active)
        state = "active again" if is_active else "deactivated"
        messages.success(request, f"“{person}” is {state}.")
    except InputError as error:
        messages.error(request, str(error))
    return redirect("accounts")
