"""The poem-wide scheme: labels that hold across a poem's stanzas."""

from collections.abc import Mapping, Sequence
from itertools import islice
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction

from corpus.models import Poem, Review, Stanza
from corpus.reviewing.history import Conflict, poem_history, stanza_at
from corpus.reviewing.settling import settle
from corpus.reviewing.site_detector import current_model
from corpus.snapshot import take_snapshot
from phonetics.errors import InputError
from phonetics.schemes.detector import detect
from phonetics.schemes.notation import (
    Scheme,
    format_scheme,
    label,
    length_mismatch,
    split_labels,
)

Labelled = list[dict[str, Any]]  # each is {"span": [start, stop), "labels": [...]}

_LONGEST_LABEL = 7


@transaction.atomic
def set_poem_scheme(poem: Poem, curator: User, typed: Mapping[int, str], seen: int) -> Review:
    """`typed` has labels for some of the stanzas, by id. A blank takes a stanza's away."""
    Poem.lock(poem.pk)
    if news := list(poem_history(poem).filter(pk__gt=seen)):
        raise Conflict(news)
    before: Labelled = []
    after: Labelled = []
    for stanza in poem.stanzas.filter(pk__in=typed).order_by("position"):
        if (labels := _labels(typed[stanza.pk], stanza)) != stanza.poem_scheme:
            span = stanza.span
            _check(labels, stanza, len(span))
            before.append({"span": [span.start, span.stop], "labels": stanza.poem_scheme})
            after.append({"span": [span.start, span.stop], "labels": labels})
    if not after:
        raise InputError("Nothing was changed.")
    first = stanza_at(poem.pk, after[0]["span"][0])
    action = Review.Action.POEM_SCHEME
    review = first.reviews.create(curator=curator, action=action, before=before, after=after)
    settle(review)
    return review


def contradicts(poem_scheme: Sequence[str], scheme: Sequence[str]) -> bool:
    """Whether a stanza's poem-wide labels group its lines otherwise than its scheme."""
    if len(poem_scheme) != len(scheme):
        return False
    matched = set(zip(poem_scheme, scheme, strict=True))  # one to one, if they group alike
    return not len(matched) == len(set(poem_scheme)) == len(set(scheme))


def suggested_labels(stanzas: Sequence[tuple[Stanza, list[str]]]) -> list[Scheme]:
    """The detector's labels for a run of stanzas with their end words."""
    if not stanzas:
        return []
    said = iter(take_snapshot().pronouncer.read_all(word for _, words in stanzas for word in words))
    ends = [list(islice(said, len(words))) for _, words in stanzas]
    [heard] = detect([ends], current_model())
    # A run that starts further on takes letters that the lines before it cannot have used up.
    start = stanzas[0][0].span.start
    names = dict.fromkeys(name for stanza in heard.stanzas for name in stanza.poem_scheme)
    renamed = {name: label(number) for number, name in enumerate(names, start)}
    return [tuple(renamed[name] for name in stanza.poem_scheme) for stanza in heard.stanzas]


def _labels(typed: str, stanza: Stanza) -> list[str]:
    """As typed, not relabelled from `a`, since the letters tie one stanza to another."""
    if typed.split() == stanza.poem_scheme:
        return stanza.poem_scheme  # an imported file may have labels that cannot be typed
    name, lines, typed = f"Stanza {stanza.position + 1}", len(stanza.span), typed.strip()
    is_one_number = lines == 1 and typed.isascii() and typed.isdigit()  # 12, and not 1 2
    try:
        labels = [typed] if is_one_number else split_labels(typed, lines)
    except InputError as error:
        raise InputError(f"{name}: {error}") from error
    if any(each == "-" or len(each) > _LONGEST_LABEL for each in labels):
        raise InputError(f"{name}: give each line a letter or a short number, like b c b.")
    return labels


def _check(labels: list[str], stanza: Stanza, lines: int) -> None:
    name = f"Stanza {stanza.position + 1}"
    if labels and len(labels) != lines:
        raise InputError(f"{name}: {length_mismatch(len(labels), lines)}")
    if contradicts(labels, stanza.scheme):
        raise InputError(
            f"{name} rhymes {format_scheme(stanza.scheme)}, and {format_scheme(labels)} groups "
            "its lines otherwise. If its own scheme is wrong, correct that first."
        )
