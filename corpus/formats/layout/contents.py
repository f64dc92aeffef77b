"""A table of contents or an index: no verse itself, but evidence of what is a title."""

import re

from corpus.formats.layout import looks
from corpus.formats.layout.lines import PAGE_BREAK, Line, Role, assign, blocks
from corpus.formats.layout.text import Text

_HEADING = re.compile(r"(?:(?:table|list) of )?(?:contents|illustrations|index)\b.{0,30}", re.I)
_NUMBERS = re.compile(rf"^{looks.NUMBER}[.)]? |[ .]+(?:\d+|[ivx]+)$")


def mark_contents(text: Text) -> None:
    runs = list(blocks(text.lines))
    last_starts = {_entry(run[0]): run[0].number for run in runs}
    at = 0
    while at < len(runs):
        heading, at = runs[at], at + 1
        if not _HEADING.fullmatch(heading[0].text) or heading[0].role is Role.VERSE:
            continue
        listed = _list_after(heading, runs, at, last_starts)
        if listed or _is_list(heading[1:], last_starts):
            at += len(listed)
            for run in [heading, *listed]:
                assign(run, Role.CONTENTS)
                text.contents.update(map(_entry, run))
    text.contents.discard("")


def _list_after(
    heading: list[Line], runs: list[list[Line]], start: int, last_starts: dict[str, int]
) -> list[list[Line]]:
    """Up to the last run that is plainly a list. The lone lines among such runs go with them."""
    end = start
    for at in range(start, len(runs)):
        run = runs[at]
        if run[0].gap >= PAGE_BREAK and (at > start or len(heading) > 1):
            break
        if _is_list(run, last_starts):
            end = at + 1
        elif len(run) > 2 or at > end + 2:
            break
    return runs[start:end]


def _is_list(run: list[Line], last_starts: dict[str, int]) -> bool:
    """Half of its lines have a page's number, or come again further on."""
    listed = 0
    for line in run:
        has_page = line.width > line.indent + len(line.text) + 2 or line.text[-1].isdigit()
        listed += has_page or last_starts.get(_entry(line), 0) > run[-1].number
    return bool(run) and 2 * listed >= len(run)


def _entry(line: Line) -> str:
    return looks.key(_NUMBERS.sub("", line.text[: looks.LONGEST_HEADING]))


def is_listed(text: Text, line: Line) -> bool:
    return bool(text.contents) and _entry(line) in text.contents
