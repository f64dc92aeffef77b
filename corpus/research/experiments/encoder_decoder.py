"""An LSTM encoder-decoder over small alphabets: one design for letters and for phones."""

import random
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import torch
from torch import Tensor, nn

Symbols = Sequence[int]
END = 0  # it also starts a line, and pads

EMBEDDING = 48
ENCODER_UNITS = 128
DECODER_UNITS = 192
BATCH = 32
LEARNING_RATE = 0.007
MISTAKE_WEIGHT = 4
LONGEST_OUTPUT = 80
_WRITTEN_AT_ONCE = 512


class Example(NamedTuple):
    source: Symbols
    target: Symbols
    mistake: Symbols = ()  # a way to start that the model should unlearn


class EncoderDecoder(nn.Module):
    def __init__(self, alphabet_size: int, seed: int) -> None:
        super().__init__()
        torch.manual_seed(seed)
        self.embedding = nn.Embedding(alphabet_size, EMBEDDING)
        self.encoder = nn.LSTM(EMBEDDING, ENCODER_UNITS, batch_first=True)
        self.to_state = nn.Linear(ENCODER_UNITS, 2 * DECODER_UNITS)
        self.to_reminder = nn.Linear(ENCODER_UNITS, EMBEDDING)
        self.decoder = nn.LSTM(2 * EMBEDDING, DECODER_UNITS, batch_first=True)
        self.to_symbol = nn.Linear(DECODER_UNITS, alphabet_size)

    def encode(self, sources: Sequence[Symbols]) -> tuple[Tensor, tuple[Tensor, ...]]:
        """A reminder of each source, which the decoder sees at every step, and its first state."""
        outputs, _ = self.encoder(self.embedding(_padded([[END, *source] for source in sources])))
        summary = outputs[range(len(sources)), [len(source) for source in sources]]
        hidden, cell = self.to_state(summary)[None].chunk(2, dim=-1)
        return self.to_reminder(summary)[:, None], (hidden.tanh(), cell.contiguous())

    def decode(
        self, previous: Tensor, reminder: Tensor, state: tuple[Tensor, ...]
    ) -> tuple[Tensor, tuple[Tensor, ...]]:
        embedded = self.embedding(previous)
        outputs, state = self.decoder(
            torch.cat([embedded, reminder.expand_as(embedded)], dim=-1), state
        )
        return self.to_symbol(outputs), state

    def loss(self, batch: Sequence[Example]) -> Tensor:
        sources, targets, mistakes = zip(*batch, strict=True)
        encoded = self.encode(sources)
        loss = self._surprise(targets, *encoded).sum()
        if all(mistakes):
            chances = (-self._surprise(mistakes, *encoded)).exp()
            loss = loss - MISTAKE_WEIGHT * (1.001 - chances).log().sum()
        return loss / sum(map(len, targets))

    def _surprise(
        self, outputs: Sequence[Symbols], reminder: Tensor, state: tuple[Tensor, ...]
    ) -> Tensor:
        """Minus the log of the chance that the decoder starts with each output."""
        scores, _ = self.decode(_padded([[END, *each[:-1]] for each in outputs]), reminder, state)
        wanted = _padded(outputs, -1)
        losses = nn.functional.cross_entropy(
            scores.flatten(0, 1), wanted.flatten(), ignore_index=-1, reduction="none"
        )
        return losses.view_as(wanted).sum(dim=1)

    def fit(self, examples: Sequence[Example], steps: int, seed: int) -> Iterator[float]:
        """Train, yielding the loss of each step."""
        optimizer = torch.optim.AdamW(self.parameters(), LEARNING_RATE, (0.9, 0.98), fused=True)
        for step, batch in enumerate(islice(_batches(examples, random.Random(seed)), steps)):
            warm_up, cool_down = (step + 1) / (0.03 * steps), (steps - step) / (0.6 * steps)
            optimizer.param_groups[0]["lr"] = LEARNING_RATE * min(warm_up, 1, cool_down)
            optimizer.zero_grad()
            loss = self.loss(batch)
            torch.autograd.backward(loss)
            nn.utils.clip_grad_norm_(self.parameters(), 1.0)
            optimizer.step()
            yield loss.item()

    @torch.inference_mode()
    def write(self, sources: Sequence[Symbols], temperature: float, seed: int) -> list[Symbols]:
        """One output for each source. A temperature of 0 takes the likeliest symbol each time."""
        generator = torch.Generator().manual_seed(seed)
        outputs: list[Symbols] = []
        for start in range(0, len(sources), _WRITTEN_AT_ONCE):
            reminder, state = self.encode(sources[start : start + _WRITTEN_AT_ONCE])
            written = torch.zeros(len(reminder), LONGEST_OUTPUT + 2, dtype=torch.long)
            rows = torch.arange(len(reminder))  # those that have not ended
            for place in range(LONGEST_OUTPUT):
                scores, state = self.decode(written[rows, place, None], reminder[rows], state)
                written[rows, place + 1] = chosen = _choose(scores[:, 0], temperature, generator)
                rows, state = rows[chosen != END], tuple(part[:, chosen != END] for part in state)
                if not len(rows):
                    break
            outputs += [row[: row.index(END)] for row in written[:, 1:].tolist()]
        return outputs


def _choose(scores: Tensor, temperature: float, generator: torch.Generator) -> Tensor:
    if temperature == 0:
        return scores.argmax(dim=-1)
    return torch.multinomial((scores / temperature).softmax(dim=-1), 1, generator=generator)[:, 0]


def _padded(rows: Sequence[Symbols], filler: int = END) -> Tensor:
    width = max(map(len, rows))
    return torch.tensor([[*row, *[filler] * (width - len(row))] for row in rows])


def _batches(examples: Sequence[Example], rng: random.Random) -> Iterator[Sequence[Example]]:
    """Endless shuffled batches, each of like lengths so that little time goes on padding."""
    while True:
        shuffled = rng.sample(examples, len(examples))
        shuffled.sort(key=_shape)
        batches = [shuffled[start : start + BATCH] for start in range(0, len(shuffled), BATCH)]
        yield from rng.sample(batches, len(batches))


def _shape(example: Example) -> tuple[bool, int, int]:
    # Short examples stay mixed: a batch of words of one length would teach only that length.
    target, source = (max(len(each), 15) // 3 for each in (example.target, example.source))
    return bool(example.mistake), target, source
