"""From any file to poems: choose a reader by what it holds, and gather what is left out."""

import hashlib
import io
import re
from collections.abc import Callable, Iterable, Iterator
from typing import IO

from corpus.formats import (
    chicago,
    chicago_files,
    decoding,
    gutenberg,
    jsonl,
    limits,
    markdown,
    ndjson,
    plain,
    poetrydb,
    signatures,
    spreadsheet,
    tei,
    word,
    word_archive,
)
from corpus.formats.decoding import ENCODINGS as ENCODINGS
from corpus.formats.limits import MEGABYTE as MEGABYTE
from corpus.formats.poems import Poem, Problem
from corpus.formats.recognising import recognise
from phonetics.errors import InputError
from phonetics.pronouncer import Pronouncer

LARGEST_FILE = 1_000 * MEGABYTE  # packed or unpacked
MOST_LEFT_OUT = 1_000  # reports. Any more are only counted.

PINNED = "pinned"
FORMATS = {
    "plain": "plain text",
    "markdown": "Markdown",
    "docx": "a Word document",
    "gutenberg": "a Project Gutenberg book",
    "chicago": "Chicago’s format",
    "tei": "TEI",
    "csv": "CSV",
    "ndjson": "the Gutenberg Poetry Corpus’s format",
    "jsonl": "Soundalike’s JSON Lines",
    "poetrydb": "PoetryDB’s JSON",
}
DESCRIPTIONS = FORMATS | {PINNED: "a file of the Chicago corpus"}

_TEXT_READERS: dict[str, Callable[[Iterable[str]], Iterator[Poem | Problem]]] = {
    "chicago": chicago.read,
    "tei": tei.read,
    "ndjson": ndjson.read,
    "jsonl": jsonl.read,
}
_IN_PIECES = ("ndjson", "jsonl", "poetrydb", "tei")  # a whole file may be on one line
_PINNED_NAMES = {digest: name for name, digest in chicago_files.SHA256.items()}
_SAMPLE = 4 * MEGABYTE  # the encoding is judged by so many bytes
_TOP = 100_000  # and the format by so many


class VerseFile:
    """A seekable file, gzipped or not, known to be of a kind and size that we take."""

    def __init__(
        self,
        file: IO[bytes],
        name: str,
        format: str = "",
        encoding: str = "",
        limit: int = LARGEST_FILE,
    ):
        self.left_out: list[Problem] = []  # between its poems, as far as they have been read
        self._unlisted = 0
        self.encoding = decoding.named(encoding or "utf-8")
        self._bytes = limits.unpacked(file, limit)
        sample = self._bytes.read(_SAMPLE)
        self._pinned_name = _PINNED_NAMES.get(hashlib.sha256(sample).hexdigest(), "")
        if self._pinned_name:
            self.format, self.encoding = PINNED, chicago_files.encoding_of(self._pinned_name)
            return
        signatures.check_bytes(sample)
        if sample.startswith(signatures.ZIP):
            word_archive.check(self._bytes, limit)
            self.format, self.encoding = "docx", "utf-8"
            return
        if format == "docx":
            raise InputError("It is not a Word document (.docx).")
        if not encoding:
            self.encoding = decoding.guess(sample)
            if not self.encoding.startswith("utf"):
                self.encoding = decoding.named(tei.declared_encoding(sample) or self.encoding)
        top = sample[:_TOP].decode(self.encoding, "replace")
        top = re.sub(r"\r\n?", "\n", top).lstrip("\ufeff")
        signatures.check_text(top)
        self.format = format or recognise(top, name.lower())

    @property
    def encoding_label(self) -> str:
        return decoding.label(self.encoding)

    @property
    def left_out_count(self) -> int:
        return min(len(self.left_out), MOST_LEFT_OUT) + self._unlisted

    def poems(self, pronouncer: Pronouncer) -> Iterator[Poem]:
        """The pronouncer tells which lines rhyme, which is a sign that they are verse."""
        self.left_out, self._unlisted = [], 0
        is_empty = True
        for found in self._read(pronouncer):
            if isinstance(found, Poem):
                found = limits.within_limits(found)
            if isinstance(found, Problem):
                self._leave_out(found)
                continue
            is_empty = False
            yield decoding.doubting_garbled(found, self.encoding)
        if is_empty:
            refusal = f"No verse was found in it, read as {DESCRIPTIONS[self.format]}."
            if self.left_out:
                first = self.left_out[0]
                place = f"Line {first.line}: " if first.line else ""
                refusal += f" {place}{first.message}"
            raise InputError(refusal)

    def _read(self, pronouncer: Pronouncer) -> Iterator[Poem | Problem]:
        self._bytes.seek(0)
        if self.format == PINNED:
            return chicago_files.read_pinned(self._pinned_name, self._bytes.read())
        if self.format == "docx":
            return word.read(word_archive.opened(self._bytes), pronouncer)
        if self.format == "markdown":
            return markdown.read(self._lines(), pronouncer)
        if self.format == "plain":
            return plain.read(self._lines(), pronouncer)
        if self.format == "gutenberg":
            return gutenberg.read(self._lines(), pronouncer)
        if self.format == "csv":
            return spreadsheet.read(self._lines(newline=""), pronouncer)
        if self.format == "poetrydb":
            return poetrydb.read(self._lines(), pronouncer)
        return _TEXT_READERS[self.format](self._lines())

    def _lines(self, newline: str | None = None) -> Iterator[str]:
        text = io.TextIOWrapper(self._bytes, self.encoding, "replace", newline)
        has_records = self.format == "csv"
        longest = limits.LONGEST_RECORD if has_records else limits.LONGEST_TEXT_LINE
        unreadable = f"Something here is not {self.encoding_label}, and was read as “\ufffd”."
        number, in_pieces, is_new = 0, self.format in _IN_PIECES, True
        try:
            while line := text.readline(longest + 1):
                number += is_new
                is_new = not in_pieces or line.endswith("\n")
                if not in_pieces and len(line.rstrip("\r\n")) > longest:
                    excess = f"over the limit of {longest:,} characters"
                    if has_records:  # a part of one would put the rest out of step
                        raise InputError(f"Line {number} is {excess}.")
                    self._leave_out(Problem(number, f"This line is {excess}, and was cut short."))
                    while (rest := text.readline(longest)) and not rest.endswith("\n"):
                        pass
                    line += "\n"
                if decoding.UNREADABLE in line:
                    self._leave_out(Problem(number, unreadable))
                yield line.removeprefix("\ufeff")
        except UnicodeError as error:  # as for UTF-16 with no byte order mark
            raise InputError(f"It cannot be read as {self.encoding_label}: {error}.") from error
        finally:
            if not text.closed:
                text.detach()  # the file is our caller's to close

    def _leave_out(self, problem: Problem) -> None:
        if len(self.left_out) < MOST_LEFT_OUT:
            self.left_out.append(problem)
            return
        self._unlisted += 1
        summary = f"Up to here, {self._unlisted:,} more were left out."
        self.left_out[MOST_LEFT_OUT:] = [Problem(problem.line, summary)]
