"""From any file to poems: choose a reader by what it holds, and refuse what is past the limits."""

import codecs
import gzip
import hashlib
import io
import re
import zlib
from collections.abc import Callable, Iterable, Iterator
from typing import IO, cast

import ftfy

from corpus.formats import chicago, chicago_files, gutenberg, jsonl, ndjson, plain, spreadsheet, tei
from corpus.formats.poems import LONGEST_LINE, Poem, Problem, check_name
from phonetics.errors import InputError
from phonetics.pronouncer import Pronouncer

MEGABYTE = 1_000_000
LARGEST_FILE = 1_000 * MEGABYTE  # packed or unpacked
LONGEST_STANZA = 2_000  # lines
LONGEST_POEM = 100_000
LONGEST_RECORD = 20 * MEGABYTE  # characters between line ends: JSON Lines has a poem on each

PINNED = "pinned"
FORMATS = {
    "plain": "plain text",
    "gutenberg": "a Project Gutenberg book",
    "chicago": "Chicago’s format",
    "tei": "TEI",
    "csv": "CSV",
    "ndjson": "the Gutenberg Poetry Corpus’s format",
    "jsonl": "Soundalike’s JSON Lines",
}
ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "cp1252": "Windows-1252",
    "mac_roman": "Mac Roman",
}
DESCRIPTIONS = FORMATS | {PINNED: "a file of the Chicago corpus"}

_TEXT_READERS: dict[str, Callable[[Iterable[str]], Iterator[Poem]]] = {
    "gutenberg": gutenberg.read,
    "chicago": chicago.read,
    "ndjson": ndjson.read,
    "jsonl": jsonl.read,
}
_NOT_VERSE = {
    rb"%PDF-": "a PDF",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\x00|MM\x00\*": "a picture",
    rb"(?:<\?xml[^>]*>\s*)?<svg": "a picture",
    rb"PK\x03\x04": "a ZIP archive, or a Word, Excel or EPUB file",
    rb"\xd0\xcf\x11\xe0|\{\\rtf": "a Word, Excel or RTF file",
    rb"(?i:(?:\xef\xbb\xbf)?\s*<(?:!doctype html|html))": "a web page",
    rb"(?!\xff\xfe|\xfe\xff)[^\x00]{0,8000}+\x00": "binary data",
}
_PINNED_NAMES = {digest: name for name, digest in chicago_files.SHA256.items()}
_SAMPLE = 4 * MEGABYTE  # the encoding is judged by so many bytes


class VerseFile:
    """A seekable file, gzipped or not, known to be text of a size that we take."""

    def __init__(
        self,
        file: IO[bytes],
        name: str,
        format: str = "",
        encoding: str = "",
        limit: int = LARGEST_FILE,
    ):
        self.left_out: list[Problem] = []  # between its poems, as far as they have been read
        self._bytes = _unpacked(file, limit)
        sample = self._bytes.read(_SAMPLE)
        for signature, kind in _NOT_VERSE.items():
            if re.match(signature, sample, re.S):
                raise InputError(f"It is {kind}. Save the poems as plain text, CSV or TEI.")
        if not sample.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            sample += self._bytes.readline(LONGEST_RECORD)  # so as not to end inside a character
        self._pinned_name = _PINNED_NAMES.get(hashlib.sha256(sample).hexdigest(), "")
        try:
            text, guessed = ftfy.guess_bytes(sample)
        except UnicodeError as error:
            raise InputError("Its UTF-16 text is damaged or cut short.") from error
        self.encoding = encoding or guessed
        top = re.sub(r"\r\n?", "\n", text[:100_000]).lstrip("\ufeff")
        self.format = PINNED if self._pinned_name else format or _recognise(top, name.lower())

    def poems(self, pronouncer: Pronouncer) -> Iterator[Poem]:
        """The pronouncer tells which lines rhyme, which is a sign that they are verse."""
        self._bytes.seek(0)
        self.left_out = []
        poems: Iterator[Poem | Problem]
        if self.format == PINNED:
            poems = chicago_files.read_pinned(self._pinned_name, self._bytes.read())
        elif self.format == "tei":
            poems = tei.read(self._bytes)
        elif self.format == "plain":
            poems = plain.read(self._lines(), pronouncer)
        elif self.format == "csv":
            poems = spreadsheet.read(self._lines(newline=""), pronouncer)
        else:
            poems = _TEXT_READERS[self.format](self._lines())
        is_empty = True
        for poem in poems:
            if isinstance(poem, Problem):
                self.left_out.append(poem)
                continue
            _check_lengths(poem)
            is_empty = False
            yield poem
        if is_empty:
            raise InputError(f"No verse was found in it, read as {DESCRIPTIONS[self.format]}.")

    def _lines(self, newline: str | None = None) -> Iterator[str]:
        text = io.TextIOWrapper(self._bytes, self.encoding, newline=newline)
        longest = LONGEST_RECORD if self.format in ("jsonl", "csv") else 50 * LONGEST_LINE
        number = 0
        try:
            while line := text.readline(longest + 1):
                number += 1
                if len(line) > longest:
                    raise InputError(f"Line {number} is over the limit of {longest:,} characters.")
                yield line.removeprefix("\ufeff")
        except UnicodeError as error:
            reason = f"Some bytes after line {number} are in another encoding. Save it as UTF-8."
            raise InputError(reason) from error
        finally:
            if not text.closed:
                text.detach()  # the file is our caller's to close


