"""Read `0.5 * kiki + moon` or `leaf : leaves :: calf : ?` as a weight for each operand."""

import re
from collections.abc import Container

from phonetics.errors import InputError

MAX_LENGTH = 200
MAX_WEIGHT = 100

# Each operand as written, and how much of it to take.
Terms = dict[str, float]

_SIGNS = str.maketrans("−–×·÷∶", "--**/:")
_OPERATORS = ("::", ":", "+", "-", "*", "/", "(", ")", "?")
_TOKEN = re.compile(r"/\s*[A-Za-z][A-Za-z0-2\s]*/|::|[-+*/():?]|[^+*/():?\s-][^+*/():?\s]*")
_NUMBER = re.compile(r"\d+\.?\d*|\.\d+", re.ASCII)
_ANALOGY = "Write an analogy as “leaf : leaves :: calf : ?”."


def parse(expression: str, compounds: Container[str] = ()) -> Terms:
    """A hyphen subtracts, unless it is in one of the compounds or other signs are spaced apart.

    >>> parse("leaf : leaves :: calf : ?")
    {'leaves': 1.0, 'leaf': -1.0, 'calf': 1.0}
    >>> parse("(sun + ice cream) / 2")
    {'sun': 0.5, 'ice cream': 0.5}
    """
    if len(expression) > MAX_LENGTH:
        raise InputError(f"An expression can have at most {MAX_LENGTH} characters.")
    tokens = _tokens(expression.translate(_SIGNS).rstrip("=? \t\n"), compounds)
    if not tokens:
        raise InputError("Write some words to add or subtract, such as “sub + marine”.")
    terms = _Parser(tokens).whole()
    if not all(abs(weight) <= MAX_WEIGHT for weight in terms.values()):
        raise InputError(f"A word can be taken at most {MAX_WEIGHT} times.")
    return terms


def _tokens(expression: str, compounds: Container[str]) -> list[str]:
    spaced = re.search(r"\s[-+*:]+\s", expression)
    tokens: list[str] = []
    for token in _TOKEN.findall(expression):
        joined = (spaced and not token.endswith("-")) or token.lower() in compounds
        tokens += [token] if joined else filter(None, re.split("(-)", token))
    return tokens


class _Parser:
    def __init__(self, tokens: list[str]) -> None:
        self.rest = tokens[::-1]

    def take(self, *signs: str) -> str | None:
        return self.rest.pop() if self.rest and self.rest[-1] in signs else None

    def whole(self) -> Terms:
        terms = _words(self.sum())
        if self.take(":"):
            becomes = self.sum()
            if not self.take("::"):
                raise InputError(_ANALOGY)
            terms = _add(_add(becomes, terms, -1), self.sum(), 1)
            if self.take(":") and self.rest:
                raise InputError(_ANALOGY)
        if self.rest:
            raise InputError(f"Did not expect “{self.rest[-1]}” there.")
        return terms

    def sum(self) -> Terms | float:
        value = self.product()
        while sign := self.take("+", "-"):
            value = _add(value, self.product(), 1 if sign == "+" else -1)
        return value

    def product(self) -> Terms | float:
        value = self.factor()
        while True:
            if self.take("/"):
                divisor = self.factor()
                if isinstance(divisor, dict) or not divisor:
                    raise InputError("Divide by a number other than zero, as in “moon / 2”.")
                value = _multiply(value, 1 / divisor)
            elif self.take("*") or (isinstance(value, float) and self.at_operand()):
                value = _multiply(value, self.factor())
            else:
                return value

    def at_operand(self) -> bool:
        return bool(self.rest) and self.rest[-1] not in _OPERATORS

    def factor(self) -> Terms | float:
        if self.take("-"):
            return _multiply(self.factor(), -1.0)
        if self.take("("):
            value = self.sum()
            if not self.take(")"):
                raise InputError("A bracket is opened and never closed.")
            return value
        if not self.at_operand():
            where = f"before “{self.rest[-1]}”" if self.rest else "at the end"
            raise InputError(f"A word is missing {where}.")
        words = [self.rest.pop()]
        if _NUMBER.fullmatch(words[0]):
            return float(words[0])
        while self.at_operand():
            words.append(self.rest.pop())
        return {" ".join(words): 1.0}


def _words(value: Terms | float) -> Terms:
    if not isinstance(value, dict):
        raise InputError("A number can only multiply a word, as in “0.5 * kiki + moon”.")
    return value


def _add(left: Terms | float, right: Terms | float, sign: int) -> Terms:
    total = dict(_words(left))
    for operand, weight in _words(right).items():
        total[operand] = total.get(operand, 0) + sign * weight
    return total


def _multiply(left: Terms | float, right: Terms | float) -> Terms | float:
    if isinstance(right, dict):
        if isinstance(left, dict):
            raise InputError("Two words cannot be multiplied. Add them, as in “sub + marine”.")
        return _multiply(right, left)
    if isinstance(left, dict):
        return {operand: weight * right for operand, weight in left.items()}
    return left * right
