"""Which column has the verse, the titles and the poets. Headings are only evidence."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import groupby
from statistics import fmean

from corpus.formats.spreadsheet import cells
from corpus.formats.spreadsheet.headings import Role, is_familiar, roles_of, spelled
from corpus.formats.spreadsheet.rows import Row
from corpus.formats.spreadsheet.schemes import is_scheme
from phonetics.errors import InputError
from phonetics.pronouncer import Pronouncer

# On the scale of `likeness_to_verse`.
_HEADED_AS_VERSE, _PERHAPS_HEADED_AS_VERSE = 0.4, 0.25
_HEADED_OTHERWISE = 0.4  # a factor
_LEAST_LIKENESS = 0.27
_CLOSE = 0.8  # a share of the best column's score
_JUDGED_CHARACTERS = 1_000  # of each cell
_LONGEST_TITLE = 200  # characters
_PART = re.compile(r"(?:(?:line|l|verse|stanza) )?\d+")
_WORDED_TITLES = 0.2  # the least share: the others may be numbers or years
_FEWEST_POETS = 3  # different names, before a lone column of them is taken for no titles


@dataclass(frozen=True)
class Column:
    place: int
    heading: str
    roles: tuple[Role, ...]
    texts: list[str]  # those of the sample that are not empty

    @property
    def name(self) -> str:
        return f"“{self.heading}”" if self.heading else f"column {self.place + 1}"

    @property
    def variety(self) -> float:
        return len(set(self.texts)) / len(self.texts)

    def share(self, test: Callable[[str], object]) -> float:
        return fmean(bool(test(text)) for text in self.texts)

    def mostly(self, test: Callable[[str], object]) -> bool:
        return self.share(test) > 1 / 2


@dataclass(frozen=True)
class Choice:
    columns: dict[Role, list[Column]]  # verse may have a column for each line, and a name two
    doubts: list[str]


def choose_columns(headings: list[str], rows: Sequence[Row], pronouncer: Pronouncer) -> Choice:
    texts: dict[int, list[str]] = {}
    for row in rows:
        for place, cell in enumerate(row.cells):
            if text := cells.cell_text(cell[:_JUDGED_CHARACTERS]).strip():
                texts.setdefault(place, []).append(text)
    columns: list[Column] = []
    unfilled: list[Column] = []
    for place in sorted({*texts, *range(len(headings))}):
        heading = " ".join(headings[place].split()) if place < len(headings) else ""
        column = Column(place, heading, roles_of(heading), texts.get(place, []))
        (columns if column.texts else unfilled).append(column)

    verse, doubts = _verse(columns, len(rows), pronouncer)
    chosen: dict[Role, list[Column]] = {"verse": verse}
    free = [column for column in columns + unfilled if column not in verse]
    for role, fits in _FITS.items():
        headed = [c for c in free if role in c.roles and (not c.texts or fits(c))]
        if headed:
            headed.sort(key=_unlikeliness)
            chosen[role] = _whole_name(headed) if role == "poet" else headed[:1]
            free = [column for column in free if column not in chosen[role]]

    guessed = _guess_names([c for c in free if c.texts and not c.roles], chosen)
    if guessed:
        said = " and ".join(f"{column.name} for the {role}" for role, column in guessed.items())
        doubts.append(f"No heading says what they are, so it took {said}.")
    return Choice(chosen | {role: [column] for role, column in guessed.items()}, doubts)


def _verse(
    columns: list[Column], rows: int, pronouncer: Pronouncer
) -> tuple[list[Column], list[str]]:
    parts = [c for c in columns if _PART.fullmatch(spelled(c.heading)) and c.mostly(cells.words_of)]
    if len(parts) > 1 and all(_is_part(column) for column in parts):
        return parts, []
    scores = {column.place: _score(column, rows, pronouncer) for column in columns}
    ranked = sorted(columns, key=lambda column: -scores[column.place])
    is_alone = len(columns) == 1 and (not columns[0].roles or "verse" in columns[0].roles)
    if not ranked or (scores[ranked[0].place] < _LEAST_LIKENESS and not is_alone):
        raise InputError("No column seems to hold verse. If one does, give it the heading “text”.")
    best, *others = ranked
    if others and scores[others[0].place] >= _CLOSE * scores[best.place]:
        return [best], [f"The verse was taken from {best.name}, but may be in {others[0].name}."]
    if best.roles and "verse" not in best.roles:
        return [best], [f"The verse was taken from {best.name}, in spite of that heading."]
    return [best], []


def _is_part(column: Column) -> bool:
    """Under a bare number, it may as well be a title or a whole poem."""
    if not column.heading.isdigit():
        return True
    return not column.mostly(cells.is_capitalised) and not column.mostly(cells.is_whole)


def _score(column: Column, rows: int, pronouncer: Pronouncer) -> float:
    """Verse fills its column, seldom repeats, and is in English. Each can halve the score."""
    likeness = fmean(map(cells.likeness_to_verse, column.texts))
    if column.share(cells.words_of) < 1 / 2:
        return likeness
    words = [word.lower() for text in column.texts for word in cells.words_of(text)]
    english = fmean(word in pronouncer.dictionary for word in words)
    for share in (len(column.texts) / rows, column.variety, english):
        likeness *= (1 + share) / 2
    if "verse" in column.roles:
        is_likeliest = column.roles[0] == "verse"
        return likeness + (_HEADED_AS_VERSE if is_likeliest else _PERHAPS_HEADED_AS_VERSE)
    return likeness * _HEADED_OTHERWISE if column.roles else likeness


def _is_brief(text: str) -> bool:
    return len(" ".join(text.split())) <= _LONGEST_TITLE


def _is_senders_name(column: Column) -> bool:
    """A form's `Name` is the poet's."""
    return "poet" in column.roles and column.share(cells.is_person) >= _CLOSE


def _is_number(text: str) -> bool:
    return text.removesuffix(".0").isdecimal()


_FITS: dict[Role, Callable[[Column], bool]] = {
    "title": lambda column: column.mostly(_is_brief) and not _is_senders_name(column),
    "poet": lambda column: column.mostly(_is_brief) and not column.mostly(_is_number),
    "scheme": lambda column: column.share(is_scheme) >= 1 / 2,
    "stanza": lambda column: column.mostly(lambda text: len(text.split()) <= 2),
    "number": lambda column: column.mostly(_is_number),
    "book": lambda column: True,
    "key": lambda column: column.variety < _CLOSE and _is_in_runs(column),
}


def _unlikeliness(column: Column) -> tuple[bool, int, bool]:
    """`title` is likelier the title than an empty column, than `name`, or than `book title`."""
    return not column.texts, len(column.roles), not is_familiar(column.heading)


def _is_in_runs(column: Column) -> bool:
    """As a poem's title is beside its lines: few values come back once they have changed."""
    runs = sum(1 for _ in groupby(column.texts))
    return len(set(column.texts)) >= _CLOSE * runs


