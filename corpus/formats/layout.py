"""What the look of typed verse says: blocks between blank lines, titles, numbers and bylines."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from corpus.formats.poems import Poem, Problem, Stanza, clean

# An unbroken run of lines, or a poem, longer than this goes on in another: memory stays flat.
LONGEST_BLOCK = 1_000
LONGEST_POEM = 20_000

_NUMBER = r"(?:(?=[IVXLCDM])M*(?:C[MD]|D?C{0,3})(?:X[CL]|L?X{0,4})(?:I[XV]|V?I{0,4})|\d{1,4})"
_NUMERAL = re.compile(rf"[\[(]?{_NUMBER}[.)\]]?")
_NUMBERED = re.compile(rf"{_NUMBER}(?:\. |\.?$)")
_BYLINE = re.compile(r"(?:[Bb]y|BY) ((?:[A-ZÀ-Þ][\w.'’-]* ?|(?:de|la|van|von|der) ){1,6})")
_LINE_NUMBER = re.compile(r"(?<=\S)(?:\s{2,}+|\t)\d{1,5}$|^\s*+\d{1,5}\.?(?:\s\s|\t)")


@dataclass
class Block:
    start: int
    gap: int  # blank lines above it; 0 at the top of a file
    lines: list[str]


def blocks(lines: Iterable[tuple[int, str]]) -> Iterator[Block]:
    """Runs of numbered lines, with their indents."""
    block, gap = None, 0
    for number, line in lines:
        if not clean(line):
            gap += 1
        elif block and not gap and len(block.lines) < LONGEST_BLOCK:
            block.lines.append(line.rstrip())
        else:
            if block:
                yield block
            block, gap = Block(number, max(gap, 1) if block else 0, [line.rstrip()]), 0
    if block:
        yield block


def is_numeral(text: str) -> bool:
    return bool(_NUMERAL.fullmatch(text.strip()))


def is_ornament(text: str) -> bool:
    return not any(map(str.isalnum, text))


def is_name(text: str) -> bool:
    """Capitalised like a title or a person's name: all long words, and most of all words."""
    words = re.findall(r"[^\W\d_][\w'’-]*", text)
    capitalised = sum(word[0].isupper() for word in words)
    return 2 * capitalised >= len(words) > 0 and all(
        word[0].isupper() for word in (words[0], words[-1], *(w for w in words if w[4:]))
    )


def looks_like_title(text: str, gap: int) -> bool:
    """Whether a line that stands alone is a heading, and not a stanza of one line."""
    is_in_capitals = sum(map(str.isupper, text)) > 9 * sum(map(str.islower, text))
    if is_numeral(text) or (is_in_capitals and text[-1] not in ",;"):
        return True
    if len(text) > 80 or text[-1] in ",;":
        return False
    is_open = text[-1].isalnum() or text[-1] == ")"
    if gap == 1:
        return is_open and is_name(text) and text[0].isalnum()
    return gap >= 3 or is_open or is_name(text)


def byline(text: str) -> str:
    """The poet that a line like `by Emily Dickinson` names."""
    match = _BYLINE.fullmatch(text) if len(text) < 80 else None
    return match[1] if match else ""


def without_line_number(line: str) -> str:
    return _LINE_NUMBER.sub("", line)


@dataclass
class Draft:
    """The poem being gathered, from headings and stanzas in the order of the page."""

    poet: str = ""
    title: str = ""
    title_gap: int = 0
    stanzas: list[Stanza] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    lines: int = 0

    def heading(self, text: str, gap: int) -> Iterator[Poem]:
        """Start a poem, lengthen its title, or pass over the number of one of its parts."""
        is_worded = bool(self.title) and not _NUMBERED.match(self.title)
        if is_numeral(text) and is_worded and gap < 4:
            return
        if self.title and not self.stanzas and gap == 1:
            self.title += f" {text}"
            return
        yield from self.finish()
        self.title, self.title_gap = text, gap

    def stanza(self, lines: Iterable[str], start: int) -> Iterator[Poem]:
        if self.lines >= LONGEST_POEM:
            yield from self.finish()
        self.stanzas.append(Stanza(tuple(lines), source_line=start))
        self.lines += len(self.stanzas[-1].lines)

    def finish(self) -> Iterator[Poem]:
        if self.stanzas:
            yield Poem(self.poet, self.title, tuple(self.stanzas), problems=tuple(self.problems))
            self.problems = []
        self.stanzas, self.lines = [], 0
