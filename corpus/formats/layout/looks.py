"""What one line looks like, whatever stands around it."""

import re
from functools import cache

from phonetics.verse.small_words import GRAMMAR_WORDS
from phonetics.wordlists import NAME, word_levels

LONGEST_HEADING = 160  # characters. It also bounds the work of every pattern here.
_LONGEST_NAME = 6  # words

ROMAN = r"(?=[IVXLC])C{0,3}(?:X[CL]|L?X{0,4})(?:I[XV]|V?I{0,4})"
NUMBER = rf"(?:(?:D|CD)?{ROMAN}|\d{{1,3}})"
_NUMERAL = re.compile(rf"[\[(#]?{NUMBER}[.)\]]?|(?=[ivxl])l?x{{0,3}}(?:i[xv]|v?i{{0,3}})[.)]")
NUMBER_WORDS = (
    r"one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
    r"|first|second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth|eleventh|twelfth"
)
_COUNT = rf"(?:the )?(?:{NUMBER_WORDS}|{NUMBER})"
_PART = re.compile(rf"(?:part|book|canto|section|fytte|stanza) ?{_COUNT}\b\W*", re.I)
_WORK = r"(?i:sonnet|psalm|ode|elegy|poem|song)"
_NUMBERED_WORK = re.compile(rf"\b{_WORK} (?:#|No\.? )?{NUMBER}\b(?! (?!by)\w)")

_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sept?(?:ember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b\.?"
)
_DAY = r"\d\d?(?:st|nd|rd|th|d)?\b"
_YEAR = r"\b(?:1[2-9]|20)\d\d\b"
_DATE = re.compile(
    rf"{_YEAR}|\b\d\d?[/.-]\d\d?[/.-]\d\d\b|\b{_MONTH} {_DAY}|\b{_DAY} {_MONTH}", re.I
)
_DATING_WORDS = {
    *("at", "in", "on", "of", "the", "and", "may", "am", "pm", "c", "ca", "circa"),
    *("st", "nd", "rd", "th", "written", "composed", "revised", "printed", "published", "draft"),
}
_EDITORIAL = re.compile(
    rf"{_YEAR}|\b(?:(?:re)?printed|published|editions?|alterations?|cf|this \w* ?poem)\b"
    r"|\.[\"”]--\W",
    re.I,
)
_DEDICATION = re.compile(r"(?i:for|to|after|dedicated to|in memory of|in memoriam|i\. ?m\.) (.+)")
_ATTRIBUTION = re.compile(r"(?:--+|[—–―~]|-(?= ?[A-Z])) ?(.+)")
_BYLINE = re.compile(r"(?i:(?:(?:a poem|written|words|lyrics) )?by):? (.+)")
_LIFETIME = re.compile(r"[ ,(\[–—-]*(?:b\. )?\d{4}\??(?: ?[–—-]+ ?(?:\d{2,4})?)?[)\]]?$")
_NOTES = re.compile(
    r"(?:transcriber|index|glossary|errata|bibliography|dedications|contents)\b.*"
    r"|by the same author.*|about the author|acknowledge?ments"
    r"|(?:(?:foot|end|line)?notes|variants)(?: (?:to|on) .*|\W*)",
    re.I,
)
_PARTICLES = {"de", "del", "di", "du", "la", "le", "van", "von", "der", "bin", "al", "and", "&"}
_WORD = re.compile(r"[^\W\d_][\w'’]*(?:-\w[\w'’]*)*")
_CLOSING_MARKS = "\"'’”)]*_"


def words(text: str) -> list[str]:
    return _WORD.findall(text)


def key(text: str) -> str:
    """What a title has in common with its entry in a table of contents."""
    plain = re.findall(r"\w+", re.sub("['’]", "", text.lower()))
    return " ".join(word for word in plain if word not in ("the", "a", "an"))


def is_numeral(text: str) -> bool:
    return len(text) < LONGEST_HEADING and bool(_NUMERAL.fullmatch(text))


def is_part(text: str) -> bool:
    """`Part II`, `CANTO THE FIRST`."""
    return bool(_PART.fullmatch(text))


def starts_with_part(text: str) -> bool:
    return bool(_PART.match(text))


def names_numbered_work(text: str) -> bool:
    """`Sonnet 18`, wherever in the line."""
    return bool(_NUMBERED_WORK.search(text))


def is_ornament(text: str) -> bool:
    return not any(map(str.isalnum, text))


