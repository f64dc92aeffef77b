"""Fit the scanner: a conditional random field for beats and elisions, then stress in speech."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate

import numpy as np
import torch
from torch import Tensor, nn

from corpus.research.datasets import packaged_pronouncer
from corpus.research.scanned_verse import SPOKEN, MarkedPoem, marked_poems
from corpus.research.training.free_verse_signs import fit_signs
from corpus.research.training.scansion_network import SyllableNetwork
from phonetics.verse.scansion.elisions import EXPANSIONS
from phonetics.verse.scansion.lattice import IMPOSSIBLE, Lattice, Parse, sayings
from phonetics.verse.scansion.model import SHIPPED_WEIGHTS, Features, Network, ScansionModel
from phonetics.verse.scansion.patterns import STYLES, TRAITS, patterns_of
from phonetics.verse.scansion.slots import PlacedSlot, line_slots
from phonetics.verse.scansion.speech import speech_features, with_slurs

_LONGEST = 18  # syllables: longer lines are few, and slow to fit
_MOST_ELISIONS = 5
_BEAT_STEPS, _SPEECH_STEPS = 60, 60
_LEARNING_RATE = 0.05
_BEAT_DECAY, _SPEECH_DECAY, _STYLE_DECAY = 14.0, 9.0, 2.0
_EXPANSION_ODDS = 3.0  # against saying one, before any is seen
_TRIPLE_SHARE, _LOOSE_SHARE = 0.5, 0.2
# In speech, a run of stresses or of slack syllables hides where the beats are.
_HIDDEN_BEATS = re.compile(r"\+{2,}|(?<=-)-+(?=-)|(?<=-)-$")
_SIGNS = {"+": 1.0, "-": -1.0, "?": 0.0}


@dataclass(frozen=True)
class _Example:
    slots: list[PlacedSlot]
    marks: tuple[str, ...]
    style: int
    is_spoken: bool


def main() -> None:
    fit(marked_poems()).save(SHIPPED_WEIGHTS)


def fit(poems: Sequence[MarkedPoem]) -> ScansionModel:
    torch.manual_seed(0)
    torch.set_num_threads(1)
    examples = [example for poem in poems for example in _examples(poem)]
    beats, styles = _fit_beats(examples)
    # The other two parts are fitted to what this much of the model hears.
    model = ScansionModel(beats, styles, speech=beats, metrical=np.zeros(0, np.float32))
    speech = _fit_speech([example for example in examples if example.is_spoken], model)
    return replace(model, speech=speech, metrical=fit_signs(poems, model))


def _examples(poem: MarkedPoem) -> list[_Example]:
    examples, style = [], _style(poem)
    said = packaged_pronouncer().read_all(line.text for line in poem.lines)
    for line, spoken in zip(poem.lines, said, strict=True):
        slots = line_slots(line.text, spoken)
        elisions = sum(bool(slot.elision) for slot in slots)
        if slots and len(line.marks[0]) <= _LONGEST and elisions <= _MOST_ELISIONS:
            own = line.foot if line.foot and line.foot not in style else style
            marks = line.marks if poem.source == SPOKEN else line.marks[:1]
            examples.append(_Example(slots, marks, STYLES.index(own), poem.source == SPOKEN))
    return examples


def _style(poem: MarkedPoem) -> str:
    """As its marks show it."""
    marks = [line.marks[-1] for line in poem.lines]
    gaps = Counter(len(gap) for line in marks for gap in line.split("+")[1:-1])
    falls = sum(line.startswith("+") for line in marks) > len(marks) / 2
    if gaps[2] > _TRIPLE_SHARE * (gaps[1] + gaps[2]):
        return "dactylic" if falls else "anapestic"
    if falls:
        return "trochaic"
    odd = sum(len(line) % 2 and not line.endswith("+-") for line in marks)
    return "loose iambic" if odd > _LOOSE_SHARE * len(marks) else "iambic"


def _fit_beats(examples: list[_Example]) -> tuple[Network, np.ndarray]:
    """Make likely the styles, sayings and patterns that agree with the marks."""
    network = SyllableNetwork([[slot.features for slot in e.slots] for e in examples], outputs=2)
    for kind in EXPANSIONS:
        network.expect(f"~{kind}", _EXPANSION_ODDS)
    shared = nn.Parameter(torch.zeros(len(TRAITS)))
    own = nn.Parameter(torch.zeros(len(STYLES), len(TRAITS)))
    batches = _batches(examples)
    style_of = torch.tensor([example.style for example in examples])

    def loss() -> Tensor:
        beat, unsaid = network().T
        owners, every, agreeing = [], [], []
        for lines, said, agrees in batches:
            patterns = patterns_of(said.shape[1])
            taste = (shared + own) @ torch.from_numpy(patterns.traits).float()
            scores = beat[said] @ torch.from_numpy(patterns.is_beat)
            # Leaving a slot unsaid gains what saying it loses.
            top = scores.detach().amax(1, keepdim=True)
            base, odds = top[:, 0] - unsaid[said].sum(1), (scores - top).clamp(min=-40).exp()
            right = (odds * agrees) @ taste.exp().T
            owners.append(lines)
            every.append(base + (odds @ taste.exp().sum(0)).log())
            agreeing.append(base + (right.gather(1, style_of[lines, None])[:, 0] + 1e-30).log())
        lines = torch.cat(owners)
        misfit = _pooled(torch.cat(every), lines) - _pooled(torch.cat(agreeing), lines)
        taste_size = shared.square().sum() + own.square().sum()
        return misfit.sum() + _BEAT_DECAY * network.size() + _STYLE_DECAY * taste_size

    _minimise(loss, [*network.parameters(), shared, own], _BEAT_STEPS)
    return network.fitted(), (shared + own).detach().numpy()


def _batches(examples: list[_Example]) -> list[tuple[Tensor, Tensor, Tensor]]:
    """For each length of saying: its line, its slots, and which patterns agree with the marks."""
    rows = defaultdict(list)
    starts = accumulate((len(example.slots) for example in examples), initial=0)
    for number, (example, start) in enumerate(zip(examples, starts, strict=False)):
        doubtful = [at for at, slot in enumerate(example.slots) if slot.elision]
        ways = [said for said in sayings(len(example.slots), doubtful) if 0 < len(said) <= _LONGEST]
        agrees = [_agreeing(example, said) for said in ways]
        if any(found.any() for found in agrees):
            for said, found in zip(ways, agrees, strict=True):
                rows[len(said)].append((number, np.add(said, start), found))
    batches = []
    for alike in rows.values():
        lines, slots, agreed = (torch.from_numpy(np.array(c)) for c in zip(*alike, strict=True))
        batches.append((lines, slots, agreed.float()))
    return batches


def _agreeing(example: _Example, said: tuple[int, ...]) -> np.ndarray:
    """Marks of speech count the syllables that are only slurred."""
    heard = said
    if example.is_spoken:
        heard = with_slurs(example.slots, Parse(said, "-" * len(said), 0)).said
    is_beat = patterns_of(len(said)).is_beat
    agrees = np.zeros(is_beat.shape[1], bool)
    for marks in example.marks:
        if len(marks) == len(heard):
            marks = "".join(mark for at, mark in zip(heard, marks, strict=True) if at in said)
            if example.is_spoken:
                marks = _HIDDEN_BEATS.sub(lambda run: "?" * len(run[0]), marks)
            signs = np.array([_SIGNS[mark] for mark in marks], np.float32)
            agrees |= signs @ is_beat == marks.count("+")
    return agrees


def _fit_speech(examples: list[_Example], model: ScansionModel) -> Network:
    """Make likely any one of a line's accepted scansions."""
    lattice = Lattice([example.slots for example in examples], model)
    styles = np.array([example.style for example in examples])
    parses, _ = lattice.parses(styles, np.zeros_like(styles), np.zeros(len(styles), "f"))
    lines: list[Features] = []
    owners: list[int] = []  # the line of each accepted scansion
    places, signs = [], []  # each mark's scansion and syllable, and the mark
    start = 0
    for example, found, odds in zip(examples, parses, lattice.beat_odds, strict=True):
        assert found
        parse = with_slurs(example.slots, found)
        if accepted := [marks for marks in example.marks if len(marks) == len(parse.said)]:
            for marks in accepted:
                places += [(len(owners), start + at) for at in range(len(marks))]
                signs += [_SIGNS[mark] for mark in marks]
                owners.append(len(lines))
            lines.append(speech_features(example.slots, parse, odds, STYLES[example.style]))
            start += len(parse.said)
    network = SyllableNetwork(lines, outputs=1)
    scansion, syllable = torch.tensor(places).T
    sign, owner = torch.tensor(signs), torch.tensor(owners)

    def loss() -> Tensor:
        each = nn.functional.logsigmoid(sign * network()[syllable, 0])
        whole = torch.zeros(len(owners)).index_add(0, scansion, each)
        return _SPEECH_DECAY * network.size() - _pooled(whole, owner).sum()

    _minimise(loss, list(network.parameters()), _SPEECH_STEPS)
    return network.fitted()


def _pooled(scores: Tensor, owners: Tensor) -> Tensor:
    """The log of the summed exponentials of each owner's scores."""
    _, owners = torch.unique(owners, return_inverse=True)
    tops = torch.full((int(owners.max()) + 1,), IMPOSSIBLE)
    tops = tops.scatter_reduce(0, owners, scores.detach(), "amax")
    return tops + torch.zeros_like(tops).index_add(0, owners, (scores - tops[owners]).exp()).log()


def _minimise(loss: Callable[[], Tensor], weights: list[nn.Parameter], steps: int) -> None:
    optimiser = torch.optim.Adam(weights, _LEARNING_RATE, betas=(0.8, 0.95))
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0.1, steps)
    for _ in range(steps):
        optimiser.zero_grad()
        torch.autograd.backward(loss())
        optimiser.step()
        schedule.step()
