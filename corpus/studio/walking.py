"""Walks through the corpus's lines, or through the dictionary."""

import random
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Literal

from corpus.index.nearest import Neighbour, nearest_lines, random_line
from corpus.index.scopes import Scope, select
from corpus.index.tables import execute, id_array, sound_key
from corpus.poems.citing import cite
from corpus.search.rhyming import rhymer
from corpus.snapshot import Snapshot
from corpus.studio.word_play import atlas
from phonetics.errors import InputError
from phonetics.phones import Sound, pack
from phonetics.reading.tokens import tokens, without_accents
from phonetics.rhyme.ranking import Query
from phonetics.schemes.notation import Scheme, parse_scheme
from phonetics.spaces import SpaceName, Vectors
from phonetics.studio.walk import Route, Stop, walk
from phonetics.studio.word_walk import WordGround
from phonetics.verse.line import LineEnd, SpokenLine
from phonetics.wordlists.offence import any_offensive

MAX_SYLLABLES = 40
MAX_SCHEME = 20
_RHYMES_A_WORD = 40
_NO_LINE = "No line fits. Try another poet, collection or number of syllables."


@dataclass(frozen=True)
class Plan:
    route: Route
    start: str = ""  # without one, the seed chooses
    goal: str = ""
    through: Literal["lines", "words"] = "lines"
    space: SpaceName = "ear"
    poet_id: int | None = None
    collection_id: int | None = None
    syllables: int | None = None


@dataclass(frozen=True)
class Visit:
    text: str
    misses_rhyme: bool
    line_id: int | None = None
    poet: str = ""
    poem: str = ""


def new_seed() -> int:
    return random.randrange(100_000)


def read_scheme(text: str) -> Scheme:
    lines = sum(mark.isalnum() for mark in text)
    if lines > MAX_SCHEME:
        raise InputError(f"A walk's scheme can have at most {MAX_SCHEME} lines. It repeats.")
    return parse_scheme(text, lines) if text.strip() else ()


def take_walk(now: Snapshot, plan: Plan) -> list[Visit]:
    """The same for the same plan, while the corpus and the index stay as they are."""
    rhymes = cache(partial(_rhymes, now))
    ends = [
        now.pronouncer.pronounce(text) if text.strip() else None for text in (plan.start, plan.goal)
    ]
    ground: WordGround | LineGround
    if plan.through == "words":
        if plan.poet_id or plan.collection_id:
            raise InputError("Only a walk through lines can keep to a poet or a collection.")
        ground = WordGround(atlas(now, plan.space), plan.syllables, rhymes)
    else:
        scope = Scope(plan.poet_id, plan.collection_id, plan.syllables)
        typed = {word.key for end in ends if end for word in end.words}
        ground = LineGround(now, plan.space, scope, rhymes, typed)
    start, goal = (ground.stop_at(end) if end else None for end in ends)
    steps = walk(ground, plan.route, start, goal)

    sources = {
        line_id: (line_id, line.poet or "Unknown poet", line.poem or "Untitled")
        for line_id, line in cite(step.stop.line_id or 0 for step in steps).items()
    }
    return [
        Visit(step.stop.text, step.misses_rhyme, *sources.get(step.stop.line_id or 0, ()))
        for step in steps
    ]


class LineGround:
    """The lines in a scope that a search for the `typed` words would show."""

    def __init__(
        self,
        now: Snapshot,
        space: SpaceName,
        scope: Scope,
        rhymes: Callable[[str], Collection[str]],
        typed: Collection[str],
    ) -> None:
        self.now, self.space_name, self.scope, self.rhymes = now, space, scope, rhymes
        self.space = now.index.line_space(space)
        self.typed = typed
        self.hidden: set[int] = set()  # the keys of the offensive lines met so far

    def nearest(
        self, point: Vectors, count: int, without: Collection[int], endings: Collection[str] | None
    ) -> list[Stop]:
        scope = self.scope if endings is None else replace(self.scope, end_words=frozenset(endings))
        return self._nearest(self.space_name, point, count, scope, without)

    def has_endings(self, endings: Collection[str], count: int, without: Collection[int]) -> bool:
        lines, parameters = select(self.scope, "sound_key", "end_word")
        found = execute(
            f"""SELECT word FROM unnest(%s::text[]) AS word, LATERAL (
                SELECT FROM ({lines}) AS line
                WHERE end_word = word AND sound_key <> ALL(%s) LIMIT 1
            ) AS line LIMIT {count:d}""",
            [list(endings), *parameters, id_array({*without, *self.hidden})],
        )
        return len(found) == count

    def any_stop(self, chance: random.Random) -> Stop:
        if not (line := random_line(chance, self.scope)):
            raise InputError(_NO_LINE)
        return self._most_like(line.sound) if self._hides(line) else _stop(line)

    def stop_at(self, utterance: SpokenLine) -> Stop:
        """The line with that very sound, or else the one that sounds most like it."""
        sound = pack(utterance.phones)
        same = self.scope.lines().filter(sound_key=sound_key(sound)).order_by("id")
        row = same.values_list(*Neighbour._fields).first()
        if row and not self._hides(line := Neighbour(*row)):
            return _stop(line)
        return self._most_like(sound)

    def _most_like(self, sound: Sound) -> Stop:
        point = self.now.index.line_space("ear").embed([sound])[0]
        if not (found := self._nearest("ear", point, 1, self.scope, ())):
            raise InputError(_NO_LINE)
        return found[0]

    def _nearest(
        self, space: SpaceName, point: Vectors, count: int, scope: Scope, without: Collection[int]
    ) -> list[Stop]:
        asked = count
        while True:
            lines = nearest_lines(self.now, space, point, asked, scope, {*without, *self.hidden})
            hidden = {line.sound_key for line in lines if self._hides(line)}
            self.hidden |= hidden
            if len(hidden) < len(lines) or not lines:
                return [_stop(line) for line in lines if line.sound_key not in hidden][:count]
            asked *= 2

    def _hides(self, line: Neighbour) -> bool:
        words = (without_accents(token) for _, _, token in tokens(line.text))
        return any_offensive(words, allowed=self.typed)


def _stop(line: Neighbour) -> Stop:
    return Stop(line.sound_key, line.sound, line.text, line.end_word, line.id)


def _rhymes(now: Snapshot, word: str) -> list[str]:
    words = now.pronouncer.read(word).words
    if not words:
        return []
    usual = words[-1].readings[:1]
    query = Query(LineEnd(word, usual), usual)
    return [rhyme.word for rhyme in rhymer(now).rhymes(query, _RHYMES_A_WORD, ["perfect"])]
