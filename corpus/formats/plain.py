"""Verse as people type it: stanzas between blank lines, under titles or none."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice, takewhile

from corpus.formats import gutenberg, layout
from corpus.formats.layout import Block, Draft
from corpus.formats.poems import Poem, Problem, clean
from phonetics.pronouncer import Pronouncer

_MARKED_TITLE = re.compile(r"#{1,6} (.+?)[ #]*|(?i:title): (.+)|\*\*(.+)\*\*")
_MARKED_POET = re.compile(r"(?i:author|poet|by): (.+)")
_UNDERLINE = re.compile(r"[-=~]{3,}")
_SONG_PART = re.compile(r"[\[(]?(?:verse|chorus|refrain|bridge|intro|outro) ?\d*[\]):]", re.I)


def read(lines: Iterable[str], pronouncer: Pronouncer) -> Iterator[Poem | Problem]:
    draft, start = Draft(), 0
    lines = takewhile(lambda line: not gutenberg.END.match(line), lines)  # a book cut at its head
    for block in _single_spaced(layout.blocks(enumerate(lines, 1))):
        texts = [clean(layout.without_line_number(line)) for line in block.lines]
        top, gap = 0, block.gap
        while top < min(len(texts), 4):
            rest = [text for text in texts[top:] if text]
            if poet := _poet(rest, draft):
                yield from draft.finish()
                draft.poet = poet
            elif title := _title(rest, gap, awaited=not draft.title or bool(draft.stanzas)):
                yield from draft.heading(title, gap)
                start = block.start
            elif not layout.is_ornament(texts[top]):
                break
            top, gap = top + 1, 1
        verse = []
        for number, text in enumerate(texts[top:], block.start + top):
            if _SONG_PART.fullmatch(text):
                draft.problems.append(Problem(number, f"“{text}” is a label, and was left out."))
            elif not layout.is_ornament(text):
                verse.append(text)
        if verse:
            yield from draft.stanza(verse, block.start + top)
    if draft.title and not draft.stanzas:  # with nothing under it, it was a line after all
        last, draft.title = draft.title, ""
        yield from draft.stanza([last], start)
    yield from draft.finish()


def read_one(text: str, pronouncer: Pronouncer, title: str = "", poet: str = "") -> Poem:
    """Text that is known to be one poem, as a cell is. It may turn out to have no lines."""
    poems = [found for found in read(text.splitlines(), pronouncer) if isinstance(found, Poem)]
    first = poems[0] if poems else Poem("", "")
    return Poem(
        poet or first.poet,
        title or first.title,
        tuple(stanza for poem in poems for stanza in poem.stanzas),
        problems=tuple(problem for poem in poems for problem in poem.problems),
    )


def _single_spaced(blocks: Iterator[Block]) -> Iterator[Block]:
    """Close up text that has a blank line after every line, as word processors paste it."""
    sample = list(islice(blocks, 40))
    gaps = [block.gap for block in sample[1:]]
    if len(gaps) < 3 or any(len(block.lines) > 1 for block in sample) or 1 not in gaps:
        yield from chain(sample, blocks)
        return
    run = sample[0]
    for block in chain(sample[1:], blocks):
        if block.gap == 1 and len(run.lines) < layout.LONGEST_BLOCK:
            run.lines += block.lines
        else:
            yield run
            run = Block(block.start, max(block.gap // 2, 1), block.lines)
    yield run


def _poet(lines: list[str], draft: Draft) -> str:
    if marked := lines and _MARKED_POET.fullmatch(lines[0]):
        return marked[1]
    return layout.byline(lines[0]) if lines and draft.title and not draft.stanzas else ""


def _title(lines: list[str], gap: int, awaited: bool) -> str:
    """The first of these lines, if it is a title to the others or to the stanza that follows."""
    if not lines or layout.is_ornament(lines[0]) or _SONG_PART.fullmatch(lines[0]):
        return ""
    first, below = lines[0], lines[1:]
    if marked := len(first) < 200 and _MARKED_TITLE.fullmatch(first):
        return marked[marked.lastindex or 0]
    if not below:
        return first if layout.looks_like_title(first, gap) else ""
    if _UNDERLINE.fullmatch(below[0]) or _MARKED_POET.fullmatch(below[0]):
        return first
    if layout.byline(below[0]) and (len(below) == 1 or layout.is_name(first)):
        return first
    is_set_apart = first.isupper() or (gap != 1 and layout.is_name(first))
    is_full_line = len(below[0]) >= max(25, len(first)) and not below[0].isupper()
    is_flush_title = is_set_apart and first[-1].isalnum() and is_full_line and below[0][0].isupper()
    return first if layout.is_numeral(first) or (awaited and is_flush_title) else ""
