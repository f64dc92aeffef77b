"""Parrish's walk from each line to the nearest one not yet visited, and variations on it."""

import random
import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import chain, islice, repeat
from typing import Protocol

from phonetics.errors import InputError
from phonetics.phones import Sound
from phonetics.schemes.notation import Scheme
from phonetics.spaces import Space, Vectors

MAX_STEPS = 500
MAX_RHYMED_STEPS = 200  # each takes several times as long to find

_WIDEST_CHOICE = 20  # how many of the nearest stops full chance picks among
_SPARE = 2  # stops asked for beyond those needed, in case some are near-copies
_MOST_ROUNDS = 8  # of asking again, after which a near-copy is better than a long wait
_COPY_OVERLAP = 0.75
_ENDING = re.compile(r"(?<=...)(ing|e?[sd]|e)$")
_OPENERS = 8  # stops tried in search of one that can be rhymed


@dataclass(frozen=True, slots=True)
class Stop:
    """A line or a word."""

    key: int  # of its sound, which a walk visits once
    sound: Sound
    text: str
    ending: str  # its last word, in plain spelling
    line_id: int | None = None


class Ground(Protocol):
    """What is walked through."""

    space: Space

    def nearest(
        self, point: Vectors, count: int, without: Collection[int], endings: Collection[str] | None
    ) -> list[Stop]:
        """The nearest stops first, but for those keys; given endings, those that end in one."""

    def any_stop(self, chance: random.Random) -> Stop: ...

    def has_endings(self, endings: Collection[str], count: int, without: Collection[int]) -> bool:
        """Whether so many of these words each end a stop, but for those keys."""

    def rhymes(self, word: str) -> Collection[str]:
        """The other words that rhyme with one."""


@dataclass(frozen=True, slots=True)
class Route:
    steps: int = 14  # counting the first stop and the goal
    seed: int = 0
    chance: float = 0  # from 0, always the nearest, to 1
    scheme: Scheme = ()  # repeated with fresh rhymes, stanza after stanza

    def __post_init__(self) -> None:
        if not 1 <= self.steps <= MAX_STEPS:
            raise InputError(f"A walk can have from 1 to {MAX_STEPS:,} steps.")
        if self.scheme and self.steps > MAX_RHYMED_STEPS:
            raise InputError(f"A walk with a scheme can have at most {MAX_RHYMED_STEPS} steps.")
        if not 0 <= self.chance <= 1:
            raise InputError("The chance must be from 0 to 1.")


@dataclass(frozen=True, slots=True)
class Step:
    stop: Stop
    misses_rhyme: bool = False  # the scheme asked for a rhyme, and none was to be had


def walk(ground: Ground, route: Route, start: Stop | None, goal: Stop | None = None) -> list[Step]:
    """Without a start, the seed chooses. It ends early only when nothing is left to visit."""
    walker = _Walker(ground, route)
    start = start or walker.opener(map(ground.any_stop, repeat(walker.random)))
    assert start
    if goal and goal.key == start.key:
        raise InputError("The walk would start at its goal. Choose two that sound different.")
    walker.visit(start)
    if route.steps == 1:
        return walker.steps
    if goal:
        walker.remember(goal)
        first, last = ground.space.embed([start.sound, goal.sound])
    for place in range(1, route.steps - bool(goal)):
        point = ground.space.embed([walker.steps[-1].stop.sound])[0]
        if goal:
            # Halfway to where a straight path would be by now, so that it keeps step and arrives.
            share = place / (route.steps - 1)
            point = (point + (1 - share) * first + share * last) / 2
        if not (stop := walker.choose(point, goal)):
            break
        walker.visit(stop)
    if goal:
        walker.visit(goal)
    return walker.steps


def _stems(text: str) -> set[str]:
    """Its words, cut so roughly that editions and inflections of one line come out the same."""
    words = re.findall(r"\w+", re.sub("['’]", "", text.lower())) or [text]
    return {_ENDING.sub("", word) for word in words}


class _Walker:
    def __init__(self, ground: Ground, route: Route) -> None:
        self.ground, self.route = ground, route
        self.random = random.Random(route.seed)
        self.steps: list[Step] = []
        self.closed: set[int] = set()  # the keys of stops visited, and of their near-copies
        self.seen_with: defaultdict[str, list[set[str]]] = defaultdict(list)

    def remember(self, stop: Stop) -> None:
        self.closed.add(stop.key)
        for word in (words := _stems(stop.text)):
            self.seen_with[word].append(words)

    def visit(self, stop: Stop) -> None:
        endings = self.endings(len(self.steps))
        self.steps.append(Step(stop, endings is not None and stop.ending not in endings))
        self.remember(stop)

    def is_near_copy(self, stop: Stop) -> bool:
        words = _stems(stop.text)
        # A copy has over half of the words, and so has at least one of the rarer half.
        rarer = sorted((self.seen_with.get(word, []) for word in words), key=len)
        return any(
            2 * len(words & other) >= _COPY_OVERLAP * (len(words) + len(other))
            for other in chain.from_iterable(rarer[: len(words) // 2 + 1])
        )

    def partners(self, place: int) -> list[int]:
        """The places in the walk, this one among them, that the scheme says should rhyme."""
        scheme = self.route.scheme
        if not scheme:
            return [place]
        first = place - place % len(scheme)
        same = [first + at for at, label in enumerate(scheme) if label == scheme[place - first]]
        return [other for other in same if other < self.route.steps]

    def endings(self, place: int) -> set[str] | None:
        """The words that may end the stop at a place; None where any may."""
        earlier = [self.steps[at].stop.ending for at in self.partners(place) if at < place]
        return set(self.ground.rhymes(earlier[0])) - set(earlier) if earlier else None

    def choose(self, point: Vectors, goal: Stop | None) -> Stop | None:
        place = len(self.steps)
        partners, endings = self.partners(place), self.endings(place)
        if goal and partners[-1] == self.route.steps - 1 and endings is None:
            endings = set(self.ground.rhymes(goal.ending))
        elif goal and endings and partners[-1] == self.route.steps - 1:
            endings.discard(goal.ending)
        if endings and (stop := next(self.options(point, endings), None)):
            return stop
        return self.opener(self.options(point, None))

    def opener(self, stops: Iterator[Stop]) -> Stop | None:
        """The first of them, or where a new rhyme begins, an early one that can be rhymed."""
        first, *others = self.partners(len(self.steps))
        if first != len(self.steps) or not others:
            return next(stops, None)
        tried = []
        for stop in islice(stops, _OPENERS):
            if self.ground.has_endings(self.ground.rhymes(stop.ending), len(others), self.closed):
                return stop
            tried.append(stop)
        return tried[0] if tried else None

    def options(self, point: Vectors, endings: Collection[str] | None) -> Iterator[Stop]:
        """Stops that could come next, in the order in which to try them."""
        width = 1 + round(self.route.chance * (_WIDEST_CHOICE - 1))
        offered: set[int] = set()
        copy = None
        for attempt in range(_MOST_ROUNDS):
            without = self.closed | offered if offered else self.closed
            found = self.ground.nearest(point, width + _SPARE * (1 + attempt**2), without, endings)
            if not found:
                return
            found[:width] = self.random.sample(found[:width], len(found[:width]))
            for stop in found:
                if self.is_near_copy(stop):
                    self.closed.add(stop.key)
                    copy = stop
                else:
                    offered.add(stop.key)
                    yield stop
        if copy and not offered:
            yield copy
