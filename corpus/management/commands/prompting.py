import os
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import CommandError

from corpus.research.datasets import packaged_pronouncer
from corpus.research.evaluation.rhymed_words import rhymer_from
from corpus.research.experiments.command import ExperimentCommand, given_line, require, within
from corpus.research.experiments.prompts import PROMPTS
from phonetics.lexicon import Lexicon


class Command(ExperimentCommand):
    help = (
        "Ask a language model for rhyming lines with four prompts, and compare them. "
        "If its endpoint needs a key, set SOUNDALIKE_LLM_KEY."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        add = parser.add_argument
        add("--url", default=os.environ.get("SOUNDALIKE_LLM_URL", ""), help="an OpenAI-style API")
        add("--model", default=os.environ.get("SOUNDALIKE_LLM_MODEL"), help="its name there")
        add("--couplets", type=within(int, 1, 10_000), default=100)
        add("--temperature", type=within(float, 0, 2), default=0.7)
        add("--max-tokens", type=within(int, 1, 100_000), default=40, help="of a reply")
        add("--timeout", type=within(float, 0.01, 3600), default=60, help="seconds for a call")
        add("--retries", type=within(int, 0, 20), default=3, help="of a call that fails")
        add("--parallel", type=within(int, 1, 64), default=4, help="calls at once")

    def handle(self, line: str | None, url: str, model: str | None, **options: Any) -> None:
        require("openai")
        from corpus.research.experiments.chat import Chat
        from corpus.research.experiments.prompter import Prompter

        if not url.startswith(("http://", "https://")) or not model:
            raise CommandError(
                "Name an OpenAI-compatible endpoint and a model: --url http://127.0.0.1:8080/v1 "
                "--model NAME, or SOUNDALIKE_LLM_URL and SOUNDALIKE_LLM_MODEL."
            )
        limits = ("timeout", "retries", "temperature", "max_tokens", "parallel")
        key = os.environ.get("SOUNDALIKE_LLM_KEY", "")
        chat = Chat(url, model, key, **{name: options[name] for name in limits})
        pronouncer = packaged_pronouncer()
        given = None if line is None else given_line(line, pronouncer)
        # One line needs no corpus. In the experiment, the ranking must not know the test's rhymes.
        training, test = ([], []) if given else self.couplets(pronouncer)
        known = [(first.end, second.end) for first, second in training]
        rhymer = rhymer_from(known, Lexicon(pronouncer.dictionary), pronouncer)
        prompter = Prompter(chat, pronouncer, rhymer, options["seed"])
        if given:
            for prompt in PROMPTS:
                (attempt,), _ = prompter.attempts(prompt, [given], lambda progress: None)
                self.stdout.write(f"{prompt}: {attempt}")
        else:
            report = prompter.compare(test, options["couplets"], self.say)
            self.publish(report, "prompting", options["save"])
