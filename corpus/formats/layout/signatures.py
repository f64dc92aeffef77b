"""The poets' names in an anthology, where they are a habit of the whole text."""

from itertools import pairwise

from corpus.formats.layout import looks
from corpus.formats.layout.lines import Line, Role, assign, blocks
from corpus.formats.layout.text import Text

_FEWEST_SIGNED = 3  # poems of a book, and
_SIGNED_SHARE = 0.25  # of them all. Fewer names than that are places, or a friend's.


def mark_signatures(text: Text) -> None:
    """A name after each poem, or one with its years above each title."""
    runs = [run for run in blocks(text.lines) if run[0].role in (Role.UNKNOWN, Role.NUMBER)]
    for run, below in pairwise(runs):
        name = looks.person(run[0].text) if len(run) == len(below) == 1 else ""
        if name and looks.has_lifetime(run[0].text) and run[0].gap > below[0].gap:
            run[0].text, run[0].role = name, Role.AUTHOR
    signatures = _in_print(text, runs) if text.is_book else _typed(runs)
    for line in signatures:
        line.text = looks.as_name(_without_dash(line))
    assign(signatures, Role.BYLINE)


def _in_print(text: Text, runs: list[list[Line]]) -> list[Line]:
    """Nearer to the verse above than to what follows."""
    names, poems = [], 0
    for above, run, below in zip(runs, runs[1:], [*runs[2:], []], strict=False):
        poems += run[0].gap > text.stanza_gap and len(run) == 1
        is_at_foot = len(above) > 1 and len(run) == 1 and (not below or below[0].gap > run[0].gap)
        line = run[0]
        if is_at_foot and line.is_verse and looks.as_name(_without_dash(line)):
            names.append(line)
    people = sum(bool(looks.person(_without_dash(line))) for line in names)
    return names if people >= max(_FEWEST_SIGNED, _SIGNED_SHARE * poems) else []


def _typed(runs: list[list[Line]]) -> list[Line]:
    """After a dash. The source of an epigraph looks the same, but never ends the text."""
    names = [run[-1] for run in runs if looks.as_name(looks.attribution(run[-1].text))]
    return names if len(names) > 1 and names[-1] is runs[-1][-1] else []


def _without_dash(line: Line) -> str:
    return looks.attribution(line.text) or line.text
