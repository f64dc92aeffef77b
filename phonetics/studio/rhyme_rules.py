"""What a scheme asks of each line of a walk, and where to look for a line that gives it."""

import random
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from enum import IntEnum

from phonetics.phones import Phones, unpack
from phonetics.rhyme.endings import Ending, ending
from phonetics.rhyme.kinds import homophone_key, rhyme_between
from phonetics.rhyme.vocabulary import Vocabulary
from phonetics.schemes.notation import Scheme, repeated
from phonetics.verse.line import LineEnd, strong_forms

RhymeGroups = Mapping[Ending, Mapping[str, Phones]]  # the end words on offer, and their sounds

_MOST_WORDS = 24  # in one search, whose time grows with their lines
_EARSHOT = 4  # lines, within which a rhyme of the stanza before is still heard


class Fault(IntEnum):
    """What is wrong with a line in a place, the slightest first."""

    NONE = 0
    ECHO = 1  # a near rhyme with another letter, or any rhyme with the stanza before
    REUSED_WORD = 2  # its end word, or one that it will need, is in another stanza
    SHARED_RHYME = 3  # it has the rhyme of another letter
    NO_RHYME = 4  # it misses its rhyme, or opens one that cannot be finished


def group_by_rhyme(words: Iterable[str], vocabulary: Vocabulary) -> RhymeGroups:
    """By their usual readings, and in the order given."""
    groups: defaultdict[Ending, dict[str, Phones]] = defaultdict(dict)
    for word in words:
        row = vocabulary.row_of.get(word)
        if row is not None and not vocabulary.is_weak_form[row]:
            phones = unpack(vocabulary.readings[row])
            groups[ending(phones)][word] = homophone_key(phones)
    return dict(groups)


class RhymeRules:
    """The ends of the lines placed so far, which need not come in order."""

    def __init__(self, scheme: Scheme, steps: int, groups: RhymeGroups, chance: random.Random):
        self.size, self.labels = len(scheme), repeated(scheme, steps)
        self.groups, self.random = groups, chance
        self.ends: dict[int, LineEnd] = {}  # by place
        self.used: set[str] = set()
        self.rhymed: defaultdict[str, list[LineEnd]] = defaultdict(list)  # by label

    def add(self, place: int, end: LineEnd) -> None:
        self.ends[place] = end
        self.used.add(end.key)
        label = self.labels[place]
        if _rhymes_with_all(end, self.rhymed[label][:1]):
            self.rhymed[label].append(end)
        elif place == self.labels.index(label):  # it could not rhyme with the goal, and leads
            self.rhymed[label] = [end]

    def misses(self, ends: Sequence[LineEnd]) -> set[int]:
        """The places of the lines that fail to rhyme as the scheme asks."""
        missed, rhymed = set(), defaultdict[str, list[LineEnd]](list)
        for place, (label, end) in enumerate(zip(self.labels, ends, strict=False)):
            if _rhymes_with_all(end, rhymed[label]):
                rhymed[label].append(end)
            else:
                missed.add(place)
        return missed

    def fault(self, place: int, end: LineEnd) -> Fault:
        partners, stanza = self.rhymed[self.labels[place]], self._stanza(place)
        if not _rhymes_with_all(end, partners):
            return Fault.NO_RHYME
        in_stanza = {self.ends[at].key for at in stanza}
        needed = 0 if partners else self.labels.count(self.labels[place]) - 1
        rhymes = self._rhymes(end) if needed else {}
        if len(_sounds(rhymes, in_stanza)) < needed:
            return Fault.NO_RHYME
        near = [at for at in self.ends if at in stanza or abs(at - place) <= _EARSHOT]
        rivals = [at for at in near if self.labels[at] != self.labels[place]]
        kinds = {at: rhyme_between(end, self.ends[at]) for at in rivals}
        if end.key in in_stanza or any(kinds.get(at) in ("identical", "perfect") for at in stanza):
            return Fault.SHARED_RHYME
        if end.key in self.used or len(_sounds(rhymes, self.used)) < needed:
            return Fault.REUSED_WORD
        return Fault.ECHO if {"identical", "perfect", "near"} & {*kinds.values()} else Fault.NONE

    def searches(self, place: int) -> Iterator[tuple[list[str] | None, Fault]]:
        """Ever looser: the end words to try (None for any), and the fault to accept."""
        partners = self.rhymed[self.labels[place]]
        stanza = [self.ends[at] for at in self._stanza(place)]
        if not partners:
            yield None, Fault.NONE
        in_stanza = {end.key for end in stanza}
        for used, tolerated in ((self.used, Fault.ECHO), (in_stanza, Fault.REUSED_WORD)):
            if partners:
                words = [word for word in self._rhymes(*partners) if word not in used]
            else:
                words = self._openers(self.labels.count(self.labels[place]), stanza, used)
            if words:
                yield words[:_MOST_WORDS], tolerated

    def _stanza(self, place: int) -> list[int]:
        first = place - place % self.size
        return [at for at in range(first, first + self.size) if at in self.ends]

    def _rhymes(self, *ends: LineEnd) -> dict[str, Phones]:
        """The words that rhyme with the first of these, and sound the same as none."""
        taken = {homophone_key(phones) for end in ends for phones in end.word_readings}
        group = self.groups.get(_ending(ends[0]), {})
        return {word: sound for word, sound in group.items() if sound not in taken}

    def _openers(self, lines: int, stanza: Sequence[LineEnd], used: Collection[str]) -> list[str]:
        """In random order, words with a rhyme that is new to the stanza and has enough words."""
        taken, words = {_ending(end) for end in stanza}, list[str]()
        for key, group in self.groups.items():
            if len(group) >= lines and key not in taken and len(_sounds(group, used)) >= lines:
                words += (word for word in group if word not in used)
        return self.random.sample(words, min(len(words), _MOST_WORDS))


def _rhymes_with_all(end: LineEnd, others: Iterable[LineEnd]) -> bool:
    return all(rhyme_between(end, other) == "perfect" for other in others)


def _ending(end: LineEnd) -> Ending:
    return ending(strong_forms(end.word_readings)[0])


def _sounds(words: Mapping[str, Phones], used: Collection[str]) -> set[Phones]:
    return {sound for word, sound in words.items() if word not in used}
