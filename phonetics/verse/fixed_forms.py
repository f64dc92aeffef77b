"""The names of verse forms, as rhyme tells them apart, and then as metre does."""

import re
from collections import Counter
from collections.abc import Hashable, Sequence
from itertools import chain, pairwise

from phonetics.schemes.notation import Scheme, canonical, format_scheme, rhyme_groups
from phonetics.verse.scansion.metres import Metre

_FIXED_FORMS = {
    "aa": "couplet",
    "aaa": "triplet",
    "abab": "alternating quatrain",
    "abcb": "ballad",
    "abba": "envelope quatrain",
    "aaba": "rubaiyat",
    "aabba": "limerick",
    "ababb": "English quintain",
    "ababcc": "Venus and Adonis stanza",
    "aabccb": "tail rhyme",
    "aabaab": "tail rhyme",
    "aaabcccb": "tail rhyme",
    "aaabab": "Burns stanza",
    "abcbdb": "ballad",
    "ababbcc": "rhyme royal",
    "abababcc": "ottava rima",
    "ababbcbc": "ballade stanza",
    "abaaabab": "triolet",
    "ababbcbcc": "Spenserian stanza",
    "ababcdcdefefgg": "Shakespearean sonnet",
    "ababbcbccdcdee": "Spenserian sonnet",
    "ababccddeffegg": "Onegin stanza",
    "ababcbcdcdedee": "terza rima sonnet",
    "abaabaabaabaabaabaa": "villanelle",
}
_REPEATING_FORMS = {
    "aa": "couplets",
    "aaa": "triplets",
    "abcb": "ballad",
    "abab": "alternating quatrains",
}
_PENTAMETER, _COMMON_METRE = Metre("iambic", (5,)), Metre("iambic", (4, 3))
_METRICAL_FORMS = {
    ("unrhymed", _PENTAMETER): "blank verse",
    ("couplet", _PENTAMETER): "heroic couplet",
    ("couplets", _PENTAMETER): "heroic couplets",
    ("alternating quatrain", _COMMON_METRE): "common metre",
    ("alternating quatrains", _COMMON_METRE): "common metre",
    ("ballad", _COMMON_METRE): "ballad in common metre",
}
_PETRARCHAN = re.compile(r"abba(abba|acca).{6}")
SONNET_LINES = 14


def form_name(stanzas: Sequence[Sequence[Hashable]]) -> str:
    """The form of a poem whose labels hold across its stanzas, or "" if it has no name.

    >>> form_name([tuple("aba"), tuple("bcb"), tuple("cdc")])
    'terza rima'
    >>> form_name([tuple("abab"), tuple("cdcd"), tuple("efef"), tuple("gg")])
    'Shakespearean sonnet'
    >>> form_name([tuple("ababbcc"), tuple("dedeeff")])
    'rhyme royal'
    """
    whole = canonical(chain.from_iterable(stanzas))
    name = _stanza_form(whole)
    if len(stanzas) == 1:
        return name
    if name == "sonnet" and len(set(map(len, stanzas))) == 1:
        name = ""  # two stanzas of seven lines
    if name.endswith("sonnet") or name in ("couplets", "terza rima", "villanelle", "unrhymed"):
        return name
    lines: Counter[str] = Counter()
    for scheme, count in Counter(map(canonical, stanzas)).items():
        form = _stanza_form(scheme)
        lines[form + "s" if re.search("(let|ain|stanza)$", form) else form] += count * len(scheme)
    return next((form for form, count in lines.items() if count >= 0.7 * len(whole)), "")


def in_metre(form: str, metre: Metre | None) -> str:
    """What a form that `form_name` gave is called, once its metre is known.

    >>> in_metre("unrhymed", Metre("iambic", (5,))), in_metre("limerick", Metre("iambic", (5,)))
    ('blank verse', 'quintain')
    """
    if metre is None:
        return form
    if form == "limerick" and len(metre.feet) == 1 and metre.foot in ("iambic", "trochaic"):
        return "quintain"  # it has neither the short lines nor the lilt
    return _METRICAL_FORMS.get((form, metre), form)


def _stanza_form(scheme: Scheme) -> str:
    written = format_scheme(scheme)
    if written in _FIXED_FORMS:
        return _FIXED_FORMS[written]
    rhymed = sum(map(len, rhyme_groups(scheme)))
    # A long passage of blank verse has a few rhymes by chance.
    if len(scheme) > 1 and rhymed <= len(scheme) / 5:
        return "unrhymed"
    if len(scheme) < 4:
        return ""
    if len(set(scheme)) == 1:
        return "monorhyme"
    if _is_terza_rima(scheme):
        return "terza rima"
    for pattern, name in _REPEATING_FORMS.items():
        if _repeats(scheme, tuple(pattern)):
            return name
    if _is_couplets_with_triplets(scheme):
        return "couplets"
    if len(scheme) == rhymed == SONNET_LINES:
        if _PETRARCHAN.fullmatch(written):
            return "Petrarchan sonnet"
        return (
            "Shakespearean sonnet"
            if _repeats(scheme[:12], tuple("abab")) and scheme[12] == scheme[13]
            else "sonnet"
        )
    return ""


def _repeats(scheme: Scheme, pattern: Scheme) -> bool:
    starts = range(0, len(scheme), len(pattern))
    return all(canonical(scheme[start : start + len(pattern)]) == pattern for start in starts)


def _is_couplets_with_triplets(scheme: Scheme) -> bool:
    joined = [False, *(a == b for a, b in pairwise(scheme)), False]
    coupled = sum(before or after for before, after in pairwise(joined))
    return len(scheme) > 7 and coupled >= 0.95 * len(scheme)


def _is_terza_rima(scheme: Scheme) -> bool:
    """aba bcb cdc, allowing a long poem a few rhymes that went unheard."""
    starts = range(0, len(scheme) - 3, 3)
    chained = sum(scheme[at] == scheme[at + 2] != scheme[at + 1] == scheme[at + 3] for at in starts)
    return len(starts) > 1 and chained >= 0.75 * len(starts)
