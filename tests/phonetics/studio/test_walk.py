from itertools import pairwise

import numpy as np
import pytest

from phonetics.errors import InputError
from phonetics.phones import pack
from phonetics.rhyme.kinds import rhyme_kind
from phonetics.studio.walk import Route, Stop, walk


class Lines:
    """A ground that is searched exactly."""

    def __init__(self, space, pronouncer, texts):
        self.space, self.dictionary = space, pronouncer.dictionary
        self.stops = [
            Stop(n, pack(pronouncer.read(text).phones), text, text.split()[-1])
            for n, text in enumerate(texts)
        ]
        self.vectors = space.embed([stop.sound for stop in self.stops])

    def nearest(self, point, count, without, endings):
        stops = (self.stops[n] for n in np.linalg.norm(self.vectors - point, axis=1).argsort())
        kept = [s for s in stops if s.key not in without and (not endings or s.ending in endings)]
        return kept[:count]

    def any_stop(self, chance):
        return chance.choice(self.stops)

    def has_endings(self, endings, count, without):
        return len({s.ending for s in self.stops if s.key not in without} & set(endings)) >= count

    def rhymes(self, word):
        return [
            other
            for other in {stop.ending for stop in self.stops}
            if rhyme_kind(self.dictionary[word][0], self.dictionary[other][0]) == "perfect"
        ]


@pytest.fixture(scope="module")
def ground(ear, pronouncer):
    firsts = ["silver", "broken", "the", "golden", "a", "quiet", "hollow", "little"]
    lasts = ["moon", "noon", "tune", "night", "light", "sight", "day", "way", "grey", "orange"]
    return Lines(ear, pronouncer, [f"{first} {last}" for first in firsts for last in lasts])


def keys(steps):
    return [step.stop.key for step in steps]


def test_each_step_goes_to_the_nearest_unvisited_line(ground):
    path = keys(walk(ground, Route(30), ground.stops[0]))
    for done, (here, there) in enumerate(pairwise(path), 1):
        distances = np.linalg.norm(ground.vectors - ground.vectors[here], axis=1)
        assert distances[there] == pytest.approx(np.delete(distances, path[:done]).min())


def test_a_walk_ends_when_all_is_visited(ground):
    assert sorted(keys(walk(ground, Route(500), ground.stops[0]))) == list(range(80))


def test_chance_follows_the_seed(ground):
    first, again, other = (
        keys(walk(ground, Route(20, s, 0.5), ground.stops[0])) for s in (1, 1, 2)
    )
    assert first == again != other
    assert len(set(first)) == 20


def test_a_walk_closes_in_on_its_goal(ground):
    start, goal = ground.stops[0], ground.stops[-4]
    path = keys(walk(ground, Route(9), start, goal))
    assert (path[0], path[-1], len(set(path))) == (start.key, goal.key, 9)
    distances = np.linalg.norm(ground.vectors[path] - ground.vectors[goal.key], axis=1)
    assert distances[1:4].mean() > distances[5:8].mean()


def test_near_copies_are_skipped(ear, pronouncer):
    texts = ["oh why and for what are we waiting", "why then and for what are we waiting", "a cat"]
    ground = Lines(ear, pronouncer, texts)
    assert keys(walk(ground, Route(3), ground.stops[0])) == [0, 2]


@pytest.mark.parametrize("scheme", ["abab", "aaa", "abcb"])
@pytest.mark.parametrize("goal", [None, 13])
def test_a_scheme_is_kept_with_different_words(ground, scheme, goal):
    route = Route(12, scheme=tuple(scheme))
    steps = walk(ground, route, ground.stops[0], goal and ground.stops[goal])
    assert len(steps) == 12
    for start in range(0, 12, len(scheme)):
        ends = [step.stop.ending for step in steps[start : start + len(scheme)]]
        for line, label in enumerate(scheme):
            if (first := scheme.index(label)) < line:
                assert ends[line] in ground.rhymes(ends[first])
    assert not any(step.misses_rhyme for step in steps)


def test_a_seed_starts_a_scheme_where_it_can_be_kept(ground):
    def starts(scheme):
        walks = (walk(ground, Route(2, seed, scheme=scheme), None) for seed in range(60))
        return {steps[0].stop.ending for steps in walks}

    assert starts(()) - starts(("a", "a")) == {"orange"}


def test_a_rhyme_that_cannot_be_had_is_owned_up_to(ground):
    steps = walk(ground, Route(4, scheme=("a", "a")), ground.stops[9])
    assert [step.misses_rhyme for step in steps] == [False, True, False, False]


@pytest.mark.parametrize("options", [{"steps": 0}, {"steps": 1001}, {"chance": 1.5}])
def test_a_route_has_limits(options):
    with pytest.raises(InputError):
        Route(**options)