def _whole_name(headed: list[Column]) -> list[Column]:
    first = [column for column in headed if "first" in spelled(column.heading)]
    last = [column for column in headed if re.search("last|surname", spelled(column.heading))]
    return [first[0], last[0]] if first and last and first[0] != last[0] else headed[:1]


def _guess_names(free: list[Column], chosen: dict[Role, list[Column]]) -> dict[Role, Column]:
    """The title and the poet, from columns whose headings say nothing."""
    named = [c for c in free if c.mostly(_is_brief) and c.share(cells.words_of) > _WORDED_TITLES]
    people = [column for column in named if column.share(cells.is_person) >= _CLOSE]
    titles = [column for column in named if _may_be_titles(column, chosen["verse"])]
    guessed: dict[Role, Column] = {}
    if people and "poet" not in chosen:
        # Poets repeat more than titles do, and are more often named second.
        poet = min(people, key=lambda column: (len(set(column.texts)), -column.place))
        if "title" in chosen or titles != [poet] or len(set(poet.texts)) >= _FEWEST_POETS:
            guessed["poet"] = poet
    titles = [column for column in titles if column not in guessed.values()]
    if titles and "title" not in chosen:
        guessed["title"] = max(titles, key=lambda column: column.share(cells.is_capitalised))
    return guessed


def _may_be_titles(column: Column, verse: list[Column]) -> bool:
    if column.mostly(cells.has_lines) or column.mostly(cells.is_list_of_tags):
        return False
    if len(verse) > 1 or verse[0].mostly(cells.is_whole):
        return column.variety > 1 / 2
    # Beside single lines, a title for each would make each a poem.
    heads_lines = len(set(column.texts)) < len(verse[0].texts)
    return _is_in_runs(column) and (heads_lines or column.mostly(cells.is_capitalised))
