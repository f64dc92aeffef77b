"""Tell, before any work is done, whether a request may take more than about a tenth of a second.

A wrong guess refuses nothing: it only changes which queue the request waits in.
"""

import re

from django.http import HttpRequest

# These are posted only because their texts are long. They store nothing.
TEXT_PATHS = ("/api/analyze", "/api/tint", "/studio/patterns", "/studio/tint")
_PHRASE_PATHS = ("/", "/phrases", "/api/phrases")
_WALK_PATHS = ("/api/walk", "/studio/walk")

_LONG_BODY = 2000  # bytes: about two sonnets
_LONG_QUERY = 120  # letters
_LONG_PHRASE = 30
_LONG_LIST = 100
_LONG_WALK = 28
_LETTERS_A_SIGN = 8  # `7` may be said as `seven hundred and`
_SIGN = re.compile(r"[^a-zA-Z\s.,;:!?'’\"“”—/*-]")
_TEXTS = re.compile(r"q|a|b|toward|then|text|sl|rel_.*")


def is_heavy(request: HttpRequest) -> bool:
    if request.method == "POST" and request.path not in TEXT_PATHS:
        return False  # a curator's action or a sign-in must not wait behind visitors' searches
    asked = request.GET
    length = sum(
        _length(text) for name, texts in asked.lists() if _TEXTS.fullmatch(name) for text in texts
    )
    if request.path in TEXT_PATHS:
        return length + _number(request.META.get("CONTENT_LENGTH")) > _LONG_BODY
    if (
        length > _LONG_QUERY
        or max(_number(asked.get(name)) for name in ("limit", "max")) > _LONG_LIST
    ):
        return True
    if request.path in _PHRASE_PATHS:
        return length > _LONG_PHRASE or bool(asked.get("stress") or asked.get("syllables"))
    if request.path in _WALK_PATHS:
        return _number(asked.get("steps")) > _LONG_WALK
    if request.path == "/datamuse/words":  # several constraints are each met in full
        return sum(bool(_TEXTS.fullmatch(name)) for name in asked) > 1
    return request.path.endswith("/patterns")


def _length(text: str) -> int:
    return len(text) + _LETTERS_A_SIGN * len(_SIGN.findall(text))


def _number(text: str | None) -> float:
    """As lenient as any view, so that `1e3` and `+1000.0` are large here too."""
    try:
        return float(text or 0)
    except ValueError:
        return 0
