"""Real poems, laid out at random in the ways that people type them, with their titles known."""

import re
import textwrap
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from random import Random
from typing import TypeVar

from corpus.formats.layout import looks
from corpus.formats.poems import Poem
from phonetics.verse.small_words import GRAMMAR_WORDS

Verse = list[list[str]]
T = TypeVar("T")

# How often each way is chosen. These are guesses at what people do, and become the priors.
_POEMS_IN_A_TEXT = {1: 10, 2: 3, 3: 3, 5: 2, 8: 2}
_CASES = {"title": 10, "sentence": 5, "capitals": 3, "small": 2}
_GAPS = {1: 8, 2: 7, 3: 3, 4: 2}
_MANNERS = {"as printed": 6, "free verse": 3, "unpunctuated": 2, "small letters": 2}
_UNTITLED = 0.45  # of texts with one poem, or with
_BETWEEN_UNTITLED = 4  # blank lines between their poems
_ON_A_STANZA = 0.25  # of titles have no blank line below
_OWN_HEADING = 0.1  # of texts with several poems
_NUMBERED = 0.15  # of those too
_WITH_A_STOP = 0.1  # of texts end their titles so
_WITH_A_CRY = 0.06  # of titles end with ? or !
_SUBTITLED = 0.1
_LONE_LINES = 0.25  # of poems have stanzas of one line
_SLIP = 0.04  # a stray blank line, or a title that is written unlike the others
_FREE_WIDTHS = (14, 45)  # characters
_LONGEST_POEM = 24  # lines. The rest of a longer one is cut off.
_LONGEST_TITLE = 60  # characters


@dataclass(frozen=True)
class TypedText:
    lines: list[str]
    headings: set[int]  # line numbers, from 1
    poems: list[tuple[str, list[str]]]  # each title with its lines


def typed_texts(poems: Iterable[Poem], count: int, seed: int = 0) -> Iterator[TypedText]:
    chance, titles, verses = Random(seed), set(), []
    for poem in poems:
        is_worded = not re.search(r"[\[(]|^\W*(?:[IVXLC]+\b|\d)", poem.title)
        if is_worded and 2 < len(poem.title) < _LONGEST_TITLE:
            titles.add(poem.title)
        if len(poem.lines) > 1 and all(map(_is_plain_verse, poem.lines[:_LONGEST_POEM])):
            verses.append((poem.title if poem.title in titles else "", _opening(poem)))
    spare_titles = sorted(titles)
    for _ in range(count):
        chosen = chance.sample(verses, _one_of(_POEMS_IN_A_TEXT, chance))
        named = [(title or chance.choice(spare_titles), verse) for title, verse in chosen]
        yield _typed(named, spare_titles, chance)


def _typed(poems: list[tuple[str, Verse]], spare_titles: list[str], chance: Random) -> TypedText:
    case, gap, manner = _one_of(_CASES, chance), _one_of(_GAPS, chance), _one_of(_MANNERS, chance)
    can_be_untitled = len(poems) == 1 or gap >= _BETWEEN_UNTITLED
    is_untitled = can_be_untitled and chance.random() < _UNTITLED
    is_numbered = len(poems) > 1 and chance.random() < _NUMBERED
    stop = "." * (chance.random() < _WITH_A_STOP)
    gap_below = 0 if chance.random() < _ON_A_STANZA else chance.choice([1, 1, max(1, gap - 2)])
    text = TypedText([], set(), [])

    def head(heading: str, blank_lines: int) -> None:
        text.headings.add(len(text.lines) + 1)
        text.lines.extend([heading, *[""] * blank_lines])

    if len(poems) > 1 and not is_untitled and chance.random() < _OWN_HEADING:
        head(_cased(chance.choice(spare_titles), case), gap)
    for number, (title, verse) in enumerate(poems, 1):
        title = _cased(title, _one_of(_CASES, chance) if chance.random() < _SLIP else case)
        title += chance.choice("?!") if chance.random() < _WITH_A_CRY else stop
        if is_numbered:
            head(f"{number}.", gap_below)
        if is_untitled or (is_numbered and chance.random() < _UNTITLED):
            title = ""
        else:
            head(title, gap_below)
        if title and gap > gap_below > 0 and chance.random() < _SUBTITLED:
            head(subtitle := _cased(chance.choice(spare_titles), case) + stop, 1)
            title += f" {subtitle}"
        verse = _retyped(verse, "small letters" if case == "small" else manner, chance)
        for at, stanza in enumerate(verse):
            text.lines.extend([""] * bool(at) * (1 + (chance.random() < _SLIP)) + stanza)
        text.lines.extend([""] * gap)
        title = f"{number}. {title}" if is_numbered else title
        text.poems.append((title, [line for stanza in verse for line in stanza]))
    return text


def _retyped(verse: Verse, manner: str, chance: Random) -> Verse:
    if manner == "free verse":
        width = chance.randint(*_FREE_WIDTHS)
        verse = [_as_free_verse(stanza, width, chance) for stanza in verse]
    elif manner != "as printed":
        verse = [[re.sub(r"[^\w'’]+$", "", line) for line in stanza] for stanza in verse]
    if manner == "small letters":
        verse = [[line.lower() for line in stanza] for stanza in verse]
    if chance.random() < _LONE_LINES:
        for _ in range(chance.randint(1, 3)):
            at = chance.randrange(len(verse))
            cut = chance.choice([0, len(verse[at]) - 1])
            verse[at : at + 1] = filter(
                None, [verse[at][:cut], [verse[at][cut]], verse[at][cut + 1 :]]
            )
    return verse


def _as_free_verse(stanza: list[str], width: int, chance: Random) -> list[str]:
    """Broken into uneven lines, with capitals only where sentences start."""
    sentences = stanza[0]
    for line in stanza[1:]:
        keeps_capital = looks.ends_sentence(sentences) or line.startswith("I ")
        sentences += " " + (line if keeps_capital else line[0].lower() + line[1:])
    lines = []
    while sentences:
        room = chance.randint(width // 2, width * 3 // 2)
        line = textwrap.wrap(sentences, room, break_long_words=False, break_on_hyphens=False)[0]
        lines.append(line)
        sentences = sentences[len(line) :].lstrip()
    return [line for line in lines if _is_plain_verse(line)] or stanza


def _cased(title: str, case: str) -> str:
    words = title.rstrip(".,").lower().split()
    if case == "title":
        inner = [word if word in GRAMMAR_WORDS else _capitalised(word) for word in words[1:-1]]
        return " ".join([_capitalised(words[0]), *inner, *map(_capitalised, words[1:][-1:])])
    plain = " ".join(words)
    return {"capitals": plain.upper(), "sentence": _capitalised(plain)}.get(case, plain)


def _capitalised(text: str) -> str:
    return re.sub(r"[^\W\d]", lambda letter: letter[0].upper(), text, count=1)


def _opening(poem: Poem) -> Verse:
    verse, room = [], _LONGEST_POEM
    for stanza in poem.stanzas:
        if room > 0:
            verse.append(list(stanza.lines[:room]))
            room -= len(stanza.lines)
    return verse


def _is_plain_verse(line: str) -> bool:
    """The sources have a few headings and numerals of their own among their lines."""
    is_heading = looks.is_numeral(line) or looks.is_in_capitals(line) or line.startswith("[")
    return bool(looks.words(line)) and not is_heading


def _one_of(ways: dict[T, int], chance: Random) -> T:
    return chance.choices(list(ways), list(ways.values()))[0]
