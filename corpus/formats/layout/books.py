"""What is printed around a book's verse: footnotes, imprints and prose. Also its wrapped lines."""

import re
from collections import Counter
from itertools import pairwise

from corpus.formats.layout import looks
from corpus.formats.layout.lines import PAGE_BREAK, Line, Role, assign, blocks, without_emptied
from corpus.formats.layout.text import Text
from corpus.formats.poems import clean
from phonetics.verse.small_words import GRAMMAR_WORDS

_KIND_OF_NOTE = "fo+t?note|note|sidenote|variant|transcriber"
_NEXT_NOTE = re.compile(rf"\[(?:{_KIND_OF_NOTE}|illustration)", re.I)
_FOOTNOTE = re.compile(
    rf"\[(?:{_KIND_OF_NOTE})"
    r"|(?:foot)?note\b[ \d]*[.:]|[^][]{1,20}\] |\[\d+:\d+\] "
    r"|(?:\[(?:\d{1,3}|(?-i:[A-HJ-UWYZa-z]))\]|\{\w{1,3}\}|\(\d{1,3}\)|\*) \w",
    re.I,
)
_PICTURE = re.compile(r"\[(?:illustration|picture|decoration)", re.I)
_IMPRINT = re.compile(
    r"^(?:produced|transcribed|edited|printed|published|e-?text prepared) (?:by|from)\b"
    r"|^\W*copyright\b|project gutenberg|https?://|\*\*\*$",
    re.I,
)
# Italics, and the marks that lead to footnotes. `[I]` before a title is its number.
_MARKUP = re.compile(r"_|(?<=.)(?: ?\[(?:\d+(?::\d+)?|[A-Za-z*])\]|\{\d+\w?\}|\^\d+|(?<! )\(\d+\))")
_MARK_AT_START = re.compile(r"^\[\d+\] ")

_LONGEST_NOTE = 500  # lines
_FULL_LINE = 55  # characters. No shorter line was broken for want of room.
_RAGGED_EDGE = 20  # characters by which full lines differ
_SEVERAL = 4  # lines
_LONGEST_MARKED_NOTE = 12
_BROKEN_LINE = 40  # but a printer may break a line early, at a pause
_LEFT_OVER = 30  # characters, at most, of a paragraph's last few words
_UNWRAPPED_PARAGRAPH = 200
_MANY_TURNOVERS = 20
_FEWEST_TURNOVERS = 3  # with one indent, for it to be the book's way


def mark_asides(lines: list[Line]) -> list[Line]:
    """A note in brackets goes on, through any verse that it quotes, until they close."""
    for line in lines:
        line.text = clean(_MARKUP.sub("", line.text))
    lines = without_emptied(lines)
    for at, line in enumerate(lines):
        if line.text.startswith("[") and line.role is Role.UNKNOWN:
            role = Role.FOOTNOTE if _FOOTNOTE.match(line.text) else Role.LABEL
            assign(_bracketed(lines, at), role)
    for at, line in enumerate(lines):
        if _PICTURE.match(line.text):
            for caption in _bracketed(lines, at):
                caption.text = ""
    lines = without_emptied(lines)
    runs = list(blocks(line for line in lines if line.role is Role.UNKNOWN))
    for above, run in zip([[], *runs], runs, strict=False):
        is_editors_name = bool(above) and above[-1].text.lower() == "edited by"
        is_imprint = is_editors_name or any(_IMPRINT.search(line.text) for line in run)
        if is_imprint or _is_footnote(run):
            assign(run, Role.FOOTNOTE)
        elif len(run[0].text.split()) > 1:
            run[0].text = _MARK_AT_START.sub("", run[0].text)
    return lines


def _is_footnote(run: list[Line]) -> bool:
    is_poem = len(run) > _LONGEST_MARKED_NOTE and not any(looks.starts_small(n.text) for n in run)
    return bool(_FOOTNOTE.match(run[0].text)) and not is_poem


def _bracketed(lines: list[Line], start: int) -> list[Line]:
    """From a line that opens a bracket to the one that closes it, if no other words are there."""
    if looks.is_numeral(lines[start].text):
        return []
    is_note = bool(_FOOTNOTE.match(lines[start].text) or _PICTURE.match(lines[start].text))
    depth = 0
    for at in range(start, min(start + _LONGEST_NOTE, len(lines))):
        line = lines[at]
        if at > start and is_note and (line.gap >= PAGE_BREAK or _NEXT_NOTE.match(line.text)):
            return lines[start:at]  # its bracket was never closed
        if at > start and not is_note and (line.gap or line.text.startswith("[")):
            return []
        depth += line.text.count("[") - line.text.count("]")
        if depth <= 0:
            return lines[start : at + 1] if at > start or looks.is_bracketed(line.text) else []
    return []


