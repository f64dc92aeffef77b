from collections import defaultdict
from itertools import combinations, pairwise

import numpy as np
import pytest

from phonetics.errors import InputError
from phonetics.phones import pack
from phonetics.rhyme.endings import ending
from phonetics.rhyme.kinds import rhyme_between
from phonetics.schemes.notation import repeated
from phonetics.studio.walk import Node, Route, walk


class Lines:
    """A graph that is searched exactly."""

    def __init__(self, space, pronouncer, texts):
        self.space, self.read = space, pronouncer.read
        self.lines = pronouncer.read_all(texts)
        self.nodes = [Node(n, pack(line.phones), texts[n]) for n, line in enumerate(self.lines)]
        self.vectors = space.embed([node.sound for node in self.nodes])

    def nearest(self, point, count, without, words):
        nodes = (self.nodes[n] for n in np.linalg.norm(self.vectors - point, axis=1).argsort())
        unvisited = [node for node in nodes if node.key not in without]
        return [node for node in unvisited if not words or self.end_of(node).key in words][:count]

    def random_node(self, chance):
        return chance.choice(self.nodes)

    def node_for(self, typed):
        return self.nearest(self.space.embed([pack(typed.phones)])[0], 1, (), None)[0]

    def end_of(self, node):
        return self.lines[node.key].end

    def rhyme_groups(self):
        groups = defaultdict(dict)
        for word in (line.words[-1] for line in self.lines):
            groups[ending(word.phones)][word.key] = word.phones
        return groups


@pytest.fixture(scope="module")
def graph(ear, pronouncer):
    firsts = ["silver", "broken", "the", "golden", "a", "quiet", "hollow", "little"]
    lasts = ["moon", "noon", "tune", "night", "light", "sight", "day", "way", "grey", "orange"]
    return Lines(ear, pronouncer, [f"{first} {last}" for first in firsts for last in lasts])


def keys(steps):
    return [node.key for node, _ in steps]


def end_words(steps):
    return [node.text.split()[-1] for node, _ in steps]


def misses(steps):
    return [place for place, (_, missed) in enumerate(steps) if missed]


def test_each_step_goes_to_the_nearest_unvisited_line(graph):
    path = keys(walk(graph, Route(30), graph.lines[0]))
    for done, (here, there) in enumerate(pairwise(path), 1):
        distances = np.linalg.norm(graph.vectors - graph.vectors[here], axis=1)
        assert distances[there] == pytest.approx(np.delete(distances, path[:done]).min())


def test_a_walk_ends_when_all_is_visited(graph):
    assert sorted(keys(walk(graph, Route(500), graph.lines[0]))) == list(range(80))


def test_chance_follows_the_seed(graph):
    first, again, other = (keys(walk(graph, Route(20, s, 0.5), graph.lines[0])) for s in (1, 1, 2))
    assert first == again != other
    assert len(set(first)) == 20


def test_a_walk_closes_in_on_its_goal(graph):
    start, goal = graph.nodes[0], graph.nodes[-4]
    path = keys(walk(graph, Route(9), graph.lines[0], graph.lines[-4]))
    assert (path[0], path[-1], len(set(path))) == (start.key, goal.key, 9)
    distances = np.linalg.norm(graph.vectors[path] - graph.vectors[goal.key], axis=1)
    assert distances[1:4].mean() > distances[5:8].mean()


def test_near_copies_are_skipped(ear, pronouncer):
    texts = ["oh why and for what are we waiting", "why then and for what are we waiting", "a cat"]
    graph = Lines(ear, pronouncer, texts)
    assert keys(walk(graph, Route(3), graph.lines[0])) == [0, 2]


@pytest.mark.parametrize("scheme", ["abab", "aaa", "abcb", "aabbcc", "abba"])
@pytest.mark.parametrize("goal", [None, 16, "a hollow orange"])
def test_each_letter_has_its_own_rhyme_on_different_words(graph, scheme, goal):
    goal = graph.lines[goal] if goal == 16 else goal and graph.read(goal)
    steps = walk(graph, Route(12, scheme=tuple(scheme)), graph.read("a sliver moon"), goal)
    assert (len(steps), misses(steps)) == (12, [])
    labels, ends = repeated(scheme, 12), [graph.end_of(node) for node, _ in steps]
    for a, b in combinations(range(12), 2):
        if a // len(scheme) == b // len(scheme):
            assert (rhyme_between(ends[a], ends[b]) == "perfect") == (labels[a] == labels[b])
            assert ends[a].key != ends[b].key


@pytest.mark.parametrize("seed", range(10))
def test_no_end_word_comes_twice_while_others_are_left(graph, seed):
    steps = walk(graph, Route(9, seed, scheme=tuple("aaa")), None)
    assert (len(set(end_words(steps))), misses(steps)) == (9, [])


def test_a_seed_starts_a_scheme_where_it_can_be_kept(graph):
    def starts(scheme):
        walks = (walk(graph, Route(2, seed, scheme=scheme), None) for seed in range(60))
        return {end_words(steps)[0] for steps in walks}

    assert starts(()) - starts(("a", "a")) == {"orange"}


def test_only_a_line_that_was_typed_is_kept_though_nothing_rhymes_with_it(graph):
    route, typed = Route(4, scheme=("a", "a")), graph.read("silver orange")
    assert misses(walk(graph, route, typed)) == [1]
    assert misses(walk(graph, route, None, typed)) == [3]
    assert misses(walk(graph, route, graph.read("silvery orange"))) == []
    assert misses(walk(graph, route, None, graph.read("silvery orange"))) == []


def test_a_start_gives_way_to_rhyme_with_a_typed_goal(graph):
    route = Route(4, scheme=tuple("abba"))
    steps = walk(graph, route, graph.read("silvery moon"), graph.read("broken day"))
    assert end_words(steps)[0] in ("way", "grey")
    assert (steps[-1][0].text, misses(steps)) == ("broken day", [])


def test_a_homophone_is_no_rhyme(ear, pronouncer):
    graph = Lines(ear, pronouncer, ["a dark night", "the bold knight"])
    assert misses(walk(graph, Route(2, scheme=("a", "a")), graph.lines[0])) == [1]


@pytest.mark.parametrize("options", [{"steps": 0}, {"steps": 1001}, {"chance": 1.5}])
def test_a_route_has_limits(options):
    with pytest.raises(InputError):
        Route(**options)
