"""Kinds of file that hold no verse that we can read, named by how they start."""

import re

from phonetics.errors import InputError

ZIP = b"PK\x03\x04"
ADVICE = "Save the poems as plain text, Word (.docx), CSV or TEI."

_OFFICE = rb"\xd0\xcf\x11\xe0"  # a container, whose parts are named in UTF-16
_BINARY = {
    rb"%PDF-": "a PDF",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\x00|MM\x00\*": "a picture",
    rb"\{\\rtf": "an RTF file",
    _OFFICE + b".*" + "EncryptedPackage".encode("utf-16-le"): "encrypted with a password",
    _OFFICE + b".*" + "WordDocument".encode("utf-16-le"): "in Word’s old format (.doc)",
    _OFFICE: "an old Word or Excel file (.doc or .xls), or one encrypted with a password",
}
_TEXT = {
    r"(?:<\?xml[^>]*>\s*)?<svg": "a picture",
    r"(?i:\s*<(?:!doctype html|html))": "a web page",
    r"\d+ \d+\n\S+(?: -?\d+\.\d+){2}": "a list of word vectors, not verse",
    r"[^\x00]{0,8000}+\x00": "binary data",
}


def refusal(kind: str) -> InputError:
    return InputError(f"It is {kind}. {ADVICE}")


def check_bytes(start: bytes) -> None:
    for signature, kind in _BINARY.items():
        if re.match(signature, start, re.S):
            raise refusal(kind)


def check_text(start: str) -> None:
    for signature, kind in _TEXT.items():
        if re.match(signature, start, re.S):
            raise refusal(kind)
