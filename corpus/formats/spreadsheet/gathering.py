"""Which rows make one poem, and whose it is."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from corpus.formats.poems import Problem
from corpus.formats.spreadsheet.cells import has_lines, is_whole

_MOST_ROWS = 20_000  # A longer poem goes on in another, so that memory stays flat.


@dataclass(frozen=True, slots=True)
class Entry:
    """A row's cells, by their roles."""

    line: int
    verse: str = ""
    title: str = ""
    poet: str = ""
    stanza: str = ""
    scheme: str = ""
    number: str = ""
    key: str = ""
    book: str = ""


@dataclass(frozen=True)
class Habits:
    """How a sheet is filled in."""

    has_poem_a_row: bool
    has_stanza_a_row: bool
    names_poets_once: bool
    lists_lines_by_book: bool  # as the Gutenberg Poetry Corpus does


@dataclass
class Gathered:
    title: str
    poet: str
    first: Entry
    stanzas: list[list[Entry]] = field(default_factory=list)
    doubts: list[Problem] = field(default_factory=list)
    rows: int = 0
    titled_rows: int = 0
    stanza: str = ""  # the last that was named

    @property
    def last(self) -> Entry:
        return self.stanzas[-1][-1]

    def add(self, entry: Entry, is_new_stanza: bool) -> None:
        if is_new_stanza or not self.stanzas or entry.stanza not in ("", self.stanza):
            self.stanzas.append([])
        self.stanzas[-1].append(entry)
        self.stanza = entry.stanza or self.stanza
        self.rows += 1
        self.titled_rows += bool(entry.title)


def find_habits(sample: Sequence[Entry], verse_heading: str) -> Habits:
    filled = [entry for entry in sample if entry.verse]
    is_numbered = any(entry.stanza or entry.key for entry in filled)
    has_stanzas = is_numbered or verse_heading.startswith("stanza") or _has_merged_names(filled)
    are_whole = 2 * sum(is_whole(entry.verse) for entry in filled) > len(filled)
    poets = [entry.poet for entry in sample if entry.poet]
    has_books = any(entry.book for entry in filled) and not any(entry.title for entry in filled)
    # A few blanks among many names are poems whose poets are not known.
    is_sparse = 2 * len(poets) <= len(filled) + 1
    return Habits(
        has_poem_a_row=(are_whole and not has_stanzas) or verse_heading == "haiku",
        has_stanza_a_row=has_stanzas,
        names_poets_once=is_sparse and all(above != below for above, below in pairwise(poets)),
        lists_lines_by_book=has_books and not (are_whole or has_stanzas or poets),
    )


def _has_merged_names(entries: Sequence[Entry]) -> bool:
    """Whether most rows have neither title nor poet, under rows that have both."""
    named = sum(bool(entry.title) for entry in entries)
    go_together = all(bool(entry.title) == bool(entry.poet) for entry in entries)
    return go_together and 0 < 2 * named <= len(entries) and bool(entries[0].title)


def gather(entries: Iterable[Entry | Problem], habits: Habits) -> Iterator[Gathered | Problem]:
    poem: Gathered | None = None
    heading: Entry | None = None  # a row with names and no verse, which may head the rows below
    is_after_gap = has_lent_poet = False
    for entry in entries:
        if isinstance(entry, Problem):
            yield entry
            continue
        if not entry.verse:
            if _names_another(entry, poem, habits):
                if heading and (heading.title or entry.poet):
                    yield _no_verse(heading)
                    heading = None
                heading = _under(heading, entry) if heading else entry
            is_after_gap = True
            continue
        if heading and _is_headed_by(entry, heading, habits):
            entry = _under(heading, entry)
        elif heading:
            yield _no_verse(heading)
            is_after_gap = False
        if poem is None or _starts_poem(entry, poem, habits, is_after_gap):
            above, poem = poem, Gathered(entry.title, entry.poet, entry)
            if above:
                yield above
                if habits.names_poets_once:
                    poem.poet = poem.poet or above.poet
            if poem.poet != entry.poet and not has_lent_poet:
                has_lent_poet = True
                doubt = "This and other poems that name no poet were given to the poet above."
                poem.doubts.append(Problem(entry.line, doubt))
        elif poem.rows >= _MOST_ROWS:
            yield poem
            poem = Gathered(poem.title, poem.poet, entry)
        is_stanza = has_lines(entry.verse) and not entry.stanza
        poem.add(entry, is_new_stanza=is_stanza or (is_after_gap and not entry.stanza))
        heading, is_after_gap = None, False
    if poem:
        yield poem
    if heading:
        yield _no_verse(heading)


def _names_another(entry: Entry, poem: Gathered | None, habits: Habits) -> bool:
    """Or else a row without verse is just the gap between two stanzas."""
    if poem is None or habits.has_poem_a_row:
        return bool(entry.title or entry.poet)
    return entry.title not in ("", poem.title) or entry.poet not in ("", poem.poet)


def _is_headed_by(entry: Entry, heading: Entry, habits: Habits) -> bool:
    if habits.has_poem_a_row and heading.title:
        return False
    has_same_title = not heading.title or entry.title in ("", heading.title)
    return has_same_title and (not heading.poet or entry.poet in ("", heading.poet))


def _under(heading: Entry, entry: Entry) -> Entry:
    return replace(entry, title=entry.title or heading.title, poet=entry.poet or heading.poet)


def _no_verse(entry: Entry) -> Problem:
    name = (entry.title or entry.poet)[:80]
    return Problem(entry.line, f"The row for “{name}” has no verse, and was left out.")


def _starts_poem(entry: Entry, poem: Gathered, habits: Habits, is_after_gap: bool) -> bool:
    last = poem.last
    if habits.has_poem_a_row:
        return True
    if not habits.has_stanza_a_row and (has_lines(entry.verse) or has_lines(last.verse)):
        return True
    if entry.key not in ("", poem.first.key) or entry.book not in ("", poem.first.book):
        return True
    if entry.title not in ("", poem.title) or entry.poet not in ("", poem.poet):
        return True
    if entry.key:
        return False

    # The names are the same, or blank.
    if entry.stanza and entry.stanza != poem.stanza:
        return _starts_again(entry.stanza, poem.stanza)
    is_numbered_by_stanza = is_after_gap and not entry.title
    if _starts_again(entry.number, last.number) and not is_numbered_by_stanza:
        return True
    if entry.title:
        return not last.title and poem.titled_rows == 1
    return bool(entry.poet) and poem.titled_rows == poem.rows > 1


def _starts_again(number: str, above: str) -> bool:
    return number in ("0", "1") and above.isdecimal() and above not in ("0", number)
