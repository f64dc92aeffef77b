"""What Word and Markdown share: lines with headings and type, handed to the reader of plain text.

Only what the type shows is decided here. What words mean is asked of `plain`.
"""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from corpus.formats import plain
from corpus.formats.poems import Poem, Problem, clean
from phonetics.pronouncer import Pronouncer

LONGEST_TITLE = 100  # characters, in a title that only its type marks
_DEEPEST_HEADING = 6
_MOST_UNDER_TITLE = 3  # lines between a title and its verse: a byline, a date, a dedication
_SOME_VERSE = "And then the evening came again,\nAnd with the evening came the rain."


class Look(NamedTuple):
    size: float = 0
    is_bold: bool = False
    is_underlined: bool = False
    is_centred: bool = False

    def stands_out_from(self, other: "Look") -> bool:
        return any(mine > theirs for mine, theirs in zip(self, other, strict=True))


@dataclass(slots=True)
class Line:
    number: int  # in its file
    text: str  # with its indent, and never blank
    gap: int = 0  # blank lines above it
    look: Look = field(default_factory=Look)
    level: int = 0  # of a heading, from 1
    starts_page: bool = False


@dataclass
class Document:
    lines: list[Line] = field(default_factory=list)
    left_out: list[Problem] = field(default_factory=list)
    doubts: list[Problem] = field(default_factory=list)
    _kinds: set[str] = field(default_factory=set)

    def leave_out(self, number: int, kind: str, text: str) -> None:
        self.left_out.append(Problem(number, f"{kind} was left out: “{clean(text)[:60]}”."))

    def leave_out_all(self, number: int, kind: str) -> None:
        """Report the first of a kind of thing that is never verse."""
        if kind not in self._kinds:
            self._kinds.add(kind)
            self.left_out.append(Problem(number, f"Its {kind} were left out."))


def read(document: Document, pronouncer: Pronouncer) -> Iterator[Poem | Problem]:
    _mark_titles(document.lines, pronouncer)
    yield from sorted(document.left_out, key=lambda problem: problem.line)
    numbers = [0]  # in the file, of each line that `plain` has been given
    doubts = sorted(document.doubts, key=lambda doubt: doubt.line)
    places, given = [doubt.line for doubt in doubts], 0
    for found in plain.read(_marked(document.lines, numbers), pronouncer):
        if isinstance(found, Problem):
            yield _moved([found], numbers)[0]
            continue
        last = found.stanzas[-1] if found.stanzas else None
        end = _number(last.source_line + len(last.lines) - 1, numbers) if last else 0
        reached = max(bisect_right(places, end), given)
        poem = _renumbered(found, numbers)
        yield replace(poem, doubts=(*poem.doubts, *doubts[given:reached][:1]))
        given = reached


def under_title(text: str, pronouncer: Pronouncer) -> Poem:
    """What `plain` makes of a line between a title and its verse."""
    return plain.read_one(f"# Title\n{text.strip()}\n\n{_SOME_VERSE}", pronouncer)


def _is_verse_under_title(text: str, pronouncer: Pronouncer) -> bool:
    return len(under_title(text, pronouncer).lines) > len(_SOME_VERSE.splitlines())


def _is_label(text: str, pronouncer: Pronouncer) -> bool:
    """Whether `plain` drops the line from between stanzas, as it does `Chorus` or `II`."""
    text = clean(text)
    sample = f"# Title\n\n{_SOME_VERSE}\n\n{text}\n{_SOME_VERSE}"
    for found in plain.read(sample.splitlines(), pronouncer):
        if isinstance(found, Poem) and text in (found.title, *found.lines):
            return False
    return True


def _mark_titles(lines: list[Line], pronouncer: Pronouncer) -> None:
    """Make headings of lines that are set like titles: bold, larger, underlined or centred."""
    body = _usual_look(lines)
    has_gaps = any(line.gap for line in lines[1:])
    uses = Counter(line.text for line in lines if line.look != body)
    title_looks, under_titles = set(), []
    for index, line in enumerate(lines):
        is_refrain = uses[line.text] > 1 and not line.starts_page
        if line.level or is_refrain or not line.look.stands_out_from(body):
            continue
        if not _heads(line, lines[index + 1 : index + _MOST_UNDER_TITLE + 2], pronouncer):
            continue
        above = lines[index - 1]
        is_apart = line.gap or not has_gaps or line.look.size > body.size
        if index == 0 or line.starts_page:
            line.level = _DEEPEST_HEADING
        elif above.level or _is_set_like(line, above, body):
            under_titles.append(line)
        elif is_apart and not _is_label(line.text, pronouncer):
            line.level = _DEEPEST_HEADING
        if line.level and index:
            title_looks.add(line.look)
    # Under a book's title, a line is the first poem's title if the later ones look like it.
    for line in under_titles:
        is_like_titles = line.gap and line.look in title_looks
        if is_like_titles and not under_title(line.text, pronouncer).poet:
            line.level = _DEEPEST_HEADING


def _is_set_like(line: Line, above: Line, body: Look) -> bool:
    """Whether it goes on from a line that also stands out, as in a chorus or a title page."""
    return above.look == line.look or (above.look.stands_out_from(body) and not line.gap)


def _usual_look(lines: list[Line]) -> Look:
    looks = Counter({Look(): 0})
    for line in lines:
        if not line.level:
            looks[line.look] += len(line.text)
    return looks.most_common(1)[0][0]


def _heads(line: Line, below: list[Line], pronouncer: Pronouncer) -> bool:
    """Whether it is set apart from the verse below, rather than one of several lines so set."""
    text = clean(line.text)
    if len(text) > LONGEST_TITLE or text.endswith((",", ";", ":")):
        return False
    if not any(letter.isalnum() for letter in text):
        return False
    for other in below:
        if other.level or other.starts_page:
            return False
        if line.look.stands_out_from(other.look):
            return True
        is_run_on = other.look == line.look and not other.gap
        if is_run_on and _is_verse_under_title(other.text, pronouncer):
            return False
    return False


def _marked(lines: Iterable[Line], numbers: list[int]) -> Iterator[str]:
    for line in lines:
        text = line.text
        if line.level:
            text = f"{'#' * min(line.level, _DEEPEST_HEADING)} {text.strip()}"
        elif text.lstrip().startswith(("# ", "##", "\\")):
            words = text.lstrip()
            text = text.removesuffix(words) + "\\" + words
        above = ["", "\f", ""] if line.starts_page else [""] * max(line.gap, bool(line.level))
        for given in (*above, text):
            numbers.append(line.number)
            yield given + "\n"


def _number(given: int, numbers: list[int]) -> int:
    return numbers[min(given, len(numbers) - 1)]


def _moved(problems: Iterable[Problem], numbers: list[int]) -> tuple[Problem, ...]:
    return tuple(replace(problem, line=_number(problem.line, numbers)) for problem in problems)


def _renumbered(poem: Poem, numbers: list[int]) -> Poem:
    stanzas = []
    for stanza in poem.stanzas:
        start, problems = _number(stanza.source_line, numbers), _moved(stanza.problems, numbers)
        stanzas.append(replace(stanza, source_line=start, problems=problems))
    problems, doubts = _moved(poem.problems, numbers), _moved(poem.doubts, numbers)
    return replace(poem, stanzas=tuple(stanzas), problems=problems, doubts=doubts)
