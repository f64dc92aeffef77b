from collections.abc import Callable
from typing import Any, TypeVar

from django.forms import Form
from django.http import HttpRequest, HttpResponse

from corpus.snapshot import Snapshot, snapshot
from phonetics.errors import InputError
from webui.downloads import download
from webui.search.running import Context, answer, problems_of

F = TypeVar("F", bound=Form)


def filled(form_class: type[F], *sources: Any) -> F:
    """A form bound to its fields' initial values and then to each source, so that a page opens
    with an example and a short address is enough."""
    data = {name: field.initial for name, field in form_class.base_fields.items()}
    for source in sources:
        data |= source.items()
    return form_class(data, label_suffix="")


def play(
    request: HttpRequest,
    template: str,
    form: Form,
    run: Callable[[Snapshot, dict[str, Any]], Context],
    **always: Any,
) -> HttpResponse:
    """Render a template that extends studio/instrument.html, with what `run` makes of the form."""
    context: Context = {"form": form, **always}
    if form.is_valid():
        try:
            now = snapshot()
            context |= {"pronouncer": now.pronouncer, **run(now, form.cleaned_data)}
        except InputError as error:
            context["problem"] = str(error)
    else:
        context["problem"] = problems_of(form)
    table = context.get("table")  # a name, headings and rows, where the result can be saved
    return (table and download(request, *table)) or answer(request, template, context)
