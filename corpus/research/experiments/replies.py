"""Find the line of verse in what a chat model says."""

import re

_THINKING = re.compile(r"<think>.*?(?:</think>|\Z)", re.DOTALL)
_LABEL = re.compile(
    r"^(?:\d+[.)]|[^:]*\b(?:line|couplet|answer|continuation|poem)\b[^:]*:)", re.IGNORECASE
)
_CHATTER = re.compile(
    r"^(?:(?:sure|certainly|of course|okay|ok|absolutely)[.!]*$|(?:sure|certainly|of course)!"
    r"|i(?:'d| would) be (?:happy|glad) to|i hope this|i'm sorry|as an ai|#)"
    r"|\b(?:here(?:'s| is| are)\b.*\b(?:line|poem|couplet|attempt|continuation)"
    r"|next line|rhyming line)",
    re.IGNORECASE,
)
_ASIDE = re.compile(r"(?<=\S)\s+[(\[][^()\[\]]*[)\]]\W*$")
_MARKS = re.compile(r"^```\w*$|[*_`\"“”]")


def verse_line(reply: str, given: str, cut_short: bool = False) -> str:
    """The first whole line that is neither talk nor the given line over again, or else "".

    It never looks at rhyme, so a reply of many lines gets no more chances than a reply of one.
    """
    lines = re.split(r"\n| / ", _THINKING.sub("", reply).replace("’", "'"))
    for raw in lines[:-1] if cut_short else lines:
        line = _ASIDE.sub("", _LABEL.sub("", _MARKS.sub("", raw).strip())).strip(" \t\r->/")
        if _letters(line) not in ("", _letters(given)) and not _CHATTER.search(line):
            return line
    return ""


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, text.lower()))
