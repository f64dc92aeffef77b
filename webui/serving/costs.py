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
# Digits, signs, and the letters of a word without a vowel
_SPELLED_OUT = re.compile(r"[^a-z\s.,;:!?'’\"“”—/*-]|(?<![\w'’])[b-df-hj-np-tv-xz]+\b", re.I)
_TEXTS = re.compile(r"q|a|b|toward|then|text|sl|rel_.*")


def is_heavy(request: HttpRequest) -> bool:
    if request.method == "POST" and request.path not in TEXT_PATHS:
        return False  # a curator's action or a sign-in must not wait behind visitors' searches
    asked = request.GET
    names = list(filter(_TEXTS.fullmatch, asked))
    length = sum(_length(text) for name in names for text in asked.getlist(name))
    if request.path in TEXT_PATHS:
        return length + _number(request.META.get("CONTENT_LENGTH")) > _LONG_BODY
    results = max(_number(asked.get("limit")), _number(asked.get("max")))
    if length > _LONG_QUERY or results > _LONG_LIST:
        return True
    if request.path in _PHRASE_PATHS:
        return length > _LONG_PHRASE or bool(asked.get("stress") or asked.get("syllables"))
    if request.path in _WALK_PATHS:
        return _number(asked.get("steps")) > _LONG_WALK
    if request.path == "/datamuse/words":  # several constraints are each met in full
        return len(names) > 1
    return request.path.endswith("/patterns")


def _length(text: str) -> int:
    return len(text) + _LETTERS_A_SIGN * sum(map(len, _SPELLED_OUT.findall(text)))


def _number(text: str | None) -> float:
    """As lenient as any view, so that `1e3` and `+1000.0` are large here too."""
    try:
        return float(text or 0)
    except ValueError:
        return 0
