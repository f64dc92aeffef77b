"""Section 6 of the second paper: which prompt makes a language model rhyme?"""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from corpus.measurements.report import Figure, Report
from corpus.research.experiments.chat import Chat, Reply
from corpus.research.experiments.couplets import Couplet, Line
from corpus.research.experiments.prompts import PAPERS_PROMPTS, PROMPTS, best_rhymes, conversation
from corpus.research.experiments.replies import verse_line
from corpus.research.experiments.scoring import Attempt, judge, poets_attempts, summarize
from corpus.research.experiments.stopwatch import Say, with_progress
from phonetics.pronouncer import Pronouncer
from phonetics.rhyme.ranking import Rhymer


@dataclass(frozen=True)
class Prompter:
    chat: Chat
    pronouncer: Pronouncer
    rhymer: Rhymer
    seed: int

    def attempts(
        self, prompt: str, lines: Sequence[Line], say: Say
    ) -> tuple[list[Attempt], list[Reply]]:
        """One call for each line: a reply that is empty or does not rhyme is not asked again."""
        conversations = [conversation(prompt, line, self.rhymer) for line in lines]
        answers = self.chat.replies(conversations, self.seed)
        replies = list(with_progress(prompt, answers, len(lines), say))
        verses = [
            verse_line(reply.text, line.text, reply.cut_short)
            for line, reply in zip(lines, replies, strict=True)
        ]
        return judge(lines, verses, self.pronouncer), replies

    def compare(self, test: Sequence[Couplet], count: int, say: Say) -> Report:
        couplets = random.Random(self.seed).sample(test, min(count, len(test)))
        lines = [given for given, _ in couplets]
        results = {}
        for prompt in PROMPTS:
            attempts, replies = self.attempts(prompt, lines, say)
            results[prompt] = {
                **summarize(attempts),
                "calls": len(replies),
                "failed_calls": sum(bool(reply.failure) for reply in replies),
                "recitals": sum(map(self._recites, attempts)) / len(attempts),
            }
        poets = summarize(poets_attempts(couplets))
        return Report(
            f"Prompting {self.chat.model}",
            _figures(results, poets["outcomes"]["success"]),
            {
                "model": self.chat.model,
                "couplets": len(couplets),
                "seed": self.seed,
                "temperature": self.chat.temperature,
                "poets": poets,
                "prompts": results,
            },
        )

    def _recites(self, attempt: Attempt) -> bool:
        """Whether it succeeds on the cheap: with hardly a line, or with a list of the rhymes."""
        if attempt.outcome != "success":
            return False
        words = [word.key for word in self.pronouncer.read(attempt.reply).words]
        return len(words) < 3 or words[-2] in best_rhymes(attempt.given, self.rhymer)


def _figures(results: dict[str, dict[str, Any]], poets: float) -> list[Figure]:
    success = {prompt: result["outcomes"]["success"] for prompt, result in results.items()}
    target = min(2 * max(success[prompt] for prompt in PAPERS_PROMPTS), 0.95)
    figures = [
        Figure(
            f"The {prompt} prompt succeeds",
            success[prompt],
            target="" if prompt in PAPERS_PROMPTS else f"at least {target:.0%}",
            others={"poets": poets},
        )
        for prompt in PROMPTS
    ]
    in_earnest = success["guided"] - results["guided"]["recitals"]
    failed = sum(result["failed_calls"] for result in results.values())
    return [
        *figures,
        Figure("The guided prompt succeeds without reciting its words", in_earnest),
        Figure("Calls that got no answer, and count as misses", failed, ".0f"),
    ]
