"""A whole text, and the habits against which each of its lines is judged."""

from collections import Counter
from collections.abc import Callable
from functools import cached_property
from itertools import pairwise
from statistics import median_low

from corpus.formats.layout import looks
from corpus.formats.layout.lines import HEADINGS, PAGE_BREAK, Line, Role, blocks
from phonetics.pronouncer import LONGEST_WORD, Pronouncer
from phonetics.rhyme.kinds import rhyme_between
from phonetics.verse.line import LineEnd

_HABIT = 0.7  # the share of lines from which something is the text's way
_SAMPLE = 1_000  # lines, spread through the text, from which its habits are judged
_MOST_NEW_WORDS = 100  # are guessed, which is slow. Any more count as unrhymed.


class Text:
    def __init__(self, lines: list[Line], pronouncer: Pronouncer, is_book: bool = False) -> None:
        self.lines = lines
        self.is_book = is_book  # printed, so that it has wrapped lines, prose and notes
        self.contents: set[str] = set()  # the keys of the titles that it lists
        self._pronouncer = pronouncer
        self._ends: dict[str, LineEnd | None] = {}
        self._new_words = 0

    @cached_property
    def stanzas(self) -> list[list[Line]]:
        """The runs that are most likely verse: those of more than one line."""
        runs = ([line for line in block if line.is_verse] for block in blocks(self.lines))
        return [run for run in runs if len(run) > 1]

    @cached_property
    def stanza_gap(self) -> int:
        """The blank lines between two stanzas of a poem."""
        runs = list(blocks(self.lines))
        gaps = Counter(
            below[0].gap for above, below in pairwise(runs) if len(above) > 1 and len(below) > 1
        )
        usual = [gap for gap, count in gaps.items() if gap and 4 * count >= gaps.total()]
        usual += [line.gap for line in self.lines[1:3] if line.gap]
        return min((gap for gap in usual if gap < PAGE_BREAK), default=1)

    @cached_property
    def title_gap(self) -> int:
        """The blank lines above most of its titles, once they are marked."""
        gaps = [
            line.gap
            for above, line in pairwise(self.lines)
            if line.role is Role.TITLE and above.role not in HEADINGS
        ]
        return median_low(gaps or [self.stanza_gap])

    @cached_property
    def starts_with_capitals(self) -> bool:
        return self._is_habit(lambda text: not looks.starts_small(text))

    @cached_property
    def is_in_capitals(self) -> bool:
        return self._is_habit(looks.is_in_capitals)

    @cached_property
    def is_in_title_case(self) -> bool:
        return self._is_habit(looks.is_title_case)

    @cached_property
    def opens_stanzas_with_capitals(self) -> bool:
        small = sum(looks.starts_small(run[0].text) for run in self.stanzas)
        return 2 * small <= len(self.stanzas)

    @cached_property
    def closes_stanzas(self) -> bool:
        """Whether its stanzas end with punctuation."""
        return 2 * sum(bool(looks.last_mark(run[-1].text)) for run in self.stanzas) > len(
            self.stanzas
        )

    def rhymes(self, line: Line, others: list[Line]) -> bool:
        """Whether it rhymes with any of them. The same word again is no rhyme."""
        end = self._end(line)
        ends = (self._end(other) for other in others if other is not line)
        return any(rhyme_between(end, other) in ("perfect", "near") for other in ends)

    def _end(self, line: Line) -> LineEnd | None:
        word = "".join(looks.words(line.text[-LONGEST_WORD:])[-1:])
        if word not in self._ends:
            is_new = word.lower() not in self._pronouncer.dictionary
            self._new_words += is_new
            is_affordable = not is_new or self._new_words <= _MOST_NEW_WORDS
            self._ends[word] = self._pronouncer.read(word).end if is_affordable else None
        return self._ends[word]

    def _is_habit(self, has_it: Callable[[str], bool]) -> bool:
        # Not first lines, which may be titles, and which have capitals in any sentence.
        inner = [line.text for run in self.stanzas for line in run[1:]]
        sample = inner[:: len(inner) // _SAMPLE + 1]
        return bool(sample) and sum(map(has_it, sample)) >= _HABIT * len(sample)
