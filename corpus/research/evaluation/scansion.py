"""How well the scanner agrees with people, tells free verse, and finds a broken line."""

import random
from collections import Counter
from collections.abc import Sequence
from importlib.util import find_spec
from statistics import fmean

from corpus.measurements.report import Figure, Report
from corpus.research.datasets import MissingData, chicago, dataset, packaged_pronouncer, poems_in
from corpus.research.scanned_verse import POSITIONS, SPOKEN, MarkedPoem, apart_from, marked_poems
from phonetics.phones import syllable_count
from phonetics.verse.line import Word
from phonetics.verse.scansion.model import ScansionModel
from phonetics.verse.scansion.results import PoemScansion
from phonetics.verse.scansion.scanner import scan

FOLDS = 5
_PASSAGE = 14  # lines of Pope that are scanned together
_SMALL_WORDS = ("the", "and", "so", "all", "now", "old", "bright", "still")

Stanzas = Sequence[Sequence[str]]


class _MissingTorch(MissingData):
    def __str__(self) -> str:
        return "it fits the scanner afresh, which needs PyTorch (the `experiments` extra)."


def evaluate() -> Report:
    poems, scanned = marked_poems(), {}
    if not find_spec("torch"):
        raise _MissingTorch
    # Not at the top, since every topic's module is imported whichever is asked for.
    from corpus.research.training.scansion_model import fit

    for tested, rest in folds(poems):
        model = fit(rest)
        for poem in tested:
            scanned[poem] = scan_text([[line.text for line in s] for s in poem.stanzas], model)
    pope, whitman = pope_passages(), whitman_poems()
    seen = [line for poem in (*whitman, pope) for stanza in poem for line in stanza]
    model = fit(apart_from(poems, seen))
    return Report(
        "Scansion", [*agreement(scanned), free_verse(whitman, model), *faults(pope, model)]
    )


def folds(poems: list[MarkedPoem]) -> list[tuple[list[MarkedPoem], list[MarkedPoem]]]:
    """The poems to test, and those to fit to, which share no line with them."""
    measured = [poem for poem in poems if poem.source in (SPOKEN, POSITIONS)]
    parts = [measured[fold::FOLDS] for fold in range(FOLDS)]
    return [
        (part, apart_from(poems, (line.text for poem in part for line in poem.lines)))
        for part in parts
    ]


def scan_text(stanzas: Stanzas, model: ScansionModel | None) -> PoemScansion:
    return scan(stanzas, [packaged_pronouncer().read_all(stanza) for stanza in stanzas], model)


def agreement(scanned: dict[MarkedPoem, PoemScansion]) -> list[Figure]:
    whole, counted, positions, as_spoken, named = [], [], [], [], []
    for poem, scansion in scanned.items():
        for line, found in zip(poem.lines, scansion.lines, strict=True):
            if poem.source == SPOKEN:
                whole.append(found.stresses in line.marks)
                counted.append(len(found.stresses) in map(len, line.marks))
            else:
                positions.append(found.positions == line.marks[0])
                as_spoken.append(found.stresses == line.marks[0])
        if poem.source == POSITIONS:
            ((foot, _),) = Counter(line.foot for line in poem.lines).most_common(1)
            named.append(scansion.metre is not None and scansion.metre.foot == foot)
    people = {"Prosodic": 0.53, "a second person": 0.87}
    return [
        Figure("Lines scanned wholly right", fmean(whole), ".1%", "68%", {"Prosodic": 0.52}),
        Figure("Their number of syllables right", fmean(counted), ".1%", "98%", {"Prosodic": 0.92}),
        Figure(
            "Lines with strong and weak positions right", fmean(positions), ".1%", "85%", people
        ),
        Figure("The same, if spoken stresses are taken for positions", fmean(as_spoken)),
        Figure(f"Poems whose foot is named right, of {len(named)}", sum(named), "d", "31 of 33"),
    ]


def whitman_poems() -> list[Stanzas]:
    poems = poems_in(dataset("books/whitman_1322.txt"))
    return [[stanza.lines for stanza in poem.stanzas] for poem in poems]


def free_verse(poems: list[Stanzas], model: ScansionModel | None) -> Figure:
    given = [scan_text(poem, model).metre is not None for poem in poems]
    return Figure("Whitman's poems that are given a metre", fmean(given), target="at most 10%")


def pope_passages() -> list[Sequence[str]]:
    """From those of his poems whose lines have ten syllables on average."""
    passages: list[Sequence[str]] = []
    for poet, poem in chicago():
        lines = poem.lines
        if poet != "pope" or len(lines) < _PASSAGE:
            continue
        if round(fmean(line.syllables for line in packaged_pronouncer().read_all(lines))) == 10:
            starts = range(0, len(lines) - _PASSAGE + 1, _PASSAGE)
            passages += [lines[start : start + _PASSAGE] for start in starts]
    return passages


def faults(passages: list[Sequence[str]], model: ScansionModel | None) -> list[Figure]:
    chance, flagged, caught = random.Random(0), [], []
    for passage in passages:
        flagged += [line.fault is not None for line in scan_text([passage], model).lines]
        for change in (_with_a_word, _without_a_word):
            at = chance.randrange(len(passage))
            if broken := change(passage[at], chance):
                changed = [*passage[:at], broken, *passage[at + 1 :]]
                caught.append(scan_text([changed], model).lines[at].fault is not None)
    return [
        Figure(
            "Pentameters with a syllable added or dropped, flagged", fmean(caught), ".1%", "90%"
        ),
        Figure("Untouched lines of Pope, flagged", fmean(flagged), target="at most 3%"),
    ]


def _with_a_word(line: str, chance: random.Random) -> str:
    words = line.split()
    words.insert(chance.randrange(len(words)), chance.choice(_SMALL_WORDS))
    return " ".join(words)


def _without_a_word(line: str, chance: random.Random) -> str:
    """Nothing, if it has no word of one syllable."""
    short = [word for word in packaged_pronouncer().read(line).words if _is_short(word)]
    if not short:
        return ""
    word = chance.choice(short)
    return line[: word.start] + line[word.end :].lstrip()


def _is_short(word: Word) -> bool:
    return syllable_count(word.phones) == 1 and word.key != "th'"
