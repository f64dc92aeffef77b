"""Is this poem already there, and where? The preview and the import both ask here.

A poem is known by its poet, title and lines. Its fingerprint is of those as they were imported.
Only reviews change a stored poem, so only reviewed poems are also compared line by line.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from hashlib import blake2b
from typing import Protocol

from django.db.models import QuerySet

from corpus.models import Collection, Line, Poem, Review, Stanza

# For each of a run of lines, every wording that it has had.
Wordings = list[set[str]]


class Newcomer(Protocol):
    @property
    def poet(self) -> str: ...
    @property
    def title(self) -> str: ...
    @property
    def lines(self) -> list[str]: ...


class Fingerprints:
    """Numbers the copies within one file, since a poem that is printed twice is kept twice."""

    def __init__(self) -> None:
        self._copies: Counter[str] = Counter()

    def next_for(self, digest: str) -> str:
        self._copies[digest] += 1
        return f"{digest}{self._copies[digest]:08x}"


@dataclass
class _Reviewed:
    id: int
    lines: Wordings = field(default_factory=list)
    approved: dict[int, Wordings] = field(default_factory=dict)  # by stanza, in order

    def first_lines(self) -> set[str]:
        """Those with which an export of it may begin."""
        return {text for run in (self.lines, *self.approved.values()) for text in run[0]}

    def holds(self, lines: Sequence[str]) -> bool:
        """Whether these are all its lines, or some of its approved stanzas and no more."""
        found = 0
        for stanza in self.approved.values():
            if _is_worded(lines[found : found + len(stanza)], stanza):
                found += len(stanza)
        return found == len(lines) or _is_worded(lines, self.lines)


def digest_of(poem: Newcomer) -> str:
    text = json.dumps([poem.poet, poem.title, poem.lines])
    return blake2b(text.encode(), digest_size=12).hexdigest()


def find_stored(poems: Mapping[str, Newcomer], collection_name: str) -> dict[str, int]:
    """By fingerprint, the id of each that is in the collection, or anywhere if none is named."""
    collections = Collection.objects.all()
    if collection_name:
        collections = collections.filter(name=collection_name)
    # Listed even if they are all, since the index of fingerprints starts with the collection.
    stored = Poem.objects.filter(collection__in=list(collections))
    same = stored.filter(fingerprint__in=poems).order_by("-pk")
    found = dict(same.values_list("fingerprint", "pk"))
    others = {fingerprint: poem for fingerprint, poem in poems.items() if fingerprint not in found}
    reviewed = _reviewed_namesakes(stored, list(others.values()))
    for fingerprint, poem in others.items():
        if by_first_line := reviewed.get((poem.poet, poem.title)):
            lines = poem.lines
            for namesake in by_first_line.get(lines[0], []) if lines else []:
                if namesake.holds(lines):
                    found[fingerprint] = namesake.id
                    break
    return found


def _is_worded(lines: Sequence[str], wordings: Wordings) -> bool:
    return len(lines) == len(wordings) and all(map(set.__contains__, wordings, lines))


def _reviewed_namesakes(
    stored: QuerySet[Poem], poems: list[Newcomer]
) -> dict[tuple[str, str], dict[str, list[_Reviewed]]]:
    """By poet and title, and then by first line, since many poems may share a name."""
    names = {(poem.poet, poem.title) for poem in poems}
    rows = stored.filter(
        pk__in=Review.objects.values("stanza__poem"),
        poet__name__in={poet for poet, _ in names},
        title__in={title for _, title in names},
    )
    name_of = {
        pk: (poet, title) for pk, poet, title in rows.values_list("pk", "poet__name", "title")
    }
    namesakes: dict[tuple[str, str], dict[str, list[_Reviewed]]] = defaultdict(dict)
    for poem in _with_wordings(sorted(name_of)):
        for text in poem.first_lines():
            namesakes[name_of[poem.id]].setdefault(text, []).append(poem)
    return namesakes


def _with_wordings(ids: list[int]) -> list[_Reviewed]:
    poems = {pk: _Reviewed(pk) for pk in ids}
    lines = Line.objects.filter(poem__in=ids).order_by("poem", "position")
    for pk, stanza, status, text in lines.values_list("poem", "stanza", "stanza__status", "text"):
        wordings = {text}
        poems[pk].lines.append(wordings)
        if status == Stanza.Status.APPROVED:
            poems[pk].approved.setdefault(stanza, []).append(wordings)
    # An export may be older than the last fix.
    fixes = Review.objects.filter(stanza__poem__in=ids, action=Review.Action.TEXT)
    for pk, before, after in fixes.values_list("stanza__poem", "before", "after"):
        if poems[pk].lines:
            poems[pk].lines[after["line"]].update((before["text"], after["text"]))
    return [poem for poem in poems.values() if poem.lines]  # or it was removed this very moment
