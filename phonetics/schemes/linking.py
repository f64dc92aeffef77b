"""Rhymes that run from one stanza into the next, as in terza rima."""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, chain, pairwise

from phonetics.schemes.bands import REACH, Band, pairs_in
from phonetics.schemes.notation import Scheme, relabelled

# A label of one stanza, and the label of the next that has the same rhyme.
_Link = tuple[str, str]


def poem_schemes(schemes: Sequence[Scheme], odds: Band) -> list[Scheme]:
    """The stanzas' schemes in labels that hold across the poem, given its end words' log odds.

    Neighbouring stanzas often share a rhyme by chance. A link counts if most of the poem repeats
    it, or if the two stanzas lean on each other.
    """
    starts = [0, *accumulate(map(len, schemes))]
    heard = [
        _links(before, after, odds[start - min(len(before), REACH) : start])
        for (before, after), start in zip(pairwise(schemes), starts[1:], strict=False)
    ]
    times = Counter(chain.from_iterable(heard))
    habits = {link for link, count in times.items() if count > max(1, len(heard) / 2)}

    rhymes = [{name: (number, name) for name in scheme} for number, scheme in enumerate(schemes)]
    for number, links in enumerate(heard):
        for link in links:
            if link in habits or _is_meant(link, len(links), *schemes[number : number + 2]):
                rhymes[number + 1][link[1]] = rhymes[number][link[0]]
    return relabelled(
        [[of[name] for name in scheme] for of, scheme in zip(rhymes, schemes, strict=True)]
    )


def _links(before: Scheme, after: Scheme, closing: Band) -> list[_Link]:
    """The rhymes between the closing lines of a stanza and the next stanza, one for each label."""
    first, second = pairs_in(closing > 0)
    odds = closing[first, second - first - 1]
    links: dict[str, str] = {}
    for _, a, b in sorted(zip((-odds).tolist(), first.tolist(), second.tolist(), strict=True)):
        line = b - len(closing)
        if 0 <= line < len(after) and after[line] not in links.values():
            links.setdefault(before[a - len(closing)], after[line])
    return list(links.items())


def _is_meant(link: _Link, links: int, before: Scheme, after: Scheme) -> bool:
    lone = (before.count(link[0]) == 1, after.count(link[1]) == 1)
    if all(lone) and link == (before[-1], after[0]):
        return True  # a couplet that a paragraph break divides
    return 2 * links >= min(len(set(before)), len(set(after))) and (links > 1 or any(lone))
