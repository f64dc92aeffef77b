"""Datamuse's protocol, so that its clients can be pointed here."""

from contextlib import suppress
from typing import Any

from django.http import HttpRequest, JsonResponse
from django.views.decorators.http import require_safe

from corpus.search.constraints import Relation, constrained_words
from corpus.search.similar_words import completions
from corpus.snapshot import Snapshot, take_snapshot
from phonetics.errors import InputError
from phonetics.filters import Filters
from phonetics.ipa import to_ipa
from phonetics.lexicon import WordMatch, frequency
from phonetics.phones import Phones, syllable_count
from phonetics.pronouncer import LONGEST_QUERY

RELATIONS: dict[str, Relation] = {
    "rel_rhy": "perfect",
    "rel_nry": "near",
    "rel_hom": "identical",
    "rel_cns": "same consonants",
}
MEANINGS = ("ml", "topics", "lc", "rc")
MOST = 1000
TOP_SCORE = 100_000

Parameters = dict[str, str]
Row = dict[str, Any]


@require_safe
def words(request: HttpRequest) -> JsonResponse:
    asked, snapshot = _parameters(request), take_snapshot()
    limit, spelling = _limit(asked, 100), asked.get("sp", "")
    texts = {name: asked[name] for name in ("sl", *RELATIONS) if name in asked}
    rows = []
    # What has no sound matches nothing, and a client expects a list.
    if (texts or spelling) and all(_has_sound(snapshot, text) for text in texts.values()):
        said = {name: snapshot.pronouncer.pronounce(text) for name, text in texts.items()}
        related = {RELATIONS[name]: said[name] for name in said if name in RELATIONS}
        # A word that is spelled out in full has been asked for.
        filters = Filters(spelling=spelling, offensive=spelling.isalpha())
        matches = constrained_words(snapshot, limit, said.get("sl"), related, filters)
        rows = [_row(match) | _metadata(match.word, match.phones, asked) for match in matches]
    if echoed := asked.get(asked.get("qe", "")):
        rows = [
            _echo(snapshot, echoed, asked),
            *(row for row in rows if row["word"] != echoed.lower()),
        ]
    return JsonResponse(rows[:limit], safe=False)


@require_safe
def suggestions(request: HttpRequest) -> JsonResponse:
    asked = _parameters(request)
    matches = completions(take_snapshot(), asked.get("s", ""), _limit(asked, 10))
    return JsonResponse([_row(match) for match in matches], safe=False)


def _parameters(request: HttpRequest) -> Parameters:
    """Those that are not blank."""
    asked = {name: value for name in request.GET if (value := request.GET.get(name, "").strip())}
    for name in asked:
        if name in MEANINGS or (name.startswith("rel_") and name not in RELATIONS):
            raise InputError(
                f"The parameter {name} is not supported: Soundalike knows sounds and spellings, "
                "but no meanings."
            )
    if asked.get("v", "en") != "en":
        raise InputError("Other vocabularies (v) are not supported.")
    return asked


def _limit(asked: Parameters, default: int) -> int:
    with suppress(ValueError):
        if (limit := int(asked.get("max") or default)) > 0:
            return min(limit, MOST)
    raise InputError(f"max must be a number from 1 to {MOST}.")


def _row(match: WordMatch) -> Row:
    return {"word": match.word, "score": round(match.score * TOP_SCORE)}


def _echo(snapshot: Snapshot, text: str, asked: Parameters) -> Row:
    phones = snapshot.pronouncer.pronounce(text).phones if _has_sound(snapshot, text) else ()
    row: Row = {"word": text, "score": TOP_SCORE} | _metadata(text, phones, asked)
    return row | {"tags": ["query", *row.get("tags", [])]}


def _has_sound(snapshot: Snapshot, text: str) -> bool:
    """Bad phones and overlong text pass, so that `pronounce` can say what is wrong with them."""
    return "/" in text or len(text) > LONGEST_QUERY or bool(snapshot.pronouncer.read(text).words)


def _metadata(word: str, phones: Phones, asked: Parameters) -> Row:
    wanted, tags = asked.get("md", ""), []
    if "r" in wanted and phones:
        tags.append(f"pron:{' '.join(phones)} ")
        if asked.get("ipa") == "1":
            tags.append(f"ipa_pron:{to_ipa(phones)}")
    if "f" in wanted:
        tags.append(f"f:{frequency(word) * 1e6:.6f}")
    syllables: Row = {"numSyllables": syllable_count(phones)} if "s" in wanted else {}
    return syllables | ({"tags": tags} if tags else {})
