from collections.abc import Callable
from typing import Any, TypeVar

from django.forms import Form
from django.http import HttpRequest, HttpResponse

from corpus.snapshot import Snapshot, take_snapshot
from webui.answering import Context, answer, values_of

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

    def find() -> Context:
        given, snapshot = values_of(form), take_snapshot()
        return {"pronouncer": snapshot.pronouncer, **run(snapshot, given)}

    return answer(request, template, find, form=form, **always)
