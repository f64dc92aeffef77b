"""How every page that takes a query answers: with a result, a file of it, or what is wrong."""

from collections.abc import Callable
from typing import Any

from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import patch_vary_headers

from phonetics.errors import InputError
from webui.downloads import download
from webui.serving.htmx import is_htmx

Context = dict[str, Any]


def answer(
    request: HttpRequest, template: str, find: Callable[[], Context], **always: Any
) -> HttpResponse:
    """Render what `find` returns. A "table" in it (name, headings, rows) can be downloaded."""
    try:
        found = find()
    except InputError as error:
        found = {"problem": str(error)}
    if "table" in found and (file := download(request, *found["table"])):
        return file
    # htmx shows nothing of a refusal, and a half-typed pattern should just say what is wrong.
    is_refused = "problem" in found and not is_htmx(request)
    response = render(request, template, always | found, status=400 if is_refused else 200)
    # A live answer has no options in its form, so Back must not show it in place of the page.
    patch_vary_headers(response, ["HX-Request"])
    return response


def values_of(form: Form) -> dict[str, Any]:
    if not form.is_valid():
        problems = (f"{form[name].label}: {errors[0]}" for name, errors in form.errors.items())
        raise InputError(" ".join(problems))
    return form.cleaned_data
