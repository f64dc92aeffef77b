"""The signs for and against a line's being a title. `titles` weighs them."""

from collections import Counter
from functools import lru_cache
from statistics import median

from corpus.formats.layout import looks
from corpus.formats.layout.contents import is_listed
from corpus.formats.layout.lines import HEADINGS, PAGE_BREAK, Line, Role, blocks
from corpus.formats.layout.text import Text
from phonetics.verse.fixed_forms import SONNET_LINES
from phonetics.verse.small_words import GRAMMAR_WORDS

Seen = dict[str, bool]

_NEIGHBOURS = 6  # lines on each side, for their length and rhymes
_NEAREST = 4  # of those, within which a rhyme is heard
_VERY_SHORT, _SHORT, _FULL, _LONG = 0.4, 0.65, 0.85, 1.15  # shares of the neighbours' length
_UNLIKE = 1.3  # a ratio of line lengths that marks another poem
_FEW_WORDS, _MANY_WORDS = 3, 8
_REFRAIN = 3  # times that a line comes
_CONJUNCTIONS = {"and", "but", "or", "nor", "so", "yet", "then", "that", "which", "till"}
_OPENERS = {"the", "a", "an", "to", "on"}
_OF_A_CLAUSE = {"i", "you", "he", "she", "it", "we", "they", "thou", "is", "are", "was", "were"}


