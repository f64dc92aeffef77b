"""Walks through the corpus's lines, or through the dictionary."""

import random
from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Literal

from corpus.index.nearest import Neighbour, nearest_lines, random_line
from corpus.index.scopes import Scope, select
from corpus.index.tables import execute, sound_key
from corpus.poems.citing import cite
from corpus.process_cache import keep
from corpus.search.rhyming import rhymer
from corpus.snapshot import Snapshot
from corpus.studio.word_play import atlas
from phonetics.errors import InputError
from phonetics.phones import Sound, pack, unpack
from phonetics.reading.tokens import tokens, without_accents
from phonetics.rhyme.vocabulary import Vocabulary
from phonetics.schemes.notation import Scheme, parse_stanza
from phonetics.spaces import SpaceName, Vectors
from phonetics.studio.rhyme_rules import RhymeGroups, group_by_rhyme
from phonetics.studio.walk import Node, Route, walk
from phonetics.studio.word_walk import WordGraph
from phonetics.verse.line import LineEnd, SpokenLine
from phonetics.wordlists.offence import any_offensive

MAX_SYLLABLES = 40
MAX_SCHEME = 20
_SEEDS = 100_000
_SCOPES_KEPT = 16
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
    return random.randrange(_SEEDS)


def read_scheme(text: str) -> Scheme:
    return parse_stanza(text, MAX_SCHEME) if text.strip() else ()


def take_walk(snapshot: Snapshot, plan: Plan) -> list[Visit]:
    """The same for the same plan, while the corpus and the index stay as they are."""
    texts = plan.start, plan.goal
    typed = [snapshot.pronouncer.pronounce(text) if text.strip() else None for text in texts]
    graph: WordGraph | LineGraph
    if plan.through == "words":
        if plan.poet_id or plan.collection_id:
            raise InputError("Only a walk through lines can keep to a poet or a collection.")
        graph = WordGraph(
            atlas(snapshot, plan.space), plan.syllables, lambda: rhymer(snapshot).vocabulary
        )
    else:
        scope = Scope(plan.poet_id, plan.collection_id, plan.syllables)
        allowed = {word.key for line in typed if line for word in line.words}
        graph = LineGraph(snapshot, plan.space, scope, allowed)
    steps = walk(graph, plan.route, *typed)

    sources, visits = cite(node.line_id or 0 for node, _ in steps), []
    for node, misses_rhyme in steps:
        if source := sources.get(node.line_id or 0):
            poet, poem = source.poet or "Unknown poet", source.poem or "Untitled"
            visits.append(Visit(node.text, misses_rhyme, node.line_id, poet, poem))
        else:
            visits.append(Visit(node.text, misses_rhyme))
    return visits


class LineGraph:
    """The lines in a scope, but for those with an offensive word that is not `allowed`."""

    def __init__(
        self, snapshot: Snapshot, space: SpaceName, scope: Scope, allowed: set[str]
    ) -> None:
        self.snapshot, self.space_name, self.scope = snapshot, space, scope
        self.space = snapshot.index.line_space(space)
        self._hides = cache(partial(_is_offensive, allowed))
        self.hidden: set[int] = set()  # the keys of the offensive lines met so far

    def nearest(
        self, point: Vectors, count: int, without: Collection[int], words: Collection[str] | None
    ) -> list[Node]:
        scope = self.scope if words is None else replace(self.scope, end_words=frozenset(words))
        return self._nearest(self.space_name, point, count, scope, without)

    def random_node(self, chance: random.Random) -> Node:
        if not (line := random_line(chance, self.scope)):
            raise InputError(_NO_LINE)
        return self._most_like(line.sound) if self._hides(line.text) else _node(line)

    def end_of(self, node: Node) -> LineEnd:
        # Only a correction that is still being applied can leave a stored line without words.
        return self.snapshot.pronouncer.read(node.text).end or LineEnd("", (unpack(node.sound),))

    def rhyme_groups(self) -> RhymeGroups:
        return _rhyme_groups(
            self.scope, self.snapshot.revision("lines"), rhymer(self.snapshot).vocabulary
        )

    def node_for(self, typed: SpokenLine) -> Node:
        """The line with that very sound, or else the one that sounds most like it."""
        sound = pack(typed.phones)
        same = self.scope.lines().filter(sound_key=sound_key(sound)).order_by("id")
        row = same.values_list(*Neighbour._fields).first()
        line = Neighbour(*row) if row else None
        return _node(line) if line and not self._hides(line.text) else self._most_like(sound)

    def _most_like(self, sound: Sound) -> Node:
        point = self.snapshot.index.line_space("ear").embed([sound])[0]
        if not (found := self._nearest("ear", point, 1, self.scope, ())):
            raise InputError(_NO_LINE)
        return found[0]

    def _nearest(
        self, space: SpaceName, point: Vectors, count: int, scope: Scope, without: Collection[int]
    ) -> list[Node]:
        asked = count
        while True:
            lines = nearest_lines(
                self.snapshot, space, point, asked, scope, {*without, *self.hidden}
            )
            hidden = {line.sound_key for line in lines if self._hides(line.text)}
            self.hidden |= hidden
            if len(hidden) < len(lines) or not lines:
                return [_node(line) for line in lines if line.sound_key not in hidden][:count]
            asked *= 2


def _is_offensive(allowed: set[str], text: str) -> bool:
    return any_offensive((without_accents(token) for _, _, token in tokens(text)), allowed)


def _node(line: Neighbour) -> Node:
    return Node(line.sound_key, line.sound, line.text, line.id)


@keep(_SCOPES_KEPT)
def _rhyme_groups(scope: Scope, revision: int, vocabulary: Vocabulary) -> RhymeGroups:
    """The commonest end words come first, and have the most lines to choose from."""
    lines, parameters = select(scope, "end_word")
    query = f"SELECT end_word FROM ({lines}) AS line GROUP BY 1 ORDER BY count(*) DESC, 1"
    return group_by_rhyme((word for (word,) in execute(query, parameters)), vocabulary)
