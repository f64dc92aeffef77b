"""One poem of a preview: all its text, and the forms that correct it."""

from dataclasses import dataclass
from itertools import repeat

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from corpus.formats.poems import Poem, Stanza
from corpus.models import StagedPoem, Upload
from corpus.poems import previewing
from corpus.poems.importing import MOST_PROBLEMS, sentences
from corpus.poems.staged_poems import as_it_will_be_stored, poem_of
from webui.accounts.access import curators_only
from webui.poems.browsing import LINES_A_PAGE
from webui.poems.forms import PlaceForm, cleaned
from webui.poems.imports import back_to_upload
from webui.poems.preview_list import list_address


@dataclass(frozen=True, slots=True)
class _Line:
    number: int  # in its poem, from 1
    stanza: int
    opens_stanza: bool
    text: str
    indent: int
    label: str


@curators_only
@require_safe
@never_cache
def staged_poem(request: HttpRequest, upload_id: int, poem_id: int) -> HttpResponse:
    # The upload first, so that the forms never claim to have seen more than the page shows.
    upload = Upload.objects.filter(pk=upload_id, job=None).first()
    row = upload.poems.filter(pk__lte=poem_id).order_by("pk").last() if upload else None
    if upload is None or row is None:  # since read again, imported or discarded
        return back_to_upload(upload_id)
    if row.pk != poem_id:  # Back, after a merge: most likely it went into this one
        return redirect(list_address(upload_id, previewing.place_in_list(row)))
    poem, above = as_it_will_be_stored(row), previewing.poem_above(row)
    held_place = cleaned(PlaceForm(request.GET))["place"]
    context = {
        "upload": upload,
        "poem": row,
        "file_name": upload.previews[row.file_number]["name"],
        "page": Paginator(_lines(poem), LINES_A_PAGE).get_page(request.GET.get("page")),
        "doubts": sentences(poem.doubts[:MOST_PROBLEMS]),
        "problems": sentences(poem.all_problems[:MOST_PROBLEMS]),
        "twin": previewing.twins(upload, [row]).get(row.pk),
        "above": above,
        "above_ends": poem_of(above).lines[-1] if above else "",
        "held_place": held_place,
        **_neighbours(upload, row, held_place),
    }
    return render(request, "collections/preview_poem.html", context)


def poem_address(row: StagedPoem, held_place: int | None = None, line: int = 0) -> str:
    """`held_place` is where the curator was in the list, if a merge has led elsewhere."""
    query = {} if held_place is None else {"place": held_place}
    if line > LINES_A_PAGE:
        query["page"] = (line - 1) // LINES_A_PAGE + 1
    fragment = f"line-{line}" if line else None
    return reverse("staged-poem", args=[row.upload_id, row.pk], query=query, fragment=fragment)


def _neighbours(upload: Upload, row: StagedPoem, held_place: int | None) -> dict[str, object]:
    listed = previewing.listed(upload)
    last = listed.count() - 1
    place = previewing.place_in_list(row) if held_place is None else min(held_place, last + 1)
    return {
        "list_address": list_address(upload.pk, min(place, last)),
        "previous": _other_than(row, list(listed[max(place - 2, 0) : place])[::-1]),
        "next": _other_than(row, list(listed[place : place + 2])),
    }


def _other_than(row: StagedPoem, rows: list[StagedPoem]) -> StagedPoem | None:
    return next((other for other in rows if other != row), None)


def _lines(poem: Poem) -> list[_Line]:
    lines: list[_Line] = []
    for index, stanza in enumerate([*poem.stanzas, Stanza(poem.loose_lines)]):
        labels = [*stanza.scheme, *[""] * len(stanza.lines)]
        verse = zip(stanza.lines, stanza.indents or repeat(0), labels, strict=False)
        for place, (text, indent, label) in enumerate(verse):
            lines.append(_Line(len(lines) + 1, index, place == 0, text, indent, label))
    return lines
