"""Section 7 of the second paper: does an LSTM learn to rhyme better from letters or from phones?"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import Any

from corpus.measurements.report import Figure, Report
from corpus.research.experiments.alphabets import Alphabet
from corpus.research.experiments.couplets import Couplet
from corpus.research.experiments.line_model import LineModel
from corpus.research.experiments.recipes import MENDED, Recipe
from corpus.research.experiments.scoring import judge, poets_attempts, summarize
from corpus.research.experiments.stopwatch import Say, with_progress
from phonetics.pronouncer import Pronouncer


@dataclass(frozen=True)
class Trainer:
    """Gives every model the same couplets and number of steps, and keeps it for the next run."""

    couplets: Callable[[], Sequence[Couplet]]  # not called if the model was kept
    steps: int
    folder: Path
    say: Say
    retrain: bool = False

    def model(self, alphabet: Alphabet, recipe: Recipe, seed: int) -> LineModel:
        model = LineModel(alphabet, recipe, seed)
        name = f"{alphabet.name}-{recipe.name}-{self.steps}-steps-seed-{seed}"
        path = self.folder / f"{name}.npz"
        if path.exists() and not self.retrain:
            self.say(f"{name}: using {path}")
            model.load(path)
        else:
            losses = list(
                with_progress(name, model.train(self.couplets(), self.steps), self.steps, self.say)
            )
            self.say(
                f"{name}: loss {fmean(losses[-50:]):.2f} after {model.cpu_seconds:.0f} s of CPU"
            )
            model.save(path)
        return model


def compare(
    trainer: Trainer,
    alphabets: Sequence[Alphabet],
    recipes: Sequence[Recipe],
    test: Sequence[Couplet],
    pronouncer: Pronouncer,
    seeds: Sequence[int],
    temperature: float,
) -> Report:
    """The mended recipe with every seed, and the steps to it from the paper's with the first."""
    lines = [given for given, _ in test]

    def row(models: Sequence[LineModel], temperature: float) -> dict[str, Any]:
        runs = [
            {
                "seed": model.seed,
                "cpu_seconds": round(model.cpu_seconds),
                **summarize(judge(lines, model.answer(lines, temperature), pronouncer)),
            }
            for model in models
        ]
        return {
            "alphabet": models[0].alphabet.name,
            "recipe": models[0].recipe.name,
            "decoding": "sampled" if temperature else "greedy",
            "success": fmean(run["outcomes"]["success"] for run in runs),
            "runs": runs,
        }

    rows = []
    for recipe in recipes:
        for alphabet in alphabets:
            own_seeds = seeds if recipe is MENDED else seeds[:1]
            models = [trainer.model(alphabet, recipe, seed) for seed in own_seeds]
            rows += [row(models, temperature), row(models[:1], 0)]
    poets = summarize(poets_attempts(test))
    return Report(
        "Letters against phones",
        [figure for each in rows for figure in _figures(each, poets)],
        {
            "steps": trainer.steps,
            "temperature": temperature,
            "training_pairs": len(trainer.couplets()),
            "test_lines": len(test),
            "poets": poets,
            "models": rows,
        },
    )


def _figures(row: dict[str, Any], poets: dict[str, Any]) -> list[Figure]:
    name = "{alphabet}, {recipe}, {decoding}".format(**row).capitalize()
    runs = row["runs"]
    by_seed = {f"seed {run['seed']}": run["outcomes"]["success"] for run in runs}
    figures = [
        Figure(
            f"{name}: succeeds",
            row["success"],
            target="at least 85%" if name == "Phones, mended, sampled" else "",
            others={**(by_seed if len(runs) > 1 else {}), "poets": poets["outcomes"]["success"]},
        ),
        Figure(
            f"{name}: distinct end words",
            fmean(run["distinct_end_words"] for run in runs),
            ",.0f",
            others={"poets": poets["distinct_end_words"]},
        ),
    ]
    if row["decoding"] == "sampled":
        longest = max(run["cpu_seconds"] for run in runs)
        figures.append(Figure(f"{name}: CPU seconds to train", longest, ".0f", "at most 300"))
    return figures