def too_large(limit: int, state: str = "It is") -> InputError:
    return InputError(f"{state} larger than the limit of {limit // MEGABYTE:,} MB.")


def _unpacked(file: IO[bytes], limit: int) -> IO[bytes]:
    if file.seek(0, io.SEEK_END) > limit:
        raise too_large(limit)
    file.seek(0)
    is_packed = file.read(2) == b"\x1f\x8b"
    file.seek(0)
    if not is_packed:
        return file
    unpacked = gzip.GzipFile(fileobj=file, mode="rb")
    try:
        # Unpacking is far quicker than reading, so damage and excess are found at once.
        if unpacked.seek(limit + 1) > limit:
            raise too_large(limit, "Unpacked, it is")
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError("Its gzip packing is damaged or cut short.") from error
    unpacked.seek(0)
    return cast(IO[bytes], unpacked)


def _recognise(top: str, name: str) -> str:
    start, name = top.lstrip(), name.removesuffix(".gz")
    if re.match(r"<(?:\?xml|!|[\w:]+(?: +[\w:]+=|>\s*<))", start) or name.endswith(".xml"):
        return "tei"
    if re.match(r'\[?\s*\{\s*"', start) or name.endswith((".jsonl", ".ndjson", ".json")):
        return "ndjson" if re.search(r'"s" *:', start.partition("\n")[0]) else "jsonl"
    if chicago.is_in(top):
        return "chicago"
    if gutenberg.START.search(top):
        return "gutenberg"
    if name.endswith((".csv", ".tsv")):
        return "csv"
    return "csv" if spreadsheet.has_headings(start.partition("\n")[0]) else "plain"


def _check_lengths(poem: Poem) -> None:
    lines = poem.lines
    longest = max([poem.poet, poem.title, *lines], key=len)
    if len(longest) > LONGEST_LINE:
        raise InputError(
            f"The line that starts “{longest[:40]}” has {len(longest):,} characters, "
            f"and the limit is {LONGEST_LINE:,}."
        )
    check_name("The poet’s name", poem.poet)
    if len(lines) > LONGEST_POEM:
        raise InputError(f"The poem “{poem.title}” is over the limit of {LONGEST_POEM:,} lines.")
    for stanza in poem.stanzas:
        if max(len(stanza.lines), len(stanza.scheme), len(stanza.poem_scheme)) > LONGEST_STANZA:
            raise InputError(
                f"The stanza on line {stanza.source_line} is over the limit of "
                f"{LONGEST_STANZA:,} lines."
            )
