"""Which lines are titles, where no mark says so.

No one sign decides. Each adds its weight to the log-odds, so a line above zero is a title and one
near zero is a doubt. The titles that are plain at first sight then vouch for the lines like them.
`./manage.py train titles` fits the weights.
"""

import json
from collections import Counter
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from statistics import median_low

from corpus.formats.layout.lines import Role
from corpus.formats.layout.signs import Seen, Signs
from corpus.formats.layout.text import Text

# For each place that a line may stand in, the weight of each sign.
Weights = Mapping[str, Mapping[str, float]]

SHIPPED_WEIGHTS = Path(__file__).with_name("title_weights.json")
PRIOR = "with no sign"
SURE = 2.0  # log-odds beyond which there is no doubt: about seven to one

_SETTLING = 8.0  # the weight of a sign that all but settles the matter
# Rhymes cost more to find than the other signs, and cannot move a line that is further from zero.
_WITHIN_REACH = 5.0
_SEVERAL = 3
_RARE = 0.1  # as a share of the titles


@cache
def shipped_weights() -> Weights:
    weights: Weights = json.loads(SHIPPED_WEIGHTS.read_text(encoding="utf-8"))
    return weights


class Titles:
    """The weight of the evidence that each line of a text is a title."""

    def __init__(self, text: Text, weights: Weights | None = None) -> None:
        self.signs = Signs(text)
        self._text, self._weights = text, weights or shipped_weights()
        self._first_sight: dict[int, float] = {}
        marked = {at for at, line in enumerate(text.lines) if line.role is Role.TITLE}
        self._plain = set(marked)
        for at, line in enumerate(text.lines):
            if line.role is Role.UNKNOWN and self.signs.starts_run(at):
                self._look_at(at)
        # One that is marked may head a collection, whose own titles are not.
        self._marks_titles = bool(marked) and self._plain.isdisjoint(
            at + step for at in marked for step in (1, 2)
        )
        self._stances = Counter(map(self._stance, self._plain))
        self._cases = Counter(self.signs.case(text.lines[at].text) for at in self._plain)
        self._usual_gap = median_low([text.lines[at].gap for at in self._plain if at] or [0])

    def first_sight(self, at: int) -> float:
        """By the line itself and its neighbours."""
        if at not in self._first_sight:
            self._first_sight[at] = self._weigh_alone(at)
        return self._first_sight[at]

    def weight(self, at: int) -> float:
        """By those, and by the text's other titles."""
        gap, others = self._text.lines[at].gap, len(self._plain) - (at in self._plain)
        is_cramped = at > 0 and others >= _SEVERAL and 2 * gap < self._usual_gap
        against = _SETTLING * (is_cramped and not self.signs.follows_heading(at))
        weight = self.first_sight(at) + self._total(at, self.likeness(at)) - against
        if weight > 0 and not self.signs.is_plainly_title(at) and self._is_contested(at):
            return 0
        return weight

    def likeness(self, at: int) -> Seen:
        own = at in self._plain
        others = len(self._plain) - own
        same_stance = self._stances[self._stance(at)] - own
        same_case = self._cases[self.signs.case(self._text.lines[at].text)] - own
        is_usual = same_stance > _RARE * others
        is_first = 0 in self._plain and at > 0
        return {
            "is in a text without titles": not others,
            "is in a text that opens with a title": is_first,
            "stands as a title does": is_usual,
            "stands as several titles do": is_usual and same_stance >= _SEVERAL,
            "stands as the titles do not": not is_usual and others > is_first,
            "is written as a title is": same_case > _RARE * others,
            "is written as the titles are not": others > 0 and same_case <= _RARE * others,
        }

    def _is_contested(self, at: int) -> bool:
        """By a sign so strong that the line stays verse, as a doubt, however it looks."""
        is_in_capitals = self.signs.case(self._text.lines[at].text) == "capitals"
        is_unmarked = self._marks_titles and not is_in_capitals
        return is_unmarked or self.signs.is_needed_below(at)

    def _look_at(self, at: int) -> None:
        if self.first_sight(at) >= SURE / 2:
            self._plain.add(at)
            is_alone = self.signs.stands_alone(at)
            self.signs.headings.update(self.signs.run_from(at) if is_alone else [at])

    def _weigh_alone(self, at: int) -> float:
        signs = self.signs
        if signs.is_plainly_verse(at):
            return -2 * _SETTLING
        weight = self._total(at, {PRIOR: True, **signs.of_look(at), **signs.of_surroundings(at)})
        weight += _SETTLING * signs.is_plainly_title(at)
        if abs(weight) < _WITHIN_REACH:
            weight += self._total(at, signs.of_rhyme(at))
        return weight

    def _total(self, at: int, seen: Seen) -> float:
        weights = self._weights[self.signs.place(at)]
        return sum(weights.get(sign, 0) for sign, is_seen in seen.items() if is_seen)

    def _stance(self, at: int) -> tuple[bool, bool]:
        is_set_off = at > 0 and self._text.lines[at].gap > self._text.stanza_gap
        return self.signs.stands_alone(at), is_set_off
