"""Parrish's walk from each line to the nearest one not yet visited, and variations on it."""

import random
import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import chain, islice
from typing import NamedTuple, Protocol

from phonetics.errors import InputError
from phonetics.phones import Sound, pack
from phonetics.schemes.notation import Scheme
from phonetics.spaces import Space, Vectors
from phonetics.studio.rhyme_rules import Fault, RhymeGroups, RhymeRules
from phonetics.verse.line import LineEnd, SpokenLine

MAX_STEPS = 500
MAX_RHYMED_STEPS = 200  # each takes several times as long to find

_WIDEST_CHOICE = 20  # how many of the nearest nodes full chance picks among
_SPARE = 2  # nodes asked for beyond those needed, in case some are near-copies
_TRIES = 10  # nodes of one search that are held against the scheme
_MOST_ROUNDS = 8  # of asking again, after which a near-copy is better than a long wait
_COPY_OVERLAP = 0.75
_SUFFIX = re.compile(r"(?<=...)(ing|e?[sd]|e)$")
_NO_DISTANCE = "The walk would start at its goal. Choose two that sound different."


class Node(NamedTuple):
    """A line or a word."""

    key: int  # of its sound, which a walk visits once
    sound: Sound
    text: str
    line_id: int | None = None


class Graph(Protocol):
    """What is walked through."""

    space: Space

    def nearest(
        self, point: Vectors, count: int, without: Collection[int], words: Collection[str] | None
    ) -> list[Node]:
        """The nearest nodes first, but for those keys; given words, those that end in one."""

    def random_node(self, chance: random.Random) -> Node: ...

    def node_for(self, typed: SpokenLine) -> Node: ...

    def end_of(self, node: Node) -> LineEnd: ...

    def rhyme_groups(self) -> RhymeGroups: ...


@dataclass(frozen=True, slots=True)
class Route:
    steps: int = 14  # counting the start and the goal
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


def walk(
    graph: Graph, route: Route, start: SpokenLine | None, goal: SpokenLine | None = None
) -> list[tuple[Node, bool]]:
    """Each node, and whether it misses its rhyme. Without a start, the seed chooses."""
    walker, last = _Walker(graph, route), route.steps - 1
    path = walker.path
    walker.place_endpoints(start, goal)
    if goal:
        origin, target = graph.space.embed([path[0].sound, path[last].sound])
    for place in range(1, last if goal else route.steps):
        point = graph.space.embed([path[place - 1].sound])[0]
        if goal:
            # Halfway to where a straight path would be by now, so that it keeps step and arrives.
            share = place / last
            point = (point + (1 - share) * origin + share * target) / 2
        if not (node := walker.choose(place, point, route.chance)):
            break
        walker.visit(place, node)
    nodes = [path[place] for place in sorted(path)]
    missed = walker.rules.misses([walker.end_of(node) for node in nodes]) if walker.rules else ()
    return [(node, place in missed) for place, node in enumerate(nodes)]


def _stems(text: str) -> set[str]:
    """Its words, cut so roughly that editions and inflections of one line come out the same."""
    words = re.findall(r"\w+", re.sub("['’]", "", text.lower())) or [text]
    return {_SUFFIX.sub("", word) for word in words}


class _Walker:
    def __init__(self, graph: Graph, route: Route) -> None:
        self.graph, self.route, self.end_of = graph, route, cache(graph.end_of)
        self.random = random.Random(route.seed)
        self.path: dict[int, Node] = {}  # by place
        self.closed: set[int] = set()  # the keys of nodes visited, and of their near-copies
        self.seen_with: defaultdict[str, list[set[str]]] = defaultdict(list)
        self.rules = None
        if route.scheme:
            self.rules = RhymeRules(route.scheme, route.steps, graph.rhyme_groups(), self.random)

    def place_endpoints(self, start: SpokenLine | None, goal: SpokenLine | None) -> None:
        """A line that was typed stays, and so goes in first. Another may give way to the scheme."""
        first = self.graph.node_for(start) if start else self.graph.random_node(self.random)
        ends = {0: (first, pack(start.phones) if start else b"")}
        if goal:
            last = self.graph.node_for(goal)
            if last.key == first.key:
                raise InputError(_NO_DISTANCE)
            ends.setdefault(self.route.steps - 1, (last, pack(goal.phones)))
        for place, (node, typed) in ends.items():
            if node.sound == typed or not self.rules:
                self.visit(place, node)
        for place, (node, typed) in ends.items():
            if self.rules and place not in self.path:
                if node.key in self.closed or self.rules.fault(place, self.end_of(node)):
                    point = self.graph.space.embed([typed or node.sound])[0]
                    node = self.choose(place, point, chance=0) or node
                self.visit(place, node)

    def visit(self, place: int, node: Node) -> None:
        self.path[place] = node
        self.closed.add(node.key)
        for word in (words := _stems(node.text)):
            self.seen_with[word].append(words)
        if self.rules:
            self.rules.add(place, self.end_of(node))

    def choose(self, place: int, point: Vectors, chance: float) -> Node | None:
        """The nearest node that keeps the scheme, or else the one that breaks it least."""
        width = 1 + round(chance * (_WIDEST_CHOICE - 1))
        best = self.best_for_scheme(self.rules, place, point, width) if self.rules else None
        return best or next(self.candidates(point, width, width, None), None)

    def best_for_scheme(
        self, rules: RhymeRules, place: int, point: Vectors, width: int
    ) -> Node | None:
        best, least = None, Fault.NO_RHYME
        for words, tolerated in rules.searches(place):
            # Of all lines, the nearest tend to rhyme with the last, so more are asked for at once.
            count = width if words else max(width, _TRIES)
            for node in islice(self.candidates(point, width, count, words), _TRIES):
                fault = rules.fault(place, self.end_of(node))
                if not fault:
                    return node
                if best is None or fault < least:
                    best, least = node, fault
            if best and least <= tolerated:
                break
        return best

    def candidates(
        self, point: Vectors, width: int, count: int, words: Collection[str] | None
    ) -> Iterator[Node]:
        """Nearest first, but for the nearest `width`, which are shuffled."""
        offered: set[int] = set()
        copy = None
        for attempt in range(_MOST_ROUNDS):
            without = self.closed | offered if offered else self.closed
            found = self.graph.nearest(point, count + _SPARE * (1 + attempt**2), without, words)
            if not found:
                return
            found[:width] = self.random.sample(found[:width], len(found[:width]))
            for node in found:
                if self.is_near_copy(node):
                    self.closed.add(node.key)
                    copy = node
                else:
                    offered.add(node.key)
                    yield node
        if copy and not offered:
            yield copy

    def is_near_copy(self, node: Node) -> bool:
        words = _stems(node.text)
        # A copy has over half of the words, and so has at least one of the rarer half.
        rarer = sorted((self.seen_with.get(word, []) for word in words), key=len)
        return any(
            2 * len(words & other) >= _COPY_OVERLAP * (len(words) + len(other))
            for other in chain.from_iterable(rarer[: len(words) // 2 + 1])
        )
