"""Let any page of results be copied or saved. Its template includes "downloads/buttons.html"."""

from collections.abc import Iterable, Sequence

from django.http import HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from corpus.formats import spreadsheet

# Without it, Excel takes UTF-8 for its local code page.
BYTE_ORDER_MARK = "\ufeff"


def download(
    request: HttpRequest, name: str, headings: Sequence[str], rows: Iterable[Sequence[object]]
) -> HttpResponse | None:
    """The file that `?download=` asks for, if it does: all columns as CSV, or the first as text."""
    kind = request.GET.get("download")
    if kind == "csv":
        text, media = BYTE_ORDER_MARK + "".join(spreadsheet.write(headings, rows)), "text/csv"
    elif kind == "txt":
        text, media = "".join(f"{row[0]}\n" for row in rows), "text/plain"
    else:
        return None
    return HttpResponse(text, headers=attachment(name, kind, media))


def attachment(name: str, suffix: str, media: str) -> dict[str, str]:
    file_name = f"{slugify(name)[:60] or 'soundalike'}.{suffix}"
    return {
        "Content-Type": f"{media}; charset=utf-8",
        "Content-Disposition": content_disposition_header(True, file_name) or "",
    }
