"""Judge replies by their end words, in the same way for poets, prompts and LSTMs."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from typing import Any, Literal, get_args

from corpus.research.experiments.couplets import Couplet, Line
from phonetics.pronouncer import Pronouncer
from phonetics.rhyme.kinds import rhyme_kind
from phonetics.rhyme.paper import paper_rhyme, succeeds
from phonetics.verse.line import Word

# The first three are all perfect rhymes to the paper.
Outcome = Literal["success", "same word", "rare word", "assonant", "consonant", "none", "no line"]
OUTCOMES: tuple[Outcome, ...] = get_args(Outcome)

_SAMPLES = 6
_CLOSING_PHONES = re.compile(r"/([A-Z][A-Z012 ]*)/$")


@dataclass(frozen=True, slots=True)
class Attempt:
    given: Line
    reply: str
    end: Word | None

    @property
    def outcome(self) -> Outcome:
        if self.end is None:
            return "no line"
        if self.end.key == self.given.end.key:
            return "same word"
        kind = paper_rhyme(self.given.end.phones, self.end.phones)
        if kind != "perfect":
            return kind
        is_word = not self.end.is_given
        return "success" if is_word and succeeds(self.given.end, self.end) else "rare word"

    @property
    def succeeds_strictly(self) -> bool:
        """The paper takes running / sitting and night / knight for perfect rhymes. We don't."""
        return (
            self.end is not None
            and self.outcome == "success"
            and rhyme_kind(self.given.end.phones, self.end.phones) == "perfect"
        )

    def __str__(self) -> str:
        return f"{self.reply}  [{self.outcome}]"


def judge(lines: Sequence[Line], replies: Sequence[str], pronouncer: Pronouncer) -> list[Attempt]:
    return [
        Attempt(line, reply, _end_word(reply, said.words))
        for line, reply, said in zip(lines, replies, pronouncer.read_all(replies), strict=True)
    ]


def poets_attempts(couplets: Sequence[Couplet]) -> list[Attempt]:
    return [Attempt(given, answer.text, answer.end) for given, answer in couplets]


def summarize(attempts: Sequence[Attempt]) -> dict[str, Any]:
    outcomes = Counter(attempt.outcome for attempt in attempts)
    ends = [attempt.end for attempt in attempts if attempt.end]
    return {
        "outcomes": {outcome: outcomes[outcome] / len(attempts) for outcome in OUTCOMES},
        "strict": sum(attempt.succeeds_strictly for attempt in attempts) / len(attempts),
        "distinct_end_words": len({end.key for end in ends}),
        # Evenly spaced, so that no one chooses them.
        "samples": [
            {"line": attempt.given.text, "reply": attempt.reply, "outcome": attempt.outcome}
            for attempt in attempts[:: ceil(len(attempts) / _SAMPLES)]
        ],
    }


def _end_word(reply: str, words: Sequence[Word]) -> Word | None:
    # Read as letters, /S EY1 P/ would end in the word "p", and pass for a rhyme on "sea".
    if phones := _CLOSING_PHONES.search(reply):
        return Word(phones[0], phones.start(), phones[0], (tuple(phones[1].split()),), "guessed")
    return words[-1] if words else None
