"""What a column's heading suggests that it holds, and the headings of our own downloads."""

import re
from collections.abc import Sequence
from typing import Literal

from phonetics.errors import InputError

# A key is a poem's number. An aside is known to be none of the others.
Role = Literal["verse", "title", "poet", "stanza", "scheme", "number", "key", "book", "aside"]

PAIR_HEADINGS = ("first", "second", "first_phones", "second_phones", "poet", "poem", "status")
LONGEST_HEADING = 200  # characters: a form's heading is its question

_RESULT_HEADINGS = {
    ("word", "phones", "score"),
    ("text", "phones", "score"),
    ("text", "poet", "poem", "score"),
    ("phrase",),
    ("word", "kind", "syllables", "phones", "times rhymed"),
    ("word", "times rhymed"),
    ("line", "label", "rhyme", "poet", "poem"),
}
# The likeliest role is first. Where a heading has several of these words, the first listed counts.
_ROLES: dict[str, tuple[Role, ...]] = {
    "title titles": ("title",),
    "scheme rhyme rhymes": ("scheme",),
    "text content body lyrics lyric": ("verse",),
    "poet poets author authors artist writer singer by surname": ("poet",),
    "line lines": ("verse", "number"),
    "verse verses": ("verse", "stanza"),
    "stanza": ("stanza", "verse"),
    "haiku limerick poems poetry": ("verse",),
    "poem song sonnet track": ("title", "verse"),
    "name": ("title", "poet"),
}
_BY_WORD = {word: roles for words, roles in _ROLES.items() for word in words.split()}
_NUMBERING = re.compile(r"\b(?:ids?|no|nr|n|num|number|index|idx)\b")
_ASIDE = re.compile(
    r"\b(?:(?:url|link|tag|note|comment|remark|keyword|topic|theme|subject|phone|phoneme|view|source"
    r"|syllable|genre|album|date|year|label|annotation|translation)s?|bio|biography|about|ipa"
    r"|description|summary|analysis|pronunciation|stress|meter|metre|count|length|age|type|form"
    r"|period|category|language|timestamp|email|address|country|nationality|born|birth|death"
    r"|gender|status|speaker|player|character|publisher|translat(?:or|ed)|collection|prompt|unnamed)\b"
)
_MOST_WORDS_IN_A_NAME = 3


def spelled(heading: str) -> str:
    """`poemName`, `POEM_NAME` and `Poem name:` are all `poem name`."""
    parted = re.sub(r"(?<=[a-z])(?=[A-Z\d])", " ", heading[:LONGEST_HEADING])
    return " ".join(re.findall(r"[^\W_]+", parted.replace("#", " no "))).lower()


def roles_of(heading: str) -> tuple[Role, ...]:
    """Nothing, if the heading is unfamiliar."""
    name = spelled(heading.partition("(")[0] or heading)
    words = name.split()
    named = next((roles for word, roles in _BY_WORD.items() if word in words), ())
    if name in ("gid", "gutenberg id", "book id"):
        return ("book",)
    is_short = len(words) <= _MOST_WORDS_IN_A_NAME
    if _NUMBERING.search(name) and is_short:
        return (_numbered(named, is_bare=len(words) == 1),)
    # `PlayerLine` is a line and `Type your poem here` a poem, but `Poet bio` is no poet.
    is_verse = "verse" in _BY_WORD.get(words[-1], ())[:1] if words and is_short else False
    is_request = not is_short and words[0] == "type"
    if _ASIDE.search(name) and not (is_verse or is_request):
        return ("aside",)
    if "name" in words and len(words) > 1:
        if named == _BY_WORD["poem"]:
            return ("title",)
        if {"your", "first", "last", "full", "pen"}.intersection(words):
            return ("poet",)
        return named if named == ("poet",) else ()
    return named


def is_familiar(heading: str) -> bool:
    """Whether it is made of nothing but the words of headings, as `Poet One` and verse are not."""
    words = spelled(heading).split()
    if not 0 < len(words) <= _MOST_WORDS_IN_A_NAME or not roles_of(heading):
        return False
    return all(word in _BY_WORD or _NUMBERING.match(word) or _ASIDE.match(word) for word in words)


def are_headings(cells: Sequence[str]) -> bool:
    """Whether their words leave no doubt, whatever is below them."""
    familiar = {spelled(cell) for cell in cells if is_familiar(cell)}
    filled = sum(bool(cell.strip()) for cell in cells)
    return _is_ours(cells) or (len(familiar) > 1 and 2 * len(familiar) >= filled)


def refuse_our_own(headings: Sequence[str]) -> None:
    if not _is_ours(headings):
        return
    is_pairs = _names(headings) == PAIR_HEADINGS
    kind = "export of rhyming pairs" if is_pairs else "download of search results"
    raise InputError(
        f"It is Soundalike’s {kind}, which holds no whole poems. The exports that can be "
        "imported are Chicago’s format, TEI and JSON Lines."
    )


def _is_ours(cells: Sequence[str]) -> bool:
    return _names(cells) == PAIR_HEADINGS or _names(cells) in _RESULT_HEADINGS


def _names(cells: Sequence[str]) -> tuple[str, ...]:
    return tuple(cell.strip().lower() for cell in cells if cell.strip())


def _numbered(counted: tuple[Role, ...], is_bare: bool) -> Role:
    """The role of a heading such as `stanza_no`, from that of what it counts."""
    if "stanza" in counted:
        return "stanza"
    if "number" in counted:
        return "number"
    return "key" if is_bare or "verse" in counted else "aside"
