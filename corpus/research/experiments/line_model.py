"""A model that answers a line with another."""

import time
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import torch

from corpus.research.experiments.alphabets import Alphabet
from corpus.research.experiments.couplets import Couplet, Line
from corpus.research.experiments.encoder_decoder import END, EncoderDecoder, Example
from corpus.research.experiments.recipes import Recipe
from phonetics.rhyme.paper import succeeds
from phonetics.verse.line import Word


class LineModel:
    def __init__(self, alphabet: Alphabet, recipe: Recipe, seed: int) -> None:
        self.alphabet, self.recipe, self.seed = alphabet, recipe, seed
        self.network = EncoderDecoder(alphabet.space + 1, seed)
        self.cpu_seconds = 0.0

    def train(self, couplets: Sequence[Couplet], steps: int) -> Iterator[float]:
        """Yield the loss of each step."""
        start = time.process_time()
        yield from self.network.fit(self.examples(couplets), steps, self.seed)
        self.cpu_seconds = time.process_time() - start

    def examples(self, couplets: Sequence[Couplet]) -> list[Example]:
        pairs = list(couplets)
        if self.recipe.both_ways:
            pairs += [(second, first) for first, second in couplets]
        if self.recipe.good_pairs_only:
            pairs = [(given, answer) for given, answer in pairs if succeeds(given.end, answer.end)]
        lines = [
            Example(self.alphabet.encode(given.words), [*self._in_order(answer.words), END])
            for given, answer in pairs
        ]
        return lines + self.recipe.drills * [self._drill(given, answer) for given, answer in pairs]

    def _drill(self, given: Line, answer: Line) -> Example:
        """The rhyme alone, at a third of the cost of a line, with an echo as the mistake."""
        return Example(
            self.alphabet.encode(given.words[-2:]),
            [*self._in_order([answer.end]), self.alphabet.space],
            [*self._in_order([given.end]), self.alphabet.space],
        )

    def _in_order(self, words: Sequence[Word]) -> bytes:
        return self.alphabet.encode(words)[:: self._direction]

    def answer(self, lines: Sequence[Line], temperature: float) -> list[str]:
        """One reply to each line. A temperature of 0 takes the best path."""
        sources = [self.alphabet.encode(line.words) for line in lines]
        outputs = self.network.write(sources, temperature, self.seed)
        return [
            self.alphabet.decode(bytes(output[:: self._direction]), line.end)
            for line, output in zip(lines, outputs, strict=True)
        ]

    def save(self, path: Path) -> None:
        arrays = {name: tensor.numpy() for name, tensor in self.network.state_dict().items()}
        path.parent.mkdir(parents=True, exist_ok=True)
        # An interrupted run must not leave half a file to be loaded by the next.
        draft = path.with_suffix(".draft.npz")
        np.savez(draft, cpu_seconds=self.cpu_seconds, **arrays)
        draft.replace(path)

    def load(self, path: Path) -> None:
        with np.load(path) as arrays:
            self.cpu_seconds = float(arrays["cpu_seconds"])
            names = self.network.state_dict()
            self.network.load_state_dict({name: torch.from_numpy(arrays[name]) for name in names})

    @property
    def _direction(self) -> int:
        return -1 if self.recipe.backwards else 1
