"""A walk through the common words."""

import random
from collections.abc import Callable, Collection

import numpy as np

from phonetics.errors import InputError
from phonetics.phones import pack
from phonetics.spaces import Vectors
from phonetics.studio.atlas import Atlas, Shelf
from phonetics.studio.walk import Stop
from phonetics.verse.line import SpokenLine


class WordGround:
    def __init__(
        self, atlas: Atlas, syllables: int | None, rhymes: Callable[[str], Collection[str]]
    ) -> None:
        self.space, self.lexicon, self.rhymes = atlas.space, atlas.lexicon, rhymes
        self.shelf = atlas.shelf(rare=False, syllables=syllables)
        if not len(self.shelf.rows):
            raise InputError(f"No common word has {syllables} syllables.")

    def nearest(
        self, point: Vectors, count: int, without: Collection[int], endings: Collection[str] | None
    ) -> list[Stop]:
        shelf = self.shelf if endings is None else self._shelf_of(endings)
        ranked = shelf.rows[shelf.ranked(point, count + len(without))].tolist()
        return [self._stop(row) for row in [row for row in ranked if row not in without][:count]]

    def has_endings(self, endings: Collection[str], count: int, without: Collection[int]) -> bool:
        rows = self._shelf_of(endings).rows.tolist()
        return len({self.lexicon.words[row] for row in rows if row not in without}) >= count

    def any_stop(self, chance: random.Random) -> Stop:
        return self._stop(int(self.shelf.rows[chance.randrange(len(self.shelf.rows))]))

    def stop_at(self, utterance: SpokenLine) -> Stop:
        """Any word, invented or not. It takes the place of the common word with its sound."""
        sound = pack(utterance.phones)
        (twin,) = self.nearest(self.space.embed([sound])[0], 1, (), None)
        key = twin.key if twin.sound == sound else -int.from_bytes(sound)
        text = " ".join(word.spelling for word in utterance.words)
        return Stop(key, sound, text, utterance.words[-1].key)

    def _shelf_of(self, words: Collection[str]) -> Shelf:
        rows = np.array([row for word in words for row in self.lexicon.rows_of(word)], np.intp)
        return self.shelf.only(np.isin(self.shelf.rows, rows, kind="table"))

    def _stop(self, row: int) -> Stop:
        word = self.lexicon.words[row]
        return Stop(row, self.lexicon.readings[row], word, word)
