"""The objects of a JSON file, one at a time: in an array, or one after another."""

import json
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import Any, TypeVar

import ijson

from corpus.formats.limits import LONGEST_RECORD
from corpus.formats.poems import Problem
from phonetics.errors import InputError

T = TypeVar("T")
Record = dict[str, Any]

_ENOUGH_TO_JUDGE = 1_000  # bad records. If they outnumber the good, the rest goes unread.
_OPENING = 100  # pieces, in which a file's layout must show


class BadRecord(Exception):
    """Says what is wrong, to follow the words “Record 3”."""


def read(pieces: Iterable[str], convert: Callable[[Record, int], T]) -> Iterator[T | Problem]:
    """What `convert` makes of each object and its line's number, or why that was left out.

    The pieces are the file's lines, of which a long one may come in parts.
    """
    good, bad, first = 0, 0, ""
    for line, value in _values(iter(pieces)):
        try:
            if isinstance(value, BadRecord):
                raise value
            if not isinstance(value, dict):
                raise BadRecord("is not a JSON object")
            found = convert(value, line)
        except BadRecord as fault:
            bad += 1
            first = first or f"Record {good + bad}, on line {line}, {fault}."
            yield Problem(line, f"Record {good + bad} {fault}, and was left out.")
            if bad > max(good, _ENOUGH_TO_JUDGE):
                break
        else:
            good += 1
            yield found
    if bad > max(good, 1):
        raise InputError(f"Most of it cannot be read: {bad:,} of {good + bad:,} records. {first}")


def text(record: Record, name: str) -> str:
    value = record.get(name)
    if isinstance(value, list | dict):
        raise BadRecord(f'has something other than text under "{name}"')
    return "" if value is None else str(value)  # a title such as 1914 may have become a number


def listed(record: Record, name: str, kind: type[T]) -> list[T]:
    values = record.get(name) or []
    if not isinstance(values, list) or not all(isinstance(value, kind) for value in values):
        kinds: dict[type, str] = {str: "strings", dict: "objects"}
        raise BadRecord(f'has something other than a list of {kinds[kind]} under "{name}"')
    return values


def _values(pieces: Iterator[str]) -> Iterator[tuple[int, object]]:
    opening: list[str] = []
    filled: list[str] = []
    for piece in pieces:
        opening.append(piece)
        if piece.strip():
            filled.append(piece)
        if len(filled) == 2 or len(opening) == _OPENING:
            break
    first, second, *_ = [*filled, "", ""]
    pieces = chain(opening, pieces)
    if first.lstrip().startswith("["):
        return _streamed(pieces, "item")
    is_left_open = first.lstrip().startswith("{") and not first.rstrip().endswith("}")
    if is_left_open and first.endswith("\n") and second and not second.startswith("{"):
        return _streamed(pieces, "")
    return _one_a_line(pieces)


def _streamed(pieces: Iterable[str], path: str) -> Iterator[tuple[int, object]]:
    """Values that may span lines. Nothing after damage can be told apart, so that is refused."""
    values = ijson.sendable_list()
    parser = ijson.items_coro(values, path, multiple_values=True)
    line, start = 1, 0
    try:
        for piece in pieces:
            if not start and "{" in piece:
                start = line
            parser.send(piece.encode())
            for value in values:
                yield start or line, value
                start = 0
            values.clear()
            line += piece.endswith("\n")
    except (ijson.JSONError, ValueError, ArithmeticError) as error:
        cause = str(error).partition("\n")[0].rpartition("error: ")[2].rstrip(".")
        raise InputError(f"The JSON is damaged on line {line}: {cause}.") from error
    try:
        parser.close()
    except ijson.JSONError as error:
        raise _cut_short(line) from error


def _one_a_line(pieces: Iterable[str]) -> Iterator[tuple[int, object]]:
    for number, line in enumerate(_whole_lines(pieces), 1):
        value: object
        if len(line) > LONGEST_RECORD:
            value = BadRecord(f"is over the limit of {LONGEST_RECORD:,} characters")
        elif not line.strip():
            continue
        else:
            try:
                value = json.loads(line)
            except (ValueError, RecursionError) as error:
                if line.startswith("{") and not line.endswith(("\n", "}")):
                    raise _cut_short(number) from error
                value = BadRecord("is damaged JSON")
        yield number, value


def _whole_lines(pieces: Iterable[str]) -> Iterator[str]:
    """Of a line that is over the limit, just enough to show that."""
    parts: list[str] = []
    size = 0
    for piece in pieces:
        if size <= LONGEST_RECORD:
            parts.append(piece)
            size += len(piece)
        if piece.endswith("\n"):
            yield "".join(parts)
            parts, size = [], 0
    if parts:
        yield "".join(parts)


def _cut_short(line: int) -> InputError:
    return InputError(f"Line {line} is damaged: the file is cut short there.")
