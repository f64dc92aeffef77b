"""Find a poem's alliteration, assonance, consonance and internal rhyme."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Literal, get_args

from phonetics.caching import remember
from phonetics.phones import Phones, is_vowel, stress_of
from phonetics.rhyme.endings import ending, rhyming_part
from phonetics.rhyme.kinds import homophone_key
from phonetics.verse.line import Word
from phonetics.verse.small_words import GRAMMAR_WORDS

Device = Literal["alliteration", "assonance", "consonance", "internal rhyme"]
DEVICES: tuple[Device, ...] = get_args(Device)

Place = tuple[int, int]  # a line of the stanza, and a word of that line

_REACH = 12  # words; in a line as long as a paragraph, sounds further apart make no pattern


@dataclass(frozen=True, slots=True)
class Echo:
    """Words that share a sound."""

    device: Device
    sound: Phones
    places: tuple[Place, ...]


def find_echoes(stanza: Sequence[Sequence[Word]]) -> list[Echo]:
    """Sounds repeated within a line, and rhymes that reach inside one or into the next."""
    echoes: list[Echo] = []
    for number, line in enumerate(stanza):
        words = {
            (number, at): word for at, word in enumerate(line) if word.key not in GRAMMAR_WORDS
        }
        echoes += _repeats("alliteration", words, _first_consonant, lambda word: word.key)
        echoes += _repeats("assonance", words, _stressed_vowel, _rhyme)
        echoes += _repeats("consonance", words, _closing_consonant, _stressed_vowel)
    return echoes + list(_internal_rhymes(stanza))


def _repeats(
    device: Device,
    words: dict[Place, Word],
    shared: Callable[[Word], str],
    unlike: Callable[[Word], Hashable],
) -> Iterator[Echo]:
    """Runs of words that share one thing and differ in another, or else they would be rhymes."""
    runs: defaultdict[str, list[list[Place]]] = defaultdict(list)
    for place, word in words.items():
        if sound := shared(word):
            if not runs[sound] or place[1] - runs[sound][-1][-1][1] > _REACH:
                runs[sound].append([])
            runs[sound][-1].append(place)
    for sound, each in runs.items():
        for run in each:
            if len(run) > 1 and len({unlike(words[place]) for place in run}) > 1:
                yield Echo(device, (sound,), tuple(run))


def _internal_rhymes(stanza: Sequence[Sequence[Word]]) -> Iterator[Echo]:
    runs: defaultdict[Phones, list[list[Place]]] = defaultdict(list)
    for number, line in enumerate(stanza):
        for at, word in enumerate(line):
            if word.key not in GRAMMAR_WORDS or at == len(line) - 1:
                each = runs[_rhyme(word)]
                if not each or number - each[-1][-1][0] > 1:
                    each.append([])
                each[-1].append((number, at))
    for sound, each in runs.items():
        for run in each:
            inside = any(at < len(stanza[number]) - 1 for number, at in run)
            if inside and len({homophone_key(stanza[n][at].phones) for n, at in run}) > 1:
                yield Echo("internal rhyme", sound, tuple(run))


def _rhyme(word: Word) -> Phones:
    return rhyming_part(word.phones)


def _first_consonant(word: Word) -> str:
    return "" if is_vowel(word.phones[0]) else word.phones[0]


@remember(megabytes=10)
def _from_stress(phones: Phones) -> Phones:
    """From the main stress on; none if there is no stress."""
    digits = [stress_of(phone) for phone in phones]
    return phones[digits.index("1") :] if "1" in digits else ()


def _stressed_vowel(word: Word) -> str:
    return "".join(_from_stress(word.phones)[:1])


def _closing_consonant(word: Word) -> str:
    """The K of `blank` and `thinks`, and the T of `pitter`: what closes the stressed syllable."""
    cluster = list(takewhile(lambda phone: not is_vowel(phone), _from_stress(word.phones)[1:]))
    is_inflected = word.key.endswith(("s", "ed", "'d")) and not ending(word.phones).weak
    if is_inflected and len(cluster) > 1:
        cluster.pop()
    return cluster[-1] if cluster else ""
