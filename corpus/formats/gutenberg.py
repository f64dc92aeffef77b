"""Project Gutenberg's plain-text books: the poems, without all that is printed around them."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from corpus.formats import layout
from corpus.formats.layout import Block, Draft
from corpus.formats.poems import Poem, Problem, clean

START = re.compile(r"^[* ]*(?:START OF TH\w+ PROJECT GUTENBERG|END\W+THE SMALL PRINT)", re.I | re.M)
END = re.compile(r"\W*END OF (?:TH\w+ )?PROJECT GUTENBERG|\W*START: FULL LICENSE", re.I)

_APPARATUS = re.compile(
    r"(?:table of |list of )?(?:contents|illustrations)\b.{0,30}|index\b.{0,30}|transcriber.{0,30}"
    r"|(?:foot|end)?notes(?: (?:to|on) .*|\W*)|glossary\W*|errata\W*|bibliography\W*|dedications",
    re.I,
)
_IMPRINT = re.compile(
    r"^\s*(?:produced|transcribed|edited|printed|published|e-?text prepared) (?:by|from|in)\b"
    r"|^\W*copyright\b|project gutenberg|https?://"
    r"|^\s*(?:foot)?note\b[ \d]*[.:]|^\s*[\[{]\w{1,3}[]}] +\w",
    re.I,
)
_MARKUP = re.compile(r"_|\[\d+\]|\[[A-Za-z*]\](?!  )|\{\d+\w?\}")
_DIRECTION = re.compile(r"^ *\[[^][]*\]$", re.M)
_PAGE_NUMBER = re.compile(r"(?:  |\. ?\.) ?[\divx]+$")


def read(lines: Iterable[str]) -> Iterator[Poem]:
    numbered = enumerate(lines, 1)
    draft = Draft(poet=_author(numbered))
    turnovers: Counter[int] = Counter()
    prose = 0  # lines of it under the present heading
    for block in _without_apparatus(layout.blocks(_body(numbered))):
        heading = _heading(block)
        is_inside = block.gap == 1 and draft.stanzas and draft.title_gap > 1
        if heading and is_inside and not layout.is_numeral(heading):
            continue  # a speaker's name, or the heading of a part
        if heading or block.gap >= 4:
            if not _is_poem(draft, prose):
                draft.stanzas, draft.problems = [], []
            if prose and not draft.stanzas:
                draft.title = ""
            prose = 0
        if layout.byline(heading):
            yield from draft.finish()
            draft.poet = draft.poet or layout.byline(heading).title()
            draft.title = "" if _names(heading, draft.poet) else draft.title
        elif heading:
            yield from draft.heading(heading, block.gap)
        else:
            if block.gap >= 4 and draft.stanzas:
                yield from draft.heading("", block.gap)
            if _is_prose(block.lines):
                prose += len(block.lines)
                if draft.stanzas:
                    draft.problems.append(Problem(block.start, "This looks like prose: left out."))
            elif (verse := _verse(block.lines, turnovers)) and not _is_label(verse, draft):
                yield from draft.stanza(verse, block.start)
    if _is_poem(draft, prose):
        yield from draft.finish()


def _author(lines: Iterator[tuple[int, str]]) -> str:
    """Read the header, up to the line that starts the book."""
    author = ""
    for _, line in lines:
        if START.match(line):
            break
        if line.startswith("Author:"):
            author = clean(line.removeprefix("Author:"))
    return author


def _body(lines: Iterator[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    for number, line in lines:
        if END.match(line):
            return
        yield number, line.expandtabs()


def _without_apparatus(blocks: Iterable[Block]) -> Iterator[Block]:
    """Leave out contents, indexes, notes and pictures. The space above them still counts."""
    apparatus_gap, is_first, gap = None, False, 0
    for block in blocks:
        block.lines = _without_asides(block.lines)
        heading = _heading(block) if block.lines else ""
        if _APPARATUS.fullmatch(heading):
            apparatus_gap, is_first = block.gap, True
            continue
        if apparatus_gap is not None:
            ends = block.gap >= 4 or (heading and block.gap >= min(apparatus_gap, 2))
            if is_first or not ends:
                is_first = False
                continue
            apparatus_gap = None
        gap = max(gap, block.gap)
        if block.lines:
            yield Block(block.start, gap, block.lines)
            gap = 0


def _without_asides(lines: list[str]) -> list[str]:
    text = "\n".join(lines).strip(" _")
    if (text[:1] == "[" and text.find("]") == len(text) - 1) or text.endswith("***"):
        return lines if layout.is_numeral(text) else []
    if any(_IMPRINT.search(line) for line in lines) and not re.match(r"\[[IVX]+\]", text):
        return []
    text = _DIRECTION.sub("", _MARKUP.sub("", "\n".join(lines)))
    return [line for line in text.split("\n") if not layout.is_ornament(line)]


def _heading(block: Block) -> str:
    text = clean(" ".join(block.lines))
    if len(block.lines) == 1:
        is_heading = layout.looks_like_title(text, block.gap) or bool(layout.byline(text))
    else:
        is_heading = text.isupper() and len(block.lines) <= 4 and len(text) < 200
    return text if is_heading else ""


def _names(byline: str, poet: str) -> bool:
    return layout.byline(byline).casefold() == poet.casefold()


def _is_prose(lines: list[str]) -> bool:
    """Prose fills its lines, and runs on without capitals or indents. So do lists of pages."""
    if 2 * sum(bool(_PAGE_NUMBER.search(line)) for line in lines) > max(len(lines), 2):
        return True
    if len(lines) == 1:
        return len(lines[0]) > 200
    margin = min(map(_indent, lines))
    run_on = sum(_indent(line) == margin and _starts_small(line) for line in lines[1:])
    width = sum(len(line) for line in lines[:-1]) / (len(lines) - 1)
    return width > 55 and 3 * run_on >= len(lines) - 1


def _is_poem(draft: Draft, prose: int) -> bool:
    """Verse quoted in a preface is no poem, nor is a stray line on a title page."""
    if prose > draft.lines:
        return False
    lines = [stanza.lines for stanza in draft.stanzas]
    names = sum(layout.is_name(line) for run in lines for line in run)
    if names > 5 and 3 * names > 2 * draft.lines:
        return False  # a publisher's list
    return any(len(run) > 1 or (draft.title and len(run[0].split()) >= 9) for run in lines)


def _is_label(verse: list[str], draft: Draft) -> bool:
    """A subtitle in brackets, or a word like `Chorus:`."""
    is_subtitle = not draft.stanzas and verse[0][0] + verse[0][-1] == "()"
    return len(verse) == 1 and (is_subtitle or bool(re.fullmatch(r"\w+:", verse[0])))


def _verse(lines: list[str], turnovers: Counter[int]) -> list[str]:
    """The lines of a stanza, with those that the printer had to wrap made whole.

    A turnover that starts with a capital is known by its indent, which `turnovers` learns from
    the book's others.
    """
    verse: list[str] = []
    margin = width = 0
    for line in map(layout.without_line_number, lines):
        if layout.is_numeral(line) or not clean(line):
            continue
        step = _indent(line) - margin
        is_plain = _starts_small(line) and width >= 40
        is_learnt = turnovers[step] >= 3 and width >= 55
        is_unindented = step == 0 and is_plain and width >= 60 and turnovers.total() >= 3
        if verse and ((step >= 2 and (is_plain or is_learnt)) or is_unindented):
            turnovers[step] += is_plain and step > 0
            is_broken_word = verse[-1].endswith("-")
            verse[-1] += clean(line) if is_broken_word else f" {clean(line)}"
        else:
            verse.append(clean(line))
            margin = _indent(line)
        width = len(line)
    return [] if all(line.isupper() for line in verse) else verse


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _starts_small(line: str) -> bool:
    return line.lstrip(" (\"'‘“")[:1].islower()
