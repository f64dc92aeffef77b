"""Go down a text and mark its titles, with the bylines and notes that stand under them."""

from math import inf

from corpus.formats.layout import looks
from corpus.formats.layout.contents import is_listed
from corpus.formats.layout.lines import HEADINGS, PAGE_BREAK, Line, Role
from corpus.formats.layout.text import Text
from corpus.formats.layout.titles import SURE, Titles

# Log-odds. To take a line from its stanza wrongly is worse than to leave a title on one.
_TO_LEAVE_A_STANZA = 1.0
_OPENING = 5  # lines of a stanza, within which its first rhyme is heard


def mark_titles(text: Text, is_one_poem: bool = False) -> None:
    """Inside what is known to be one poem, a line is verse unless it is plainly a heading."""
    titles, lines = Titles(text), text.lines
    # What a writer typed last is kept, since as a title it would have nothing under it.
    verse = (at for at, line in enumerate(lines) if line.is_verse)
    last_verse = len(lines) if text.is_book else max(verse, default=0)
    heading: Line | None = None  # the one that still waits for its verse
    has_verse = False
    for at, line in enumerate(lines):
        if line.gap >= PAGE_BREAK:
            heading = None
        if line.role is Role.LABEL and _is_titled_like_a_label(text, at):
            line.role = Role.TITLE
        if line.role is Role.NUMBER and _is_spoken_number(lines, at):
            line.role = Role.VERSE
        if line.role is Role.UNKNOWN and at < last_verse and heading:
            _mark_under(heading, text, titles, at)
        if line.role is Role.UNKNOWN and at < last_verse:
            is_alone = titles.signs.stands_alone(at)
            if not is_alone and at + 1 == last_verse:
                least = inf  # a couplet, and no title with one line
            elif is_one_poem and (has_verse or heading or not is_alone):
                least = 2 * SURE if has_verse else SURE
            else:
                least = 0 if is_alone else _TO_LEAVE_A_STANZA
            _mark_if_title(line, titles, at, least)
        if line.role in HEADINGS:
            heading = line
        elif line.is_verse:
            heading, has_verse = None, True


def _mark_if_title(line: Line, titles: Titles, at: int, least: float) -> None:
    signs = titles.signs
    if not signs.starts_run(at):
        is_more_of_heading = signs.follows_heading(at) and signs.stands_alone(at)
        is_in_capitals = signs.case(line.text) == "capitals"
        if is_more_of_heading and (is_in_capitals or titles.first_sight(at) >= SURE):
            line.role = Role.TITLE
        return
    weight = titles.weight(at)
    if weight > least:
        line.role = Role.TITLE
    if abs(weight) < SURE and least < SURE:
        guess = "a title, but may be verse" if weight > least else "verse, but may be a title"
        line.doubt = f"{line.quoted} was taken for {guess}."


def _mark_under(heading: Line, text: Text, titles: Titles, at: int) -> None:
    """A line that stands on its stanza is taken from it only if it is unlike the verse."""
    line, is_alone = text.lines[at], titles.signs.stands_alone(at)
    is_apart = is_alone or not line.gap or _is_unlike_its_stanza(text, titles, at)
    is_under_title = heading.role is Role.TITLE and not looks.starts_with_part(heading.text)
    poet = looks.byline(line.text)
    if poet and (looks.person(poet) or (is_under_title and (is_alone or " " in poet))):
        is_sure = looks.starts_small(line.text) and text.starts_with_capitals
        is_own_title = text.is_book and line.gap > text.stanza_gap
        if is_sure or (is_apart and not is_own_title):
            line.text, line.role = poet, Role.BYLINE
        elif not is_apart:
            line.role = Role.VERSE
            line.doubt = f"{line.quoted} was taken for verse, but may name the poet."
    elif is_listed(text, line) and is_alone:
        return
    elif not text.is_book and is_apart and (poet := _named_poet(line, is_under_title)):
        line.text, line.role = poet, Role.BYLINE
        line.doubt = f"{line.quoted} was taken for the poet."
    elif is_under_title and _is_subtitle(line.text) and is_alone:
        line.role = Role.TITLE
    elif _is_note(text, titles, at, heading):
        line.role = Role.NOTE


def _is_unlike_its_stanza(text: Text, titles: Titles, at: int) -> bool:
    """It looks like a heading, or like a name above lines that rhyme without it."""
    line, *rest = (text.lines[place] for place in titles.signs.run_from(at)[:_OPENING])
    if titles.first_sight(at) > 0:
        return True
    name = looks.person(looks.byline(line.text) or looks.attribution(line.text) or line.text)
    if " " not in name or text.rhymes(line, rest):
        return False
    return any(text.rhymes(other, rest) for other in rest)


def _named_poet(line: Line, is_under_title: bool) -> str:
    """Under a numeral, a bare name is more likely the poem's own title."""
    return looks.person(looks.attribution(line.text) or (line.text if is_under_title else ""))


def _is_subtitle(text: str) -> bool:
    is_note = looks.is_dedication(text) or looks.is_editorial(text)
    return looks.is_bracketed(text) and looks.is_title_case(text) and not is_note


def _is_note(text: Text, titles: Titles, at: int, heading: Line) -> bool:
    line, is_alone = text.lines[at], titles.signs.stands_alone(at)
    if looks.is_date(line.text):
        return heading.role is Role.TITLE or not is_alone  # a numbered poem may be called `1887`
    is_last_of_run = at + 1 == len(text.lines) or text.lines[at + 1].gap > 0
    if looks.is_bracketed(line.text):
        is_subtitle = heading.role is Role.TITLE and is_last_of_run
        return is_subtitle or looks.is_dedication(line.text)
    if looks.is_dedication(line.text) and not looks.is_in_capitals(line.text):
        is_unlike_verse = looks.starts_small(line.text) and text.starts_with_capitals
        is_set_off = is_last_of_run and line.gap <= text.stanza_gap
        return is_unlike_verse or (is_set_off and heading.role is Role.TITLE)
    is_editors = looks.is_editorial(line.text)
    return text.is_book and is_last_of_run and line.gap > 0 and is_editors


def _is_titled_like_a_label(text: Text, at: int) -> bool:
    """A poem may be called `Chorus` or `Bridge`."""
    line, below = text.lines[at], text.lines[at + 1 : at + 2]
    if not below or not below[0].gap:
        return False
    if is_listed(text, line):
        return line.gap > text.stanza_gap
    return not looks.is_bracketed(line.text) and line.gap >= PAGE_BREAK


def _is_spoken_number(lines: list[Line], at: int) -> bool:
    """`I` or `42` may be a line of a stanza."""
    line, below = lines[at], lines[at + 1 : at + 2]
    runs_on = any(not other.gap and looks.starts_small(other.text) for other in below)
    is_inside = at > 0 and not line.gap and lines[at - 1].is_verse
    return (runs_on or is_inside) if line.text == "I" else is_inside and line.text.isdigit()
