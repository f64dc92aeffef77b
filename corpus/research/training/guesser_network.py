"""Fit the network that guesses pronunciations to CMUdict. Needs torch."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from phonetics.dictionary import Dictionary, packaged_dictionary
from phonetics.phones import PHONE_CODES, PHONES, SYMBOLS, Phones, pack
from phonetics.reading.espeak import transcribe
from phonetics.reading.guesser import COMMON, NAMES, RARE, WEIGHTS_FILE
from phonetics.reading.letters import (
    AS_NUMBER,
    LETTERS,
    Codes,
    Floats,
    by_length,
    encode,
    fits,
    share_out,
)
from phonetics.wordlists import NAME, word_levels

EPOCHS, BATCH = 8, 384
NAMES_AN_EPOCH = 0.3  # most of CMUdict is surnames, and most words to be guessed are not
HINTS_HIDDEN = 0.2  # so that it also learns to read for itself
FEWEST_USES = 8  # of a letter's share of phones, for it to be an output
ODDS_SHAPE = (len(LETTERS), len(PHONES) + 1, len(PHONES) + 1)

Row = tuple[str, Phones, Phones]  # a spelling, its reading, and eSpeak's


class Network(nn.Module):
    """Mirrored in numpy by guesser.py."""

    def __init__(self, outputs: int) -> None:
        super().__init__()
        self.letter = nn.Embedding(len(LETTERS), 48)
        self.kind = nn.Embedding(3, 8)
        self.hint = nn.Embedding(len(SYMBOLS) + 1, 24)  # the last row stands for a hidden hint
        self.previous = nn.Embedding(outputs, 32)
        self.encoder = nn.LSTM(104, 128, 2, batch_first=True, bidirectional=True, dropout=0.2)
        self.decoder = nn.LSTM(256 + 32, 192, batch_first=True)
        self.output = nn.Linear(192, outputs)
        self.dropout = nn.Dropout(0.2)

    def forward(self, letters: Tensor, hints: Tensor, kinds: Tensor, labels: Tensor) -> Tensor:
        kind = self.kind(kinds[:, None].expand_as(letters))
        inputs = torch.cat([self.letter(letters), self.hint(hints).flatten(2), kind], 2)
        encoded = self.dropout(self.encoder(inputs)[0])
        previous = self.previous(nn.functional.pad(labels[:, :-1], (1, 0)))
        decoded = self.decoder(torch.cat([encoded, previous], 2))[0]
        scores: Tensor = self.output(self.dropout(decoded))
        return scores


def fit_odds(spellings: list[str], readings: list[Phones]) -> Floats:
    """Start from the phones at about each letter's place, then align and count by turns."""
    counts = np.zeros(ODDS_SHAPE)
    for spelling, phones in zip(spellings, readings, strict=True):
        if len(spelling) == len(phones):
            np.add.at(counts[..., 0], (encode([spelling])[0], PHONE_CODES[list(pack(phones))]), 1)
    counts[:, 0, 0] = counts.sum(axis=(1, 2)) / 10
    for _ in range(4):
        odds = _log_odds(counts)
        counts = np.zeros(ODDS_SHAPE)
        for group in by_length(spellings):
            letters = encode([spellings[at] for at in group])
            shares = PHONE_CODES[share_out(letters, [readings[at] for at in group], odds)]
            np.add.at(counts, (letters, shares[..., 0], shares[..., 1]), 1)
    return _log_odds(counts)


def _log_odds(counts: np.ndarray) -> Floats:
    smoothed = counts + 0.1
    odds: Floats = np.log(smoothed / smoothed.sum(axis=(1, 2), keepdims=True)).astype(np.float32)
    return odds


def readable(dictionary: Dictionary) -> list[Row]:
    return [
        (word, phones, hint)
        for word, readings in dictionary.items()
        if re.fullmatch("[a-z]{2,}(?:'s)?", word) and fits(word, hint := transcribe(word))
        for phones in readings
        if fits(word, phones)
    ]


def aligned(rows: list[Row], odds: Floats, levels: dict[str, int]) -> list[tuple[Codes, ...]]:
    """For each word length: letters, hints, kinds, and each letter's share as one number."""
    spellings, readings, hinted = map(list, zip(*rows, strict=True))
    groups: list[tuple[Codes, ...]] = []
    for group in by_length(spellings):
        letters = encode([spellings[at] for at in group])
        level = np.array([levels.get(spellings[at], NAME) for at in group])
        kinds = np.select([level <= 20, level < NAME], [COMMON, RARE], NAMES)
        hints = share_out(letters, [hinted[at] for at in group], odds)
        shares = share_out(letters, [readings[at] for at in group], odds)
        groups.append((letters, hints, kinds, shares @ AS_NUMBER))
    return groups


