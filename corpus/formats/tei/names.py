"""People's names, as headers, bylines and catalogues give them."""

import re

from corpus.formats.tei.text import text_of
from corpus.formats.tei.tree import Node

_NOT_NAME = {"idno", "date", "birth", "death", "floruit", "affiliation", "email", "ptr", "addname"}
_PARTS = ("forename", "namelink", "surname", "genname")
_LONGEST = 300  # characters
_BY = re.compile(r"(?:(?:written|composed|made) )?by:? ", re.I)
_DATES = re.compile(r" ?\([^()\d]*\d[^()]*\)")
_STYLE = re.compile(r"(?:Lord|Lady|Earl|Countess|Duke|Duchess|Baron|Sir|[JS]r|Esq|of|the|and)\b")
_LAST_STOP = re.compile(r"(?<=\w\w)(?<![JS]r)\.$|[,;:]$")


def name_in(node: Node) -> str:
    """Forename first, without dates or numbers."""
    person = node.first("persname", "name") or node
    if person.first("surname") and person.first("forename"):
        return " ".join(text_of(part) for tag in _PARTS for part in person.descendants(tag))
    for outer in [person, *person.descendants()]:
        outer.children = [c for c in outer.children if isinstance(c, str) or c.tag not in _NOT_NAME]
    text = text_of(person)[:_LONGEST]
    if by := _BY.match(text):
        text = text[by.end() :]
    return _LAST_STOP.sub("", _uninverted(_DATES.sub("", text)))


def _uninverted(name: str) -> str:
    """
    >>> _uninverted("One, Poet, Sir, 1700-1750."), _uninverted("Poet One, Earl of Two")
    ('Poet One', 'Poet One, Earl of Two')
    """
    parts = [part.strip() for part in name.split(",")]
    worded = [part for part in parts if part and not any(map(str.isdigit, part))]
    if len(worded) < 2 or _STYLE.match(worded[1]):
        return ", ".join(worded) or name
    if " " in worded[0] and " " in worded[1] and len(worded) == len(parts):
        return name  # two people, or one and a description
    return f"{_LAST_STOP.sub('', worded[1])} {worded[0]}"
