"""The numbers of stanzas and of lines, where they stand in the verse itself."""

import re

from corpus.formats.layout import looks
from corpus.formats.layout.lines import Line

_STANZA_NUMBER = re.compile(rf"{looks.NUMBER}[.)] |\d\d? (?=['‘’\"“]?[A-Z])")
_LINE_NUMBER = re.compile(r"(\d+) ?(?=\D)")
_USUAL_STEP = 5  # lines from one number to the next


def take_off_numbers(stanzas: list[list[Line]]) -> None:
    _take_off_line_numbers([line for lines in stanzas for line in lines])
    _take_off_stanza_numbers(stanzas)


def _take_off_line_numbers(lines: list[Line]) -> None:
    """They are on every line or every fifth, and count truly."""
    for step in (1, _USUAL_STEP):
        counted = list(enumerate(lines, 1))[step - 1 :: step]
        if len(counted) > 1 and all(_number_of(line) == str(count) for count, line in counted):
            for _, line in counted:
                line.text = _LINE_NUMBER.sub("", line.text, count=1)
            return


def _number_of(line: Line) -> str:
    number = _LINE_NUMBER.match(line.text)
    is_list = line.text[number.end() : number.end() + 1] in ".)" if number else False
    return number[1] if number and not is_list else ""


def _take_off_stanza_numbers(stanzas: list[list[Line]]) -> None:
    """One alone may be an initial, and those on other lines make a list."""
    numbered = [lines[0] for lines in stanzas if _STANZA_NUMBER.match(lines[0].text)]
    if any(_STANZA_NUMBER.match(line.text) for lines in stanzas for line in lines[1:]):
        return
    for line in numbered:
        is_set_off = line.width > line.indent + len(line.text)
        if len(numbered) > 1 or is_set_off:
            line.text = _STANZA_NUMBER.sub("", line.text, count=1)
            line.indent = line.width - len(line.text) if is_set_off else line.indent