class Signs:
    def __init__(self, text: Text) -> None:
        self._text, self._lines = text, text.lines
        self.headings: set[int] = set()  # the places of those found so far, going down
        self.case = lru_cache(maxsize=_NEIGHBOURS**2)(self._case)
        self._start = next(
            (at for at, line in enumerate(text.lines) if line.role is not Role.NOTE), 0
        )
        self._repeats = Counter(line.text for line in self._lines if line.is_verse)
        self._lone_repeats = Counter(run[0].text for run in blocks(self._lines) if len(run) == 1)
        self._run_ends = self._find_run_ends()

    def starts_run(self, at: int) -> bool:
        return at in (0, self._start) or self._lines[at].gap > 0

    def run_from(self, at: int) -> range:
        return range(at, self._run_ends[at])

    def stands_alone(self, at: int) -> bool:
        """With nothing below it in its run but more of a heading."""
        rest = self._lines[at + 1 : min(self._run_ends[at], at + _NEIGHBOURS)]
        return all(map(self._is_heading_matter, rest))

    def follows_heading(self, at: int) -> bool:
        return at > 0 and (self._lines[at - 1].role in HEADINGS or at - 1 in self.headings)

    def place(self, at: int) -> str:
        """The same sign says different things in different places."""
        where = (
            "first"
            if at <= self._start
            else "under a heading"
            if self.follows_heading(at)
            else "later"
        )
        return f"{where}, {'alone' if self.stands_alone(at) else 'on a stanza'}"

    def of_look(self, at: int) -> Seen:
        text, line = self._text, self._lines[at]
        case, mark = self.case(line.text), looks.last_mark(line.text)
        words = looks.words(line.text.lower()) or [""]
        below = self._verse_below(at)
        share = len(line.text) / median([len(other.text) for other in below] or [1])
        is_small = looks.starts_small(line.text)
        return {
            "is in capitals": case == "capitals",
            "is one capitalised word": case == "title" and len(words) == 1,
            "is in title case": case == "title" and len(words) > 1,
            "is long in title case": case == "title" and len(words) > 2,
            "starts small": is_small,
            "starts small among capitals": is_small and text.starts_with_capitals,
            "starts with a conjunction": words[0] in _CONJUNCTIONS,
            "starts as titles do": words[0] in _OPENERS,
            "has a subject or its verb": not _OF_A_CLAUSE.isdisjoint(words),
            "has a comma": "," in line.text[:-1],
            "has few words": len(words) <= _FEW_WORDS,
            "has many words": len(words) >= _MANY_WORDS,
            "is very short": share < _VERY_SHORT,
            "is short": share < _SHORT,
            "is as long as the verse": share >= _FULL,
            "is longer than the verse": share >= _LONG,
            "ends with a small word": words[-1] in GRAMMAR_WORDS,
            "ends with a pause": mark in (",", ";", ":", "-", "—", "–") and case != "capitals",
            "ends with a full stop": mark == "." and case != "capitals",
            "ends with a question or a cry": mark in ("?", "!"),
            "ends open, unlike the verse": not mark and _most_end_with_marks(below),
            "is a refrain": self._repeats[line.text] >= _REFRAIN,
            "is taken up below": _is_taken_up(words, below),
        }

    def of_surroundings(self, at: int) -> Seen:
        text, lines, end = self._text, self._lines, self._run_ends[at]
        line, below = lines[at], self._verse_below(at)
        above = [other for other in lines[max(0, at - _NEIGHBOURS) : at] if other.is_verse]
        last_above = above[-1].text if above else "."
        gap_below = lines[end].gap if self.stands_alone(at) and end < len(lines) else line.gap
        next_length = self._run_ends[end] - end if end < len(lines) else 0
        is_small_below = any(looks.starts_small(other.text) for other in below[:1])
        return {
            "has more space above than a stanza": at > 0 and line.gap > text.stanza_gap,
            "has a page's space above": at > 0 and line.gap >= PAGE_BREAK,
            "is nearer to what follows": at > 0 and line.gap > gap_below,
            "is nearer to what went before": at > 0 and line.gap < gap_below,
            "follows the end of a sentence": looks.ends_sentence(last_above),
            "follows a pause": looks.last_mark(last_above) in (",", ";", ":"),
            "follows an open line, unlike most": not looks.last_mark(last_above)
            and text.closes_stanzas,
            "has a small letter below": is_small_below and not looks.starts_small(line.text),
            "has a needless capital below": not is_small_below
            and not text.starts_with_capitals
            and not looks.ends_sentence(line.text),
            "parts lines of unlike lengths": _are_unlike(above, below),
            "makes a stanza one line too long": end - at in (next_length + 1, SONNET_LINES + 1),
            "makes a stanza like the next": end - at in (next_length, SONNET_LINES),
        }

    def of_rhyme(self, at: int) -> Seen:
        text, line = self._text, self._lines[at]
        if self.stands_alone(at):
            near = self._lines[max(0, at - 2) : at] + self._lines[at + 1 : at + 3]
            return {"rhymes with its neighbours": text.rhymes(line, near)}
        rest = self._lines[at + 1 : min(self._run_ends[at], at + 1 + _NEIGHBOURS)]
        nearest = rest[:_NEAREST]
        if text.rhymes(line, nearest):
            return {"rhymes with its neighbours": True}
        return {"alone has no rhyme": all(text.rhymes(other, rest) for other in nearest)}

    def is_plainly_title(self, at: int) -> bool:
        """By a sign that is too rare to be fitted, and that all but settles the matter."""
        line, below = self._lines[at], self._lines[at + 1 : at + 2]
        if any(map(_is_credit, below)):
            return True
        if self.case(line.text) != "sentence" and any(map(_may_be_credit, below)):
            return True
        is_printed_so = self._text.is_book and line.gap > self._text.stanza_gap
        is_printed_so = is_printed_so and self.case(line.text) == "capitals"
        if (is_printed_so or is_listed(self._text, line)) and self.stands_alone(at):
            return True
        if at > 0:
            return False
        first_lines = [looks.key(other.text) for other in self._verse_below(at)[:2]]
        is_first_line = self.case(line.text) != "sentence" and looks.key(line.text) in first_lines
        return is_first_line or looks.names_numbered_work(line.text)

    def is_plainly_verse(self, at: int) -> bool:
        """Too long, or a source, or a refrain that stands alone more than once."""
        text = self._lines[at].text
        is_refrain = at > 0 and self._lone_repeats[text] > 1 and self.case(text) == "sentence"
        return is_refrain or len(text) > looks.LONGEST_HEADING or bool(looks.attribution(text))

    def is_needed_below(self, at: int) -> bool:
        """The verse goes on with its sentence, or has no other rhyme for one of its lines."""
        text, line = self._text, self._lines[at]
        if self.case(line.text) == "capitals":
            return False
        if self.stands_alone(at):
            below = self._verse_below(at)[:1]
            is_small = any(looks.starts_small(other.text) for other in below)
            return at > 0 and is_small and text.opens_stanzas_with_capitals
        rest = self._lines[at + 1 : min(self._run_ends[at], at + 1 + _NEIGHBOURS)]
        return any(
            text.rhymes(line, [other]) and not text.rhymes(other, rest) for other in rest[:2]
        )

    def _verse_below(self, at: int) -> list[Line]:
        return [line for line in self._lines[at + 1 : at + 1 + 2 * _NEIGHBOURS] if line.is_verse]

    def _is_heading_matter(self, line: Line) -> bool:
        case = "sentence" if looks.attribution(line.text).isalpha() else self.case(line.text)
        is_set_apart = case == "capitals" or (case == "title" and looks.last_mark(line.text) != ",")
        return not line.is_verse or is_set_apart or _is_credit(line) or _may_be_credit(line)

    def _case(self, text: str) -> str:
        """How a line is capitalised, if that sets it apart from the verse."""
        if len(text) > looks.LONGEST_HEADING:
            return "sentence"
        if looks.is_in_capitals(text):
            return "sentence" if self._text.is_in_capitals else "capitals"
        is_title_case = looks.is_title_case(text) or looks.is_date(text)
        return "title" if is_title_case and not self._text.is_in_title_case else "sentence"

    def _find_run_ends(self) -> list[int]:
        ends, end = [], len(self._lines)
        for at in reversed(range(len(self._lines))):
            ends.append(end)
            if self.starts_run(at):
                end = at
        return ends[::-1]


def _is_credit(line: Line) -> bool:
    """A byline, or a date or dedication in brackets: what stands under a title and nowhere else."""
    text = line.text
    is_aside = looks.is_bracketed(text) and (looks.is_dedication(text) or looks.is_date(text))
    return line.role is Role.AUTHOR or is_aside or bool(looks.byline(text))


def _may_be_credit(line: Line) -> bool:
    """`for Anna`, which could also be the end of a sentence."""
    return not line.gap and looks.starts_small(line.text) and looks.is_dedication(line.text)


def _most_end_with_marks(lines: list[Line]) -> bool:
    return 2 * sum(bool(looks.last_mark(line.text)) for line in lines) > len(lines)


def _is_taken_up(words: list[str], below: list[Line]) -> bool:
    """Whether the verse below has all of its longer words."""
    topics = [word for word in words if word not in GRAMMAR_WORDS]
    verse = " ".join(line.text for line in below).lower()
    return bool(topics) and all(word in verse for word in topics[:_MANY_WORDS])


def _are_unlike(above: list[Line], below: list[Line]) -> bool:
    if not above or not below:
        return False
    lengths = sorted(median(len(line.text) for line in lines) for lines in (above, below))
    return lengths[1] > _UNLIKE * lengths[0]
