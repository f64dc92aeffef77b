from argparse import ArgumentParser
from functools import cache
from pathlib import Path
from typing import Any

from django.conf import settings

from corpus.research.datasets import packaged_pronouncer
from corpus.research.experiments.alphabets import LetterAlphabet, PhoneAlphabet
from corpus.research.experiments.command import ExperimentCommand, given_line, require, within
from corpus.research.experiments.recipes import MENDED, RECIPES, STEPS, TEMPERATURE
from corpus.research.experiments.scoring import judge
from phonetics.lexicon import Lexicon


class Command(ExperimentCommand):
    help = "Train LSTMs to write a rhyming line, on letters and on phones, and compare them."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        add = parser.add_argument
        add("--seeds", type=within(int, 1, 100), default=3, help="how many, from --seed on")
        add("--steps", type=within(int, 1, 10_000_000), default=STEPS, help="of each training run")
        add("--temperature", type=within(float, 0, 10), default=TEMPERATURE, help="0 is greedy")
        add("--alphabet", choices=["phones", "letters"], help="by default, both")
        add("--recipe", choices=RECIPES, help="by default all, or with --line, mended")
        add("--models", type=Path, default=settings.HOME.path / "lstm", help="where they are kept")
        add("--retrain", action="store_true", help="do not use the models that were kept")

    def handle(self, line: str | None, seed: int, temperature: float, **options: Any) -> None:
        require("torch")
        from corpus.research.experiments.letters_against_phones import Trainer, compare

        pronouncer = packaged_pronouncer()
        alphabets = [
            alphabet
            for alphabet in (PhoneAlphabet(Lexicon(pronouncer.dictionary)), LetterAlphabet())
            if options["alphabet"] in (None, alphabet.name)
        ]
        recipe = RECIPES.get(options["recipe"])
        couplets = cache(lambda: self.couplets(pronouncer))
        trainer = Trainer(
            lambda: couplets()[0], options["steps"], options["models"], self.say, options["retrain"]
        )
        if line is not None:
            lines = [given_line(line, pronouncer)]
            for alphabet in alphabets:
                replies = trainer.model(alphabet, recipe or MENDED, seed).answer(lines, temperature)
                self.stdout.write(f"{alphabet.name}: {judge(lines, replies, pronouncer)[0]}")
            return
        recipes = [recipe] if recipe else list(RECIPES.values())
        seeds = range(seed, seed + options["seeds"])
        report = compare(trainer, alphabets, recipes, couplets()[1], pronouncer, seeds, temperature)
        self.publish(report, "lstm", options["save"])
