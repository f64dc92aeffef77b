"""Annotated verse to learn from, and made-up verse for what annotated corpora lack.

A corpus of rhyming poetry holds few forms and no unrhymed verse. Fitted to it alone, a model hears
rhymes everywhere, and only in those forms. So its words are dealt out again, as unrhymed stanzas
and in irregular schemes.
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from random import Random

from phonetics.rhyme.endings import ending
from phonetics.rhyme.kinds import rhyme_kind
from phonetics.schemes.notation import Scheme, rhyme_groups
from phonetics.schemes.traits import is_feminine
from phonetics.verse.line import LineEnd, SpokenLine

AnnotatedPoem = Sequence[tuple[Sequence[SpokenLine], Scheme]]

_EARSHOT = 4  # lines within which a full rhyme is heard, even one made by chance
_LENGTHS = (2, 3, 4, 4, 4, 4, 5, 5, 6, 6, 7, 8, 8, 9, 10, 11, 12, 14, 16, 20, 30)
_PRONOUNS = ("me", "you", "it", "them")
_GAPS = (1, 1, 1, 2, 2, 2, 2, 3, 3, 4, 5, 6)
# How many lines of each sort are made up for each real one.
_UNRHYMED, _IRREGULAR, _SPOILT = 0.25, 0.2, 0.15
_SLANT = 0.05  # the share of made-up rhymes that are only near


@dataclass(frozen=True, slots=True)
class Example:
    ends: Sequence[LineEnd | None]
    labels: Sequence[Hashable]


def annotated(poem: AnnotatedPoem) -> list[Example]:
    return [Example([line.end for line in lines], scheme) for lines, scheme in poem]


def rearranged(poem: list[Example], random: Random) -> Iterator[list[Example]]:
    """The poem in short runs of stanzas, as people paste it: mostly one, and some run together."""
    start = 0
    while start < len(poem):
        run = poem[start : (start := start + random.choice((1, 1, 1, 1, 1, 1, 2, 3)))]
        if len(run) > 1 and random.random() < 0.3:
            ends = [end for stanza in run for end in stanza.ends]
            labels = [(n, name) for n, stanza in enumerate(run) for name in stanza.labels]
            run = [Example(ends, _with_chance_rhymes(ends, labels, 2))]
        yield run


class Inventor:
    """Makes up poems from the words and the rhymes of real ones."""

    def __init__(self, poems: Sequence[AnnotatedPoem], random: Random) -> None:
        self._random = random
        self._stanzas = stanzas = [stanza for poem in poems for stanza in annotated(poem)]
        self._line_ends = [end for stanza in stanzas for end in stanza.ends if end]
        self._rhymes = [
            [stanza.ends[line] for line in group]
            for stanza in stanzas
            for group in rhyme_groups(stanza.labels)
        ]
        # Free verse ends its lines on longer words than rhyme does, such as those inside lines.
        self._inner_words = [
            LineEnd(word.key, word.readings, word.source == "guessed")
            for poem in poems
            for lines, _ in poem
            for line in lines
            for word in line.words
            if len(word.key) > 4 or word.key in _PRONOUNS
        ] or self._line_ends
        self._by_suffix: dict[str, list[LineEnd]] = {}
        for end in self._inner_words:
            self._by_suffix.setdefault(end.key[-2:], []).append(end)
        self._by_vowel: dict[str, list[LineEnd]] = {}
        for end in self._line_ends:
            self._by_vowel.setdefault(ending(end.readings[0]).vowel, []).append(end)

    def poems(self) -> Iterator[list[Example]]:
        yield from self.unrhymed_poems()
        yield from self._many(self._irregular, _IRREGULAR)
        yield from self._many(self._spoilt, _SPOILT)

    def unrhymed_poems(self) -> Iterator[list[Example]]:
        return self._many(self._unrhymed, _UNRHYMED)

    def _many(self, make: Callable[[int], list[Example]], share: float) -> Iterator[list[Example]]:
        lines = share * len(self._line_ends)
        while lines > 0:
            poem = make(self._random.choice((1, 1, 1, 2, 3, 5)))
            lines -= sum(len(stanza.ends) for stanza in poem)
            yield poem

    def _spoilt(self, _: int) -> list[Example]:
        """A real stanza that has lost a rhyme, so that no form is assumed against the ear."""
        random = self._random
        stanza = random.choice(self._stanzas)
        ends, labels = list(stanza.ends[:20]), list(stanza.labels[:20])
        for line in random.choices(range(len(ends)), k=random.choice((1, 1, 2))):
            ends[line] = random.choice(random.choice((self._line_ends, self._inner_words)))
            labels[line] = line
        return [Example(ends, _with_chance_rhymes(ends, labels, 2))]

    def _unrhymed(self, stanzas: int) -> list[Example]:
        random = self._random
        words = random.choice((self._line_ends, self._inner_words, self._inner_words))
        lengths = random.choices(_LENGTHS, k=stanzas)
        poem = []
        for length in lengths if random.random() < 0.7 else lengths[:1] * stanzas:
            ends = random.choices(words, k=length)
            for line in range(1, length):
                # Free verse makes lists: of the same word, or of words with the same suffix.
                model, luck = random.choice(ends[max(line - 3, 0) : line]), random.random()
                if luck < 0.05:
                    ends[line] = model
                elif luck < 0.25 and is_feminine(model):
                    ends[line] = random.choice(self._by_suffix.get(model.key[-2:], [model]))
            poem.append(Example(ends, _with_chance_rhymes(ends, range(length), _EARSHOT)))
        return poem

    def _irregular(self, stanzas: int) -> list[Example]:
        regular = self._random.random() < 0.5
        scheme = self._scheme()
        if regular and stanzas > 2:  # a form that the poem has set is not changed by a chance rhyme
            return [Example(self._filled(scheme).ends, scheme) for _ in range(stanzas)]
        return [self._filled(self._scheme()) for _ in range(stanzas)]

    def _scheme(self) -> list[int]:
        random = self._random
        labels = list(range(random.choice(_LENGTHS)))
        rhymed = random.choice((0.4, 0.7, 0.9, 1))
        for line in range(len(labels)):
            if random.random() < (rhymed if labels[line] == line else 0.25):
                free = [
                    later
                    for gap in _GAPS
                    if (later := line + gap) < len(labels) and labels[later] == later
                ]
                if free:
                    labels[random.choice(free)] = labels[line]
        return labels

    def _filled(self, labels: list[int]) -> Example:
        random = self._random
        ends: list[LineEnd | None] = [*random.choices(self._line_ends, k=len(labels))]
        for group in rhyme_groups(labels):
            drawn = random.choices(self._rhymes, k=1 if len(group) == 2 else 40)
            rhyme = next((rhyme for rhyme in drawn if len(rhyme) >= len(group)), drawn[0])
            for place, line in enumerate(group):
                ends[line] = rhyme[place % len(rhyme)]
            if rhyme[0] and random.random() < _SLANT:
                ends[group[-1]] = self._near_rhyme(rhyme[0]) or ends[group[-1]]
        return Example(ends, _with_chance_rhymes(ends, labels, _EARSHOT))

    def _near_rhyme(self, end: LineEnd) -> LineEnd | None:
        """Songs rhyme `time` with `mine`, which older verse seldom does."""
        phones = end.readings[0]
        drawn = self._random.choices(self._by_vowel[ending(phones).vowel], k=20)
        return next(
            (near for near in drawn if rhyme_kind(phones, near.readings[0]) == "near"), None
        )


def _with_chance_rhymes(
    ends: Sequence[LineEnd | None], labels: Sequence[Hashable], within: int
) -> list[Hashable]:
    """The labels, once the lines that happen to make a full rhyme close together are joined."""
    joined = list(labels)
    sounds = [end and ending(end.readings[0]) for end in ends]
    for line, sound in enumerate(sounds):
        for before in range(max(line - within, 0), line):
            if sound and sound == sounds[before]:
                old, new = joined[line], joined[before]
                joined = [new if name == old else name for name in joined]
    return joined
