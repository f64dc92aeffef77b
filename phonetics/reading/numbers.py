"""Numbers and signs, in words."""

import re

from num2words import num2words

_SIGNS = {
    "&": "and",
    "&c": "et cetera",
    "%": "percent",
    "+": "plus",
    "=": "equals",
    "@": "at",
    "°": "degrees",
    "$": "dollar",
    "£": "pound",
    "€": "euro",
}
_NUMBER = re.compile(r"([$£€]?)([0-9,]+)(?:\.([0-9]+))?(st|nd|rd|th|'?s)?")
_FRACTION = re.compile("([0-9]*)([0-9])⁄([0-9]{1,3})")
_ROMAN = re.compile("(xc|xl|l?x{0,3})(ix|iv|v?i{0,3})")
_ROMAN_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
_ROMAN_TENS = ("", "x", "xx", "xxx", "xl", "l", "lx", "lxx", "lxxx", "xc")
_MOST_DIGITS = 15  # the dictionary's number words stop at trillions


def in_words(spelling: str) -> list[str]:
    """The ways to say a number or a sign, the likeliest first; none for anything else.

    >>> in_words("1999")
    ['nineteen ninety-nine', 'one thousand, nine hundred and ninety-nine']
    >>> in_words("3rd"), in_words("xiv"), in_words("$2.50")
    (['third'], ['fourteen'], ['two dollars fifty'])
    """
    if spelling in _SIGNS:
        return [_SIGNS[spelling]]
    if match := _NUMBER.fullmatch(spelling):
        return _number(*match.groups(""))
    if match := _FRACTION.fullmatch(spelling):
        return [_fraction(*match.groups())]
    if "⁄" in spelling:
        return [" over ".join(map(_cardinal, spelling.split("⁄")))]
    if match := _ROMAN.fullmatch(spelling):
        return [num2words(10 * _ROMAN_TENS.index(match[1]) + _ROMAN_UNITS.index(match[2]))]
    return []


def _number(currency: str, written: str, decimals: str, ending: str) -> list[str]:
    digits = written.replace(",", "")
    ways = [_cardinal(digits)]
    if currency:
        unit = _SIGNS[currency] + ("" if digits == "1" else "s")
        if len(decimals) == 2:
            cents = num2words(int(decimals)) if int(decimals) else ""
            return [f"{ways[0]} {unit} {cents}".strip()]
        return [f"{_number('', written, decimals, '')[0]} {unit}"]
    if decimals:
        return [f"{ways[0]} point {_digit_by_digit(decimals)}"]
    if ending in ("st", "nd", "rd", "th") and len(digits) <= _MOST_DIGITS:
        return [num2words(int(digits), to="ordinal")]
    if len(written) == 4 and 1010 <= int(digits) < 2100:
        ways.insert(0, num2words(int(digits), to="year"))
    return [way + "'s" for way in ways] if ending.endswith("s") else ways


def _fraction(whole: str, numerator: str, denominator: str) -> str:
    parts: str = {"2": "half", "4": "quarter"}.get(denominator) or num2words(
        int(denominator), to="ordinal"
    )
    fraction = f"{_cardinal(numerator)} {parts}{'' if numerator == '1' else 's'}"
    return f"{_cardinal(whole)} and {fraction}" if whole else fraction


def _cardinal(digits: str) -> str:
    if digits.startswith("0") or len(digits) > _MOST_DIGITS:
        return _digit_by_digit(digits)
    return str(num2words(int(digits)))


def _digit_by_digit(digits: str) -> str:
    return " ".join(num2words(int(digit)) for digit in digits)
