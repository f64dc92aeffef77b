"""Opens a .docx file, once it is known to be one, and of a size that we take."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from io import BytesIO
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

import docx
from docx.document import Document
from lxml import etree

from corpus.formats import signatures
from corpus.formats.limits import MEGABYTE, too_large
from phonetics.errors import InputError

LARGEST_ARCHIVE = 100 * MEGABYTE  # unpacked, with its pictures
LARGEST_MARKUP = 20 * MEGABYTE  # of that, the XML, which takes many times its size in memory
MOST_PARTS = 5_000

_OTHER_ARCHIVES = {  # by how the name of some part starts
    "xl/": "an Excel workbook (.xlsx)",
    "ppt/": "a PowerPoint presentation (.pptx)",
    "META-INF/container.xml": "an EPUB book",
    "META-INF/manifest.xml": "an OpenDocument file (.odt or .ods)",
    "Index/Document.iwa": "an Apple Pages document (.pages)",
    "Index.zip": "an Apple Pages document (.pages)",
    "buildVersionHistory.plist": "an Apple Pages document (.pages)",
}
_ENCRYPTED = 0x1  # a flag in the header of a part
_BEFORE_MARKUP = b"\xef\xbb\xbf\xff\xfe\x00 \t\r\n"  # byte order marks and space
# Neither zipfile nor python-docx has one class for what a damaged file makes it raise.
_DAMAGE = (
    *(BadZipFile, zlib.error, EOFError, OSError, OverflowError, RuntimeError, etree.LxmlError),
    *(LookupError, ValueError, AttributeError, TypeError),
)


def check(file: IO[bytes], limit: int) -> None:
    """Refuse any other archive, and one that is too large."""
    limit = min(limit, LARGEST_ARCHIVE)
    file.seek(0)
    content = file.read(limit + 1)  # a gzipped file is slow to seek about in
    if len(content) > limit:
        raise too_large(limit, "As an archive, it is")
    with _refusing_damage(), ZipFile(BytesIO(content)) as archive:
        _check_kind(archive.infolist())
        _check_size(archive, limit)


def opened(checked: IO[bytes]) -> Document:
    with _refusing_damage():
        return docx.Document(BytesIO(checked.read()))


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except _DAMAGE as error:
        raise InputError(
            "It is damaged or cut short, or is no ordinary Word document. "
            "Open it, and save it again as a Word document (.docx)."
        ) from error


def _check_kind(parts: list[ZipInfo]) -> None:
    if any(part.flag_bits & _ENCRYPTED for part in parts):
        raise signatures.refusal("encrypted with a password")
    if not any(part.filename.startswith("word/") for part in parts):
        for start, kind in _OTHER_ARCHIVES.items():
            if any(part.filename.startswith(start) for part in parts):
                raise signatures.refusal(kind)
        raise InputError("It is a ZIP archive. Unpack it, and import the files that it holds.")
    if len(parts) > MOST_PARTS:
        raise InputError(f"It has more than the limit of {MOST_PARTS:,} parts.")


def _check_size(archive: ZipFile, limit: int) -> None:
    """Count the bytes as they unpack, since a header may understate them."""
    size = markup = 0
    for part in archive.infolist():
        if part.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise BadZipFile("Word uses no other packing, and no other unpacks a piece at a time")
        unbounded = copy(part)
        unbounded.file_size = 2 * limit + MEGABYTE
        with archive.open(unbounded) as content:
            piece = content.read(MEGABYTE)
            is_markup = piece.lstrip(_BEFORE_MARKUP)[:1] in (b"<", b"")
            while piece:
                size += len(piece)
                markup += len(piece) if is_markup else 0
                if size > limit:
                    raise too_large(limit, "Unpacked, it is")
                if markup > LARGEST_MARKUP:
                    raise too_large(LARGEST_MARKUP, "Unpacked, its text and formatting are")
                piece = content.read(MEGABYTE)
