from itertools import chain

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from corpus.search.drafts import MAX_LINES, Draft, Written
from corpus.snapshot import Snapshot
from phonetics.verse.fixed_forms import form_name
from phonetics.verse.line import SpokenLine
from webui.answering import Context
from webui.search.forms import USUAL_SCHEME, NextLineForm
from webui.search.running import search_page

SUGGESTIONS = 12
_OFFERED = "aabb abab abcb abba aaba aabba ababbcc abababcc ababcdcdefefgg"
SCHEMES = {scheme: form_name([scheme]) for scheme in _OFFERED.split()}


@require_safe
def next_line(request: HttpRequest) -> HttpResponse:
    """The whole draft is in the address: its first line is `q`, and each later one a `then`."""
    form = NextLineForm(request.GET)
    later = [text.strip() for text in request.GET.getlist("then") if text.strip()]

    def find(snapshot: Snapshot, first: SpokenLine) -> Context:
        given = form.cleaned_data
        draft = Draft(snapshot, [given["q"], *later], given["scheme"] or USUAL_SCHEME)
        found = draft.suggestions(SUGGESTIONS, given["syllables"], given["offensive"])
        stanzas = draft.stanzas()
        return {
            "draft": draft,
            "stanzas": stanzas,
            "table": (["line", "label", "rhyme", "poet", "poem"], map(_row, chain(*stanzas))),
            "is_full": len(draft.texts) == MAX_LINES,
            "suggestions": [(line, [*later, line.text]) for line in found],
        }

    always = {"schemes": SCHEMES, "later": later, "undone": later[:-1]}
    return search_page(request, "rhymes/next_line.html", form, find, **always)


def _row(line: Written) -> list[object]:
    source = [line.source.poem.poet, line.source.poem] if line.source else ["", ""]
    return [line.text, line.label, line.kind or "", *source]
