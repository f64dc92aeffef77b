"""The scanner's `Network` in PyTorch, over a fixed set of lines."""

from collections import Counter
from collections.abc import Sequence

import torch
from torch import Tensor, nn

from phonetics.verse.scansion.model import REACH, Features, Network, encode

_WIDTH, _HIDDEN = 12, 32
_FEWEST_USES = 4  # of a feature that gets weights
_DROPOUT = 0.2
_FIRST_SPREAD = 0.05
_DIRECT_GAIN = 3.0  # a feature's own say in an output is learned faster, and held back less


class SyllableNetwork(nn.Module):
    def __init__(self, lines: Sequence[Features], outputs: int) -> None:
        super().__init__()
        uses = Counter(feature for line in lines for features in line for feature in features)
        common = [feature for feature, count in uses.items() if count >= _FEWEST_USES]
        self.rows = {feature: row for row, feature in enumerate(common, 1)}
        known, seen = map(torch.from_numpy, encode(lines, self.rows))
        # Syllables that are alike are summed once. The silence around a line comes last.
        self.kinds, kind_of = torch.unique(known, dim=0, return_inverse=True)
        self.seen = torch.cat([kind_of, torch.tensor([len(self.kinds)])])[seen]
        self.embeddings = nn.Parameter(_FIRST_SPREAD * torch.randn(len(common) + 1, _WIDTH))
        self.direct = nn.Parameter(torch.zeros(len(common) + 1, outputs))
        self.expected = torch.zeros(len(common) + 1, outputs)
        self.hidden = nn.Linear(_WIDTH * (2 * REACH + 1), _HIDDEN)
        self.output = nn.Linear(_HIDDEN, outputs)

    def expect(self, feature: str, odds: float) -> None:
        """What a feature adds to the last output, until the lines show otherwise."""
        if feature in self.rows:
            self.expected[self.rows[feature], -1] = odds

    def forward(self) -> Tensor:
        summed = nn.functional.embedding_bag(self.kinds, self._table(), mode="sum")
        summed = nn.functional.pad(summed, (0, 0, 0, 1))
        windows = summed[:, :_WIDTH].index_select(0, self.seen.flatten()).view(len(self.seen), -1)
        signal = self.hidden(windows).relu()
        signal = signal * (torch.rand_like(signal) > _DROPOUT) / (1 - _DROPOUT)
        odds: Tensor = self.output(signal) + summed[:, _WIDTH:].index_select(0, self.seen[:, REACH])
        return odds

    def size(self) -> Tensor:
        weights = (self.embeddings, self.direct, self.hidden.weight, self.output.weight)
        return torch.stack([weight.square().sum() for weight in weights]).sum()

    def fitted(self) -> Network:
        layers = [torch.vstack([part.weight.T, part.bias]) for part in (self.hidden, self.output)]
        return Network(self.rows, *(array.detach().numpy() for array in (self._table(), *layers)))

    def _table(self) -> Tensor:
        return torch.hstack([self.embeddings, _DIRECT_GAIN * self.direct + self.expected])
