"""A cell's text, without what scrapers and exporters leave in it, and what it looks like."""

import ast
import re
from statistics import median

from ftfy.fixes import unescape_html

from corpus.formats.poems import clean
from corpus.formats.spreadsheet.writing import unguarded
from phonetics.verse.small_words import GRAMMAR_WORDS

LONGEST_VERSE_LINE = 160  # characters. What is longer is prose, or a poem run together.

_MISSING = {"NA", "N/A", "n/a", "#N/A", "NULL", "null", "NaN", "nan", "\\N"}
_BREAK = re.compile(r"(?:<br ?/?>|</br>)(?: ?\n)?|_x000D_\n?|[\v\x85\u2028]", re.I)
_PARAGRAPH = re.compile(r"</p>\n?|\u2029", re.I)
_ESCAPED_BREAK = re.compile(r"(?:\\r){0,2}\\n")
_TAG = re.compile(r"</?(?:i|b|u|em|strong|p|span|div)(?: [a-z-]+=[^<>]{0,200})?>", re.I)
_LIST = re.compile(r"""\[["'].*["']\]""")
_LONGEST_LIST = 500_000  # characters
_ADDRESS = re.compile(r"://|@|_|^www\.|^/")
_TAGS = re.compile(r"[a-z][,;|][A-Za-z]")
_WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)*")
_NOT_IN_A_NAME = re.compile(r"^A |[\d!?&:]|\b[IVXL]{1,8}$")
_WORDS_IN_A_NAME = range(2, 6)

# How like verse a cell is. A single line gains with its words, as titles have few.
_LINES, _PARAGRAPHS, _PROSE, _LABEL = 1.0, 0.5, 0.35, 0.15
_SHORT_LINE, _GAIN_A_WORD, _FULL_LINE_WORDS = 0.25, 0.05, 8
_LONGEST_SINGLE_LINE = 100  # characters


def cell_text(cell: str) -> str:
    text = unguarded(cell)
    if text.strip() in _MISSING:
        return ""
    if len(text) < _LONGEST_LIST and _LIST.fullmatch(text):
        text = _listed_lines(text)
    if "\n" not in text.strip():
        text = _ESCAPED_BREAK.sub("\n", text)
    text = _PARAGRAPH.sub("\n\n", _BREAK.sub("\n", text))
    text = unescape_html(_TAG.sub("", text)).rstrip()
    return text if clean(text) else ""


def has_lines(text: str) -> bool:
    return "\n" in text.strip()


def is_whole(text: str) -> bool:
    """Whether it is more than a line of verse."""
    return has_lines(text) or len(text.strip()) > LONGEST_VERSE_LINE


def words_of(text: str) -> list[str]:
    """None in a number, a date, an address or phones with their stress digits."""
    if _is_address(text.strip()):
        return []
    found = _WORD.findall(text)
    words = [word for word in found if not any(map(str.isdigit, word))]
    return words if 3 * len(words) > 2 * len(found) or len(words) == len(found) - 1 else []


def is_capitalised(text: str) -> bool:
    """Like A Title or a Name, whose short words may be left small."""
    words = words_of(text)
    capitals = sum(word[0].isupper() for word in words)
    return 2 * capitals > len(words) and all(word[0].isupper() for word in words if word[4:])


def is_person(text: str) -> bool:
    """It may as well be a title of a few words, but a column of titles has others too."""
    words = [word.lower() for word in words_of(text) if len(word) > 1]
    if words in (["anon"], ["anonymous"], ["unknown"]):
        return True
    is_plain = GRAMMAR_WORDS.isdisjoint(words) and not _NOT_IN_A_NAME.search(text)
    return is_plain and len(words_of(text)) in _WORDS_IN_A_NAME and is_capitalised(text)


def is_list_of_tags(text: str) -> bool:
    return len(_TAGS.findall(text)) > len(text.split()) / _FULL_LINE_WORDS


def likeness_to_verse(text: str) -> float:
    text = text.strip()
    words = words_of(text)
    if not words:
        return 0
    if has_lines(text):
        usual = median(len(line.strip()) for line in text.split("\n") if line.strip())
        return _LINES if usual <= LONGEST_VERSE_LINE else _PARAGRAPHS
    is_name = is_capitalised(text) and not (text.isupper() and len(words) > _FULL_LINE_WORDS / 2)
    if len(words) == 1 or is_name or is_list_of_tags(text):
        return _LABEL
    if len(text) > _LONGEST_SINGLE_LINE:
        return _PROSE
    return _SHORT_LINE + _GAIN_A_WORD * min(len(words), _FULL_LINE_WORDS)


def _is_address(text: str) -> bool:
    return len(text.split(maxsplit=1)) == 1 and bool(_ADDRESS.search(text))


def _listed_lines(text: str) -> str:
    """pandas writes a list of lines as Python does: `['One line', 'The next']`."""
    try:
        return "\n".join(ast.literal_eval(text))
    except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
        return text
