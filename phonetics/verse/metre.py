"""The rise and fall of a line, and how like another's it is."""

from collections.abc import Sequence
from functools import lru_cache

from phonetics.dictionary import Dictionary
from phonetics.lexicon import stress_pattern
from phonetics.phones import Phones, Sound, stresses

Beats = list[float]  # how heavy each syllable is, from 0 to 1

_WEIGHTS = {"0": 0.0, "1": 1.0, "2": 0.6}
# The dictionary stresses these as it does every word of one syllable, but speech seldom does.
_LIGHT_WORDS = frozenset(
    """a am an and are as at be but by can could did do doth for from had has hath have he her him
    his i if in is it its may me must my nor of on or our shall she should so than that the thee
    their them they thou thy 'tis to us was we were when which who will with would ye you your
    """.split()  # noqa: SIM905
)
_LIGHT = 0.2


def beats(sound: Sound, words: Sequence[str], dictionary: Dictionary) -> Beats:
    """
    >>> from phonetics.phones import pack
    >>> beats(pack(("IH1", "N", "L", "AH1", "V")), ["in", "love"], {"in": [("IH1", "N")]})
    [0.2, 1.0]
    """
    weights = [_WEIGHTS[digit] for digit in stress_pattern(sound)]
    counts = [_syllables(dictionary[word][0]) if word in dictionary else None for word in words]
    # The words that the dictionary lacks share the syllables that are left over.
    share = (len(weights) - sum(filter(None, counts))) / max(counts.count(None), 1)
    place = 0.0
    for word, count in zip(words[:-1], counts, strict=False):
        if word in _LIGHT_WORDS and 0 <= round(place) < len(weights):
            weights[round(place)] = min(weights[round(place)], _LIGHT)
        place += share if count is None else count
    return weights


@lru_cache(maxsize=1 << 15)
def _syllables(phones: Phones) -> int:
    return len(stresses(phones))


def clash(a: Beats, b: Beats) -> float:
    """From 0 to 1, with the lines set end to end, as their rhymes must be.

    >>> clash([0, 1, 0, 1], [1, 0, 1]), clash([0, 1], [1, 0])
    (0.0, 1.0)
    """
    gaps = [abs(x - y) for x, y in zip(reversed(a), reversed(b), strict=False)]
    return sum(gaps) / max(len(gaps), 1)