def mark_prose(text: Text) -> None:
    """A full line that stands alone after a paragraph, at its margin, is one more."""
    above: Line | None = None
    for run in blocks(text.lines):
        line = run[0]
        is_one_more = above and len(run) == 1 and line.indent <= above.indent
        is_sentence = len(line.text) > _FULL_LINE and looks.ends_sentence(line.text)
        is_unmarked = all(line.role is Role.UNKNOWN for line in run)
        if is_unmarked and (is_prose(text, run) or (is_one_more and is_sentence)):
            assign(run, Role.PROSE)
        above = line if line.role is Role.PROSE else None


def is_prose(text: Text, run: list[Line]) -> bool:
    """Prose fills its lines, and runs on without capitals or indents, or has an editor's words."""
    is_editors = text.is_book and any(looks.is_editorial(line.text) for line in run)
    if len(run) == 1:
        is_long = len(run[0].text) > (_FULL_LINE if is_editors else _UNWRAPPED_PARAGRAPH)
        return text.is_book and is_long and not looks.is_title_case(run[0].text)
    widths = [line.width for line in run[:-1]]
    shortest_full = max(_FULL_LINE, max(widths) - _RAGGED_EDGE)
    if 3 * sum(width > shortest_full for width in widths) < 2 * len(widths):
        return False
    margin = min(line.indent for line in run)
    flush = [line for line in run[1:] if line.indent == margin]
    is_name_left_over = (
        len(run) == 2 and not looks.last_mark(run[0].text) and run[1].width < _LEFT_OVER
    )
    run_on = sum(looks.starts_small(line.text) or is_name_left_over for line in flush)
    return 3 * run_on >= len(widths) or (is_editors and len(flush) == len(widths) < _SEVERAL)


def join_turnovers(text: Text) -> None:
    """Make whole the lines that the printer had to wrap.

    A printer gives a turnover no capital, so one that has a capital needs other signs: the indent
    of the book's other turnovers, and no rhyme at the end of the line above.
    """
    steps = Counter(
        line.indent - above.indent
        for above, line in pairwise(text.lines)
        if line.is_verse and not line.gap and _runs_on(above, line, above.indent)
    )
    all_steps = Counter(
        line.indent - above.indent for above, line in pairwise(text.lines) if not line.gap
    )
    # An indent that the book keeps for turnovers marks one however early the line was broken.
    kept = {step for step, count in steps.items() if 2 * count > all_steps[step] >= _MANY_TURNOVERS}
    turnovers = set()
    for run in blocks(text.lines):
        whole = run[0]
        for at, (above, line) in enumerate(pairwise(run)):
            step = line.indent - whole.indent
            if not (whole.is_verse and line.role is Role.UNKNOWN):
                is_turnover = False
            elif looks.starts_small(line.text):
                is_flush = step == 0 and above.width > _FULL_LINE
                has_turnovers = steps.total() >= _FEWEST_TURNOVERS
                is_indented = step in kept or _runs_on(above, line, whole.indent)
                is_turnover = is_indented or (is_flush and has_turnovers)
            else:
                is_turnover = (
                    steps[step] >= _FEWEST_TURNOVERS
                    and above.width >= (_BROKEN_LINE if step in kept else _FULL_LINE)
                    and not _has_needless_capital(above, line)
                    and not text.rhymes(above, run[max(0, at - 2) : at + 4])
                )
            if is_turnover:
                is_broken_word = whole.text.endswith("-") and not whole.text.endswith(" --")
                whole.text += line.text if is_broken_word else f" {line.text}"
                turnovers.add(line)
            else:
                whole = line
    text.lines = [line for line in text.lines if line not in turnovers]


def _runs_on(above: Line, line: Line, margin: int) -> bool:
    is_indented = line.indent >= margin + 2
    return is_indented and above.width >= _BROKEN_LINE and looks.starts_small(line.text)


def _has_needless_capital(above: Line, line: Line) -> bool:
    first = "".join(looks.words(line.text)[:1]).lower()
    is_small_word = first in GRAMMAR_WORDS and first.partition("'")[0] != "i"
    return is_small_word and line.text[0].isalpha() and not looks.ends_sentence(above.text)
