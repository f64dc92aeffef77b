"""Which words are slurs or obscenities. Every search and instrument asks here."""

import re
from collections.abc import Collection, Iterable
from functools import cache
from pathlib import Path

from phonetics.caching import remember

_CONTRACTION = re.compile(r"'(s|d|ll|re|ve)?$")
# These offend inside a longer word too, but for `snigger`, `shitake` and `Yamashita`.
_STEMS = re.compile(r"fuck|^shit(?![ai])|shits?$|^nigger|^whore|^bitch|asshole")
_INNOCENT = frozenset(
    """cum-laude homo-erectus homo-sapiens honky-tonk pussy-cat pussy-willow spic-and-span
    tit-bit tit-for-tat tit-lark tit-mouse tom-tit van-dyke""".split()  # noqa: SIM905
)


def is_offensive(word: str) -> bool:
    """Of a word in plain spelling, as `Word.key` has it.

    >>> [is_offensive(word) for word in ("fucked-up", "smart-ass's", "tit-for-tat", "class")]
    [True, True, False, False]
    """
    if "'" in word:
        word = _CONTRACTION.sub("", word).lstrip("'")
    if "-" in word:
        return word.removesuffix("s") not in _INNOCENT and any(map(is_offensive, word.split("-")))
    return word in _listed() or bool(_STEMS.search(word))


def any_offensive(words: Iterable[str], allowed: Collection[str] = ()) -> bool:
    """Whether to hide a line. Whoever typed such a word is `allowed` to see it."""
    return bool(set(filter(_recall, words)).difference(allowed))


_recall = remember(megabytes=20)(is_offensive)  # a search tests thousands of its lines' words


@cache
def _listed() -> frozenset[str]:
    text = Path(__file__).with_name("offensive.txt").read_text(encoding="utf-8")
    words = [word for line in text.splitlines() for word in line.partition("#")[0].split()]
    plurals = [word + "s" for word in words if not word.endswith("s")]  # so not `assess`
    return frozenset(words + plurals)
