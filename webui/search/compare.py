from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from corpus.search.comparing import compare
from corpus.snapshot import take_snapshot
from phonetics.ipa import to_ipa
from phonetics.similarity.comparison import Column
from phonetics.verse.line import SpokenLine
from webui.answering import Context, answer
from webui.search.running import readings

_LIKE = 0.15  # the least likeness that is worth pointing out
_MARKS = {"same": "=", "like": "≈", "unlike": "×", "gap": "·"}


@dataclass(frozen=True)
class Cell:
    phone: str
    ipa: str
    word: str  # that starts here


@require_safe
def comparison(request: HttpRequest) -> HttpResponse:
    a, b = request.GET.get("a", request.GET.get("q", "")).strip(), request.GET.get("b", "").strip()
    return answer(request, "search/compare.html", lambda: _compared(a, b), a=a, b=b, q=a)


def _compared(a: str, b: str) -> Context:
    if not (a and b):
        return {}
    snapshot = take_snapshot()
    first, second = snapshot.pronouncer.pronounce(a), snapshot.pronouncer.pronounce(b)
    found = compare(snapshot, first, second)
    above = _cells([column.first for column in found.columns], first)
    below = _cells([column.second for column in found.columns], second)
    kinds = [_kind(column) for column in found.columns]
    return {
        "found": found,
        "columns": list(zip(above, kinds, map(_MARKS.get, kinds), below, strict=True)),
        "first": readings(a, first),
        "second": readings(b, second),
        "unspoken": first.unspoken + second.unspoken,
    }


def _kind(column: Column) -> str:
    if not (column.first and column.second):
        return "gap"
    if column.first == column.second:
        return "same"
    return "like" if column.likeness >= _LIKE else "unlike"


def _cells(phones: list[str], line: SpokenLine) -> list[Cell]:
    labels = (
        "" if place else word.spelling for word in line.words for place in range(len(word.phones))
    )
    return [
        Cell(phone, to_ipa((phone,)), next(labels)) if phone else Cell("", "", "")
        for phone in phones
    ]
