"""A walk through the common words."""

import random
from collections.abc import Callable, Collection
from functools import lru_cache

import numpy as np

from phonetics.errors import InputError
from phonetics.phones import pack, unpack
from phonetics.rhyme.vocabulary import Vocabulary
from phonetics.spaces import Vectors
from phonetics.studio.atlas import Atlas, WordVectors
from phonetics.studio.rhyme_rules import RhymeGroups, group_by_rhyme
from phonetics.studio.walk import Node
from phonetics.verse.line import LineEnd, SpokenLine

_GROUPINGS_KEPT = 4


class WordGraph:
    def __init__(self, atlas: Atlas, syllables: int | None, vocabulary: Callable[[], Vocabulary]):
        """The vocabulary is slow to build, so only a walk with a scheme asks for it."""
        self.space, self.lexicon, self.vocabulary = atlas.space, atlas.lexicon, vocabulary
        self.choices = atlas.word_vectors(rare=False, syllables=syllables)
        self.typed_ends: dict[Node, LineEnd | None] = {}
        if not len(self.choices.rows):
            raise InputError(f"No common word has {syllables} syllables.")

    def nearest(
        self, point: Vectors, count: int, without: Collection[int], words: Collection[str] | None
    ) -> list[Node]:
        choices = self.choices
        if words is not None:
            rows = np.concatenate([self.lexicon.rows_of(word) for word in words])
            choices = choices.only(np.isin(choices.rows, rows, kind="table"))
        ranked = choices.rows[choices.ranked(point, count + len(without))].tolist()
        unvisited = [row for row in ranked if row not in without]
        return [self._node(row) for row in unvisited[:count]]

    def random_node(self, chance: random.Random) -> Node:
        return self._node(int(self.choices.rows[chance.randrange(len(self.choices.rows))]))

    def end_of(self, node: Node) -> LineEnd:
        readings = (self.lexicon.readings[row] for row in self.lexicon.rows_of(node.text))
        return self.typed_ends.get(node) or LineEnd(node.text, tuple(map(unpack, readings)))

    def rhyme_groups(self) -> RhymeGroups:
        return _rhyme_groups(self.choices, self.vocabulary())

    def node_for(self, typed: SpokenLine) -> Node:
        """Any word, invented or not. It takes the place of the common word with its sound."""
        sound = pack(typed.phones)
        (twin,) = self.nearest(self.space.embed([sound])[0], 1, (), None)
        key = twin.key if twin.sound == sound else -int.from_bytes(sound)
        node = Node(key, sound, " ".join(word.spelling for word in typed.words))
        self.typed_ends[node] = typed.end
        return node

    def _node(self, row: int) -> Node:
        return Node(row, self.lexicon.readings[row], self.lexicon.words[row])


@lru_cache(_GROUPINGS_KEPT)
def _rhyme_groups(choices: WordVectors, vocabulary: Vocabulary) -> RhymeGroups:
    return group_by_rhyme((vocabulary.words[row] for row in choices.rows.tolist()), vocabulary)
