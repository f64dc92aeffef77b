"""All that a preview's list shows, and where in it a poem is."""

from typing import Any

from django.core.paginator import Paginator
from django.http import QueryDict
from django.urls import reverse

from corpus.models import Upload
from corpus.poems import previewing, receiving
from corpus.poems.importing import MOST_PROBLEMS
from corpus.poems.staging import FilePreview
from webui.poems.forms import ReadAgainForm

POEMS_A_PAGE = 100
_MOST_FILES_UNFOLDED = 3  # more would push the poems off the first screen
_FEWEST_PROBLEMS_LISTED = 20  # for a file, however many files share the page


def preview_context(upload: Upload, query: QueryDict) -> dict[str, Any]:
    listed = previewing.listed(upload)
    page = Paginator(listed, POEMS_A_PAGE).get_page(query.get("page"))
    rows = list(page)
    compares_all = page.paginator.count <= previewing.MOST_COMPARED
    twins = previewing.twins(upload, list(listed) if compares_all else rows)
    most_problems = max(MOST_PROBLEMS // len(upload.previews), _FEWEST_PROBLEMS_LISTED)
    files = [_file(upload, number, most_problems) for number in range(len(upload.previews))]
    return {
        "upload": upload,
        "page": page,
        "rows": [
            {
                "poem": row,
                "number": number,
                "is_doubtful": row.is_doubtful,
                "twin": twins.get(row.pk),
                "file_name": files[row.file_number]["name"] if len(files) > 1 else "",
            }
            for number, row in enumerate(rows, page.start_index())
        ],
        "totals": previewing.totals(upload),
        "twin_count": len(twins),
        "compares_all": compares_all,
        "files": files,
        "folds_files": len(files) > _MOST_FILES_UNFOLDED,
        "left_out_of_files": sum(file.get("left_out_count", 0) for file in files),
        "collections": sorted({file["collection"] for file in files if "collection" in file}),
        "has_pasted_text": any(file["is_pasted"] for file in files),
    }


def list_address(upload_id: int, place: int) -> str:
    """Of the poem at this place in the list, from 0."""
    page = place // POEMS_A_PAGE + 1
    query = {"page": page} if page > 1 else None
    return reverse("upload", args=[upload_id], query=query, fragment=f"poem-{place + 1}")


def _file(upload: Upload, number: int, most_problems: int) -> FilePreview:
    preview: FilePreview = upload.previews[number]
    is_pasted = preview["name"] == receiving.PASTED
    chosen = {"format": upload.format, "encoding": upload.encoding} | preview.get("chosen", {})
    return preview | {
        "is_pasted": is_pasted,
        "form": ReadAgainForm(initial=chosen, auto_id=f"file-{number}-%s", label_suffix=""),
        "problems": preview.get("problems", [])[:most_problems],
        "left_out": preview.get("left_out", [])[:most_problems],
    }
