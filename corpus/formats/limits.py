"""How large a file and a poem may be."""

import gzip
import io
import zlib
from typing import IO, cast

from corpus.formats.poems import LONGEST_LINE, Poem, Problem, check_name
from phonetics.errors import InputError

MEGABYTE = 1_000_000
LONGEST_STANZA = 2_000  # lines
LONGEST_POEM = 100_000
LONGEST_TEXT_LINE = 100_000  # characters between line ends, as in a paragraph of prose
LONGEST_RECORD = 20 * MEGABYTE  # the same, where a line may hold a whole poem
_QUOTED = 40  # characters


def too_large(limit: int, state: str = "It is") -> InputError:
    return InputError(f"{state} larger than the limit of {limit // MEGABYTE:,} MB.")


def unpacked(file: IO[bytes], limit: int) -> IO[bytes]:
    """A file's content, gzipped or not, known to be within the limit."""
    if file.seek(0, io.SEEK_END) > limit:
        raise too_large(limit)
    file.seek(0)
    is_packed = file.read(2) == b"\x1f\x8b"
    file.seek(0)
    if not is_packed:
        return file
    content = gzip.GzipFile(fileobj=file, mode="rb")
    try:
        # Unpacking is far quicker than reading, so damage and excess are found at once.
        if content.seek(limit + 1) > limit:
            raise too_large(limit, "Unpacked, it is")
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError("Its gzip packing is damaged or cut short.") from error
    content.seek(0)
    return cast(IO[bytes], content)


def within_limits(poem: Poem) -> Poem | Problem:
    """The poem, or why it is left out."""
    try:
        _check_lengths(poem)
    except InputError as error:
        which = f"The poem “{poem.title[:_QUOTED]}”" if poem.title else "An untitled poem"
        line = poem.stanzas[0].source_line if poem.stanzas else 0
        return Problem(line, f"{which} was left out. {error}")
    return poem


def _check_lengths(poem: Poem) -> None:
    lines = poem.lines
    for kind, text in ("title", poem.title), ("line", max(lines, key=len, default="")):
        if len(text) > LONGEST_LINE:
            raise InputError(
                f"The {kind} that starts “{text[:_QUOTED]}” has {len(text):,} characters, "
                f"and the limit is {LONGEST_LINE:,}."
            )
    check_name("The poet’s name", poem.poet)
    if len(lines) > LONGEST_POEM:
        raise InputError(f"It is over the limit of {LONGEST_POEM:,} lines.")
    for stanza in poem.stanzas:
        if max(len(stanza.lines), len(stanza.scheme), len(stanza.poem_scheme)) > LONGEST_STANZA:
            raise InputError(
                f"The stanza on line {stanza.source_line} is over the limit of "
                f"{LONGEST_STANZA:,} lines."
            )