def labelled(groups: list[tuple[Codes, ...]], outputs: Codes) -> list[tuple[Tensor, ...]]:
    """Shares become indices into `outputs`. A word that needs any other share is left out."""
    tensors = []
    for *inputs, shares in groups:
        usable = np.isin(shares, outputs).all(axis=1)
        columns = (*inputs, outputs.searchsorted(shares))
        tensors.append(tuple(torch.from_numpy(column[usable]) for column in columns))
    return tensors


def batches(groups: list[tuple[Tensor, ...]]) -> Iterator[tuple[Tensor, ...]]:
    chosen = []
    for group in groups:
        kinds = group[2]
        rows = ((kinds != NAMES) | (torch.rand(len(kinds)) < NAMES_AN_EPOCH)).nonzero()[:, 0]
        parts = rows[torch.randperm(len(rows))].tensor_split(len(rows) // BATCH + 1)
        chosen += [(group, part) for part in parts if len(part) >= 32]
    for at in torch.randperm(len(chosen)).tolist():
        letters, hints, kinds, labels = (column[chosen[at][1]] for column in chosen[at][0])
        hints[torch.rand(len(hints)) < HINTS_HIDDEN] = len(SYMBOLS)
        yield letters, hints, kinds, labels


@torch.no_grad()
def muon_step(momenta: dict[Tensor, Tensor], rate: float) -> None:
    """Muon, in float32: torch's own works in bfloat16, which most CPUs only emulate."""
    for weight, momentum in momenta.items():
        assert weight.grad is not None
        step = weight.grad.lerp(momentum.lerp_(weight.grad, 0.1), 0.9).T
        step = step / (step.norm() + 1e-7)
        for _ in range(4):
            gram = step @ step.T
            step = 3.4445 * step + (2.0315 * gram @ gram - 4.775 * gram) @ step
        weight.mul_(1 - 0.1 * rate).sub_(step.T, alpha=0.2 * len(weight) ** 0.5 * rate)


def fit(network: Network, groups: list[tuple[Tensor, ...]], epochs: int, peak: float) -> None:
    torch.set_flush_denormal(True)
    named = dict(network.named_parameters())
    momenta: dict[Tensor, Tensor] = {
        weight: torch.zeros_like(weight) for name, weight in named.items() if "coder.weight" in name
    }
    adam = torch.optim.Adam([weight for weight in named.values() if weight not in momenta])
    for epoch in range(epochs):
        losses, todo = [], list(batches(groups))
        for number, batch in enumerate(todo):
            done = (epoch + number / len(todo)) / epochs
            adam.param_groups[0]["lr"] = rate = peak * min(1, 0.05 + 100 * done, 1.4 * (1 - done))
            scores = network(*batch).flatten(0, 1)
            loss = nn.functional.cross_entropy(scores, batch[-1].flatten(), label_smoothing=0.03)
            network.zero_grad()
            torch.autograd.backward(loss)
            nn.utils.clip_grad_norm_(named.values(), 1)
            adam.step()
            muon_step(momenta, rate)
            losses.append(loss.item())
        print(f"epoch {epoch + 1}: loss {np.mean(losses):.4f}", flush=True)


def save(path: Path, network: Network, shares: Codes, odds: Floats) -> None:
    arrays = {name: weight.detach().half().numpy() for name, weight in network.named_parameters()}
    np.savez_compressed(path, allow_pickle=False, shares=shares, odds=odds, **arrays)


def main() -> None:
    torch.manual_seed(0)
    rows = readable(packaged_dictionary())
    odds = fit_odds([row[0] for row in rows[::3]], [row[1] for row in rows[::3]])
    groups = aligned(rows, odds, word_levels())
    uses = Counter(np.concatenate([group[-1].ravel() for group in groups]).tolist())
    outputs = np.array(sorted(share for share in uses if uses[share] >= FEWEST_USES))
    network = Network(len(outputs))
    fit(network, labelled(groups, outputs), EPOCHS, 0.008)
    save(WEIGHTS_FILE, network, np.stack(np.divmod(outputs, len(SYMBOLS)), axis=1), odds)
