"""Bytes to text: one library's guess at the encoding, and signs that the result is garbled."""

import codecs
from dataclasses import replace

import chardet
from ftfy.badness import is_bad

from corpus.formats.poems import Poem, Problem
from phonetics.errors import InputError

ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "utf-16-le": "UTF-16LE",
    "utf-16-be": "UTF-16BE",
    "cp1252": "Windows-1252",
    "mac_roman": "Mac Roman",
}
UNREADABLE = "\ufffd"  # what a byte that does not fit the encoding is read as

# Python's names for encodings that the table has under another.
_ALIASES = {"ascii": "utf-8", "utf-8-sig": "utf-8", "mac-roman": "mac_roman"}


def guess(sample: bytes) -> str:
    """One of `ENCODINGS`. Given a free choice, chardet takes English for other languages."""
    found = chardet.detect(
        sample,
        max_bytes=len(sample) + 1,
        include_encodings=[*ENCODINGS, *_ALIASES],
        compat_names=False,
    )
    return named(found["encoding"] or "utf-8")  # it names none for text with control characters


def named(name: str) -> str:
    """Our name for any text encoding that Python knows.

    >>> named("Windows-1252"), named("Mac Roman"), named("latin1")
    ('cp1252', 'mac_roman', 'iso8859-1')
    """
    try:
        b"text".decode(name, "replace")  # not every codec is for text
    except (LookupError, ValueError) as error:
        known = ", ".join(ENCODINGS)
        raise InputError(f"“{name}” is not a known encoding. Try one of {known}.") from error
    found = codecs.lookup(name).name
    return _ALIASES.get(found, found)


def label(encoding: str) -> str:
    return ENCODINGS.get(encoding, encoding.upper())


def doubting_garbled(poem: Poem, encoding: str) -> Poem:
    """The poem, with a doubt if it has letters like those of `cafÃ©`."""
    first = poem.stanzas[0].source_line if poem.stanzas else 0
    parts = [(stanza.source_line, stanza.lines) for stanza in poem.stanzas]
    for number, texts in [*parts, (first, (poem.title, poem.poet, *poem.loose_lines))]:
        for text in texts:
            if not text.isascii() and is_bad(text):
                doubt = Problem(number, _garbled(text, encoding))
                return replace(poem, doubts=(*poem.doubts, doubt))
    return poem


def _garbled(text: str, encoding: str) -> str:
    if encoding.startswith("utf"):
        return f"“{text}” looks garbled, as if it was once opened in the wrong encoding."
    return (
        f"“{text}” looks garbled: the file was read as {label(encoding)}, but may be UTF-8 with "
        "some bytes in another encoding, so try choosing UTF-8."
    )