def is_in_capitals(text: str) -> bool:
    """Nearly all, to allow for `McGREW` and for a scanner's slips."""
    return sum(map(str.isupper, text)) > max(1, 5 * sum(map(str.islower, text)))


def is_title_case(text: str) -> bool:
    """The first word, the last, all long ones and half of all have capitals."""
    found = words(text)
    if not found or not found[0][0].isupper() or not found[-1][0].isupper():
        return False
    small = [word for word in found if not word[0].isupper()]
    is_minor = (len(word) < 5 or word in GRAMMAR_WORDS for word in small)
    return 2 * len(small) <= len(found) and all(is_minor)


def starts_small(text: str) -> bool:
    return text.lstrip("(\"'‘“’")[:1].islower()


def last_mark(text: str) -> str:
    """The punctuation that a line ends with, inside any quotation marks; or none."""
    last = text.rstrip(_CLOSING_MARKS)[-1:]
    return "" if last.isalnum() else last


def ends_sentence(text: str) -> bool:
    return last_mark(text) in (".", "!", "?", "…")


def is_bracketed(text: str) -> bool:
    return text[0] + text.rstrip(".")[-1:] in ("()", "[]", "{}")


def is_editorial(text: str) -> bool:
    """With a year, a source or a word that editors use and poets seldom do."""
    return bool(_EDITORIAL.search(text))


def is_date(text: str) -> bool:
    """A date, alone or with a place: `Printed, 1851.`, `Leeds, 3 May 2019`."""
    if len(text) > LONGEST_HEADING / 2 or not _DATE.search(text):
        return False
    first, *others = words(text) or [""]
    is_sentence = first.lower() in GRAMMAR_WORDS and first.lower() not in _DATING_WORDS
    return not is_sentence and all(word[0].isupper() or word in _DATING_WORDS for word in others)


def is_dedication(text: str) -> bool:
    """`for my sister`, `After Keats`; but not `To conclude, I announce`."""
    match = _DEDICATION.fullmatch(text[:LONGEST_HEADING].strip("()[]—–-*_ "))
    if not match or last_mark(text) not in ("", "."):
        return False
    is_short = len(match[1].split()) <= _LONGEST_NAME
    is_to_someone = match[1][0].isupper() or match[1].startswith("my ")
    return is_bracketed(text) or (is_short and is_to_someone)


def has_lifetime(text: str) -> bool:
    years = _LIFETIME.search(text)
    return years is not None and len(re.findall(_YEAR, years[0])) == 2


def heads_notes(text: str) -> bool:
    """`NOTES`, `GLOSSARY`: in a book, never a poem."""
    return bool(_NOTES.fullmatch(text))


def attribution(text: str) -> str:
    """The source in a line like `— Emily Dickinson`."""
    match = _ATTRIBUTION.fullmatch(text) if len(text) < LONGEST_HEADING else None
    return match[1] if match and not starts_small(match[1]) else ""


def byline(text: str) -> str:
    """The poet that a line like `by Emily Dickinson` names."""
    match = _BYLINE.fullmatch(text.strip("()*_—–- ")) if len(text) < LONGEST_HEADING else None
    return as_name(match[1]) if match else ""


def as_name(text: str) -> str:
    """The text without any years of birth and death, if it is written as names are."""
    name = _LIFETIME.sub("", text) if len(text) < LONGEST_HEADING else ""
    parts = [part for part in name.split() if part not in _PARTICLES]
    if not 0 < len(parts) <= _LONGEST_NAME or last_mark(name) not in ("", "."):
        return ""
    for part in parts:
        is_initial = len(part) == 1 or part[1] == "."
        is_wording = part.lower() in GRAMMAR_WORDS - {"will", "may", "art"} and not is_initial
        if not part[0].isupper() or is_wording or part.lower().endswith(("'s", "’s")):
            return ""
    name = name.title() if name.isupper() else name
    return name.removesuffix(".") if len(parts[-1]) > len("Jr.") else name


def person(text: str) -> str:
    """A name with no `by` before it, which an initial or a known name must then vouch for."""
    name = as_name(text)
    found = words(name.lower())
    is_vouched_for = any(
        is_name(word) or (len(word) == 1 and f"{word}." in name.lower()) for word in found
    )
    return name if is_vouched_for else ""


def is_name(word: str) -> bool:
    return word.lower() in _names()


@cache
def _names() -> frozenset[str]:
    return frozenset(word for word, level in word_levels().items() if level == NAME)
