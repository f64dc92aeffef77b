from io import BytesIO

import pytest

from corpus.formats.files import ENCODINGS, VerseFile
from phonetics.errors import InputError
from tests.corpus.formats.reading import FERRY, FIRST, SECOND, read, read_with_reports, verse

STRAY = f"{FERRY}And it".encode() + b"\x92s late tonight\n"


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_each_encoding_is_recognised_and_named(encoding):
    file = VerseFile(BytesIO(FERRY.encode(encoding)), "poems")
    assert (file.encoding, file.encoding_label) == (encoding, ENCODINGS[encoding])
    poems = read(FERRY.encode(encoding))
    assert verse(poems) == [("The Ferry", [FIRST, SECOND])]
    assert "garbled" not in str(poems[0].doubts)


@pytest.mark.parametrize("content", [b"A plain line", "\ufeffA plain line".encode()])
def test_ascii_and_a_byte_order_mark_are_utf_8(content):
    assert VerseFile(BytesIO(content), "poems").encoding == "utf-8"


def test_a_spreadsheet_from_a_mac_keeps_its_accents():
    lines = ["’Tis dusk—the café’s lamps are lit,", "And no one comes to look at it."]
    text = 'Title,Poet,Poem\r\nThe Café,Poet One,"{}\n{}"\r\n'.format(*lines)
    [poem] = read(text.encode("mac_roman"), "poems.csv")
    assert (poem.title, poem.lines) == ("The Café", lines)


def test_a_stray_byte_that_misleads_the_guess_is_named():
    [poem] = read(STRAY)
    assert "looks garbled: the file was read as" in poem.doubts[-1].message
    assert "try choosing UTF-8" in poem.doubts[-1].message


def test_a_byte_that_does_not_fit_costs_only_itself():
    poems, left_out = read_with_reports(STRAY, encoding="UTF8")
    assert poems[0].lines == [*FIRST, *SECOND, "And it\ufffds late tonight"]
    assert left_out == [(8, "Something here is not UTF-8, and was read as “\ufffd”.")]


def test_text_that_was_garbled_before_it_was_saved_is_doubted():
    [poem] = read(FERRY.replace("é", "Ã©"))
    assert "once opened in the wrong encoding" in poem.doubts[-1].message


def test_a_chosen_encoding_serves_to_recognise_the_format():
    file = VerseFile(BytesIO("title,text\nA,Low tide".encode("utf-32")), "a", encoding="utf_32")
    assert (file.format, file.encoding, file.encoding_label) == ("csv", "utf-32", "UTF-32")


def test_a_chosen_encoding_overrides_what_xml_declares():
    xml = f'<?xml version="1.0" encoding="UTF-8"?>\n<TEI><lg><l>{FIRST[0]}</l></lg></TEI>'
    assert read(xml.encode("mac_roman"), encoding="mac_roman")[0].lines == [FIRST[0]]


@pytest.mark.parametrize("name", ["klingon", "rot13", "zlib", "undefined", "a\0"])
def test_an_unknown_encoding_is_refused(name):
    with pytest.raises(InputError, match="not a known encoding"):
        read(FERRY, encoding=name)
