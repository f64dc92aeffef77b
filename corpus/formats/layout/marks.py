"""What a writer has marked beyond doubt, and the blank lines that mean nothing."""

import re
from itertools import pairwise

from corpus.formats.layout import looks
from corpus.formats.layout.lines import PAGE_BREAK, Line, Role, blocks, without_emptied

_MARKED_TITLE = re.compile(r"#{1,6} (.+?)(?: #+)?|(?i:title): (.+)|\*\*([^*]+)\*\*")
_MARKED_POET = re.compile(r"(?i:author|poet|artist|by): ([^a-z].*)")
_UNDERLINE = re.compile(r"[-=~]{3,}")
_RULE = re.compile(r"[-_=—]{3,}")
# What comes along when a poem is copied from a web page, a hymnal or a manuscript.
_PAGE_MATTER = re.compile(
    r"©.*|(?:Copyright (?:Credit:|©|\d)|(?:Source|Words|Music): ).*|Page \d+(?: of \d+)?"
    r"|This (?:poem|work) .{0,80}in the public domain.*"
    r"|Share|You might also like|\d*Embed|\d+ Contributors?"
)
_FEWEST_DOUBLE_SPACED = 4  # lines
_MOST = 0.8  # of a double-spaced text's lines stand alone, and are shorter than a paragraph
_SHORTEST_PARAGRAPH = 150  # characters


def mark_sure_verse(lines: list[Line]) -> None:
    for line in lines:
        if line.text.startswith("\\") and not looks.is_ornament(line.text):
            line.text, line.role = line.text[1:].strip(), Role.VERSE


def mark_headings(lines: list[Line], is_book: bool) -> list[Line]:
    """Marked titles and poets, and numerals. Ornaments go, and part stanzas where they stood."""
    for above, line in pairwise(lines):
        stands_alone = above.gap or above is lines[0]
        if stands_alone and not line.gap and above.is_verse and _UNDERLINE.fullmatch(line.text):
            above.role = Role.TITLE
    for line in lines[:1]:
        if line.role is Role.UNKNOWN and " " in (poet := looks.person(looks.byline(line.text))):
            line.text, line.role = poet, Role.AUTHOR
    for above, line in pairwise(lines[1:]):
        if not is_book and _RULE.fullmatch(line.text) and not above.gap and above.is_verse:
            line.gap = PAGE_BREAK  # a rule after a stanza parts two notes
    for line in lines:
        if looks.is_ornament(line.text):
            line.text, line.gap = "", line.gap or 1
        elif line.role is Role.UNKNOWN and _PAGE_MATTER.fullmatch(line.text):
            line.role = Role.NOTE
        elif line.role in (Role.UNKNOWN, Role.LABEL) and len(line.text) < looks.LONGEST_HEADING:
            _mark(line)
    return without_emptied(lines)


def _mark(line: Line) -> None:
    if looks.is_numeral(line.text) or looks.is_part(line.text):
        line.role = Role.NUMBER
    elif line.role is Role.LABEL:
        return
    elif title := _MARKED_TITLE.fullmatch(line.text):
        line.text = title[title.lastindex or 0]
        line.role = Role.NUMBER if looks.is_numeral(line.text) else Role.TITLE
    elif poet := _MARKED_POET.fullmatch(line.text):
        line.text, line.role = poet[1], Role.AUTHOR


def close_up(lines: list[Line]) -> None:
    """Mend text that has a blank line after every line, as word processors and web pages paste."""
    runs = list(blocks(lines))
    # A title with its byline, or a label with its line, may be single-spaced all the same.
    worded = [[line for line in run if not looks.is_bracketed(line.text)] for run in runs[1:]]
    lone = sum(len(run) <= 1 and _length(run) < _SHORTEST_PARAGRAPH for run in worded)
    if lone < max(_MOST * len(worded), _FEWEST_DOUBLE_SPACED - 1) or len(runs[0]) > lone:
        return
    spacing = min(run[0].gap for run in runs[1:])
    for above, line in pairwise(lines):
        if line.gap > spacing:
            line.gap = max(1, line.gap // (spacing + 1))
        else:
            is_heading = looks.is_title_case(line.text) and not looks.last_mark(line.text)
            line.gap = int(is_heading and looks.ends_sentence(above.text))


def _length(run: list[Line]) -> int:
    return sum(len(line.text) for line in run)
