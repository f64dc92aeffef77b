import gzip
import json
import tracemalloc
from io import BytesIO

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus.formats import chicago, jsonl, tei
from corpus.formats.files import FORMATS, VerseFile
from corpus.formats.poems import Poem, Stanza
from corpus.research.datasets import packaged_pronouncer
from phonetics.errors import InputError
from tests.corpus.formats.reading import FERRY, FIRST, SECOND, read, read_with_reports, verse


@pytest.mark.parametrize(
    ("content", "name", "cause"),
    [
        (b"%PDF-1.7\n", "a.txt", "a PDF"),
        (b"\x89PNG\r\n\x1a\n", "a.txt", "a picture"),
        (b"\xff\xd8\xff\xe0", "a.jpg", "a picture"),
        (b"PK\x03\x04", "a.docx", "Word"),
        (b"<!DOCTYPE html><p>verse", "a.html", "a web page"),
        (b"\x7fELF\x02\x00\x00", "a", "binary"),
        (b"2 3\nferry 0.125000 -0.500000 0.250000\n", "a.txt", "word vectors, not verse"),
        (b"", "a.txt", "No verse"),
        (b" \n\n", "a.csv", "No verse"),
        (gzip.compress(b"a line\n" * 99)[:-9], "a.gz", "cut short"),
        (gzip.compress(b"\n" * 2_000_001), "a.gz", "Unpacked, it is larger than the limit of 2 MB"),
        (b"\n" * 2_000_001, "a.txt", "larger than the limit of 2 MB"),
        (b"TITLE\nRHYME\n" + b"la " * 700, "a.txt", "2,099 characters, and the limit is 2,000"),
        (b"TITLE\nRHYME a a *\n" + b"la\n" * 2002, "a.txt", "stanza on line 2 is over the limit"),
        (b"<TEI>\n<lg><l>cut", "a.xml", "XML is damaged.*line 2"),
        (b'{"s": "a line"}\n{"s": "cu', "a.ndjson", "Line 2 is damaged"),
        (b'{"stanzas": [{"lines": "one"}]}', "a.jsonl", 'Line 1: .* under "lines"'),
        (b"a,b\n1,2\n", "a.csv", "No column seems to hold verse"),
        (b'title,text\nA,"never closed\n', "a.csv", "line 2 is damaged"),
        (b"title,text\nA,low,tide\nB\n", "a.csv", "more cells than the others"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_its_cause(content, name, cause):
    with pytest.raises(InputError, match=cause):
        read(content, name, limit=2_000_000)


@pytest.mark.parametrize(
    ("poem", "cause"),
    [
        (Poem("", "Long", (Stanza(("la " * 700, "la")),)), "The line that starts “la la"),
        (Poem("", "la " * 700, (Stanza(FIRST),)), "The title that starts “la la"),
        (Poem("é" * 1001, "Long", (Stanza(FIRST),)), "The poet’s name"),
        (Poem("", "Long", (Stanza(("la",) * 2001),)), "limit of 2,000 lines"),
        (Poem("", "Long", (Stanza(("la",) * 2000),) * 51), "limit of 100,000 lines"),
    ],
    ids=["line", "title", "poet", "stanza", "poem"],
)
def test_a_poem_over_the_limits_is_reported_and_the_rest_are_read(poem, cause):
    first, last = Poem("", "First", (Stanza(FIRST),)), Poem("", "Last", (Stanza(SECOND),))
    poems, [(line, message)] = read_with_reports("".join(jsonl.write([first, poem, last])))
    assert verse(poems) == [("First", [FIRST]), ("Last", [SECOND])]
    assert (line, cause in message, "was left out" in message) == (2, True, True)


def test_a_line_too_long_to_hold_does_not_refuse_the_rest():
    poems, left_out = read_with_reports(f"# Long\n{'la' * 200_000}\n\n# {FERRY}")
    assert verse(poems)[-1] == ("The Ferry", [FIRST, SECOND])
    assert poems[-1].stanzas[0].source_line == 6
    assert left_out[0] == (
        2,
        "This line is over the limit of 100,000 characters, and was cut short.",
    )


def test_reports_past_a_thousand_are_only_counted():
    _, left_out = read_with_reports(b"it\x92s late\n" * 1200, encoding="utf-8")
    assert left_out[1000:] == [(1200, "Up to here, 200 more were left out.")]


@pytest.mark.parametrize(
    ("text", "name", "format"),
    [
        ("[ti:The Ferry]\n[00:05.10]The ferry leaves", "a", "plain"),
        ("[00:05.10]The ferry leaves", "a.lrc", "plain"),
        ("{title: The Ferry}\nThe [G]ferry leaves", "a", "plain"),
        ("{title: Words, Text, Song}\nThe [G]ferry leaves", "a.cho", "plain"),
        ("<!-- a draft -->\nThe ferry leaves", "A.MD.gz", "markdown"),
        ("---\r\ntitle: The Ferry\r\n---\r\nThe ferry leaves", "a.txt", "markdown"),
        ("---\nThe ferry leaves\n---\n", "a.txt", "plain"),
    ],
)
def test_a_format_is_recognised(text, name, format):
    assert VerseFile(BytesIO(text.encode()), name).format == format


def test_the_poetry_corpus_has_lines_but_no_stanzas():
    rows = [{"s": f"line {n}", "gid": "7"} for n in range(1001)] + [{"s": "last", "gid": "8"}]
    poems = read(gzip.compress("\n".join(map(json.dumps, rows)).encode()))
    assert [(poem.title, poem.stanzas, len(poem.loose_lines)) for poem in poems] == [
        ("Project Gutenberg book 7", (), 1000),
        ("Project Gutenberg book 7, part 2", (), 1),
        ("Project Gutenberg book 8", (), 1),
    ]


PIECES = [
    *("\n", "\n\n", "\r", " ", "  ", "\t", ",", '"', "_", "[", "]", "*", "#", "\x01", "\x85", "é"),
    *("I", "12", "a", "line", "text", "title", "rhyme", "by Anon", "CONTENTS", "RHYME", "TITLE"),
    *("<lg>", "</lg>", "<l>", "</l>", '{"s": ', '{"stanzas": ', "}", "null"),
]


@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_any_text_is_read_or_refused(text):
    for format in FORMATS:
        start = "*** START OF THE PROJECT GUTENBERG EBOOK\n" if format == "gutenberg" else ""
        try:
            poems = read(start + text, format=format)
        except InputError:
            continue
        assert all(poem.lines and all(poem.lines) for poem in poems)
        assert all(stanza.lines for poem in poems for stanza in poem.stanzas)


WRITERS = {
    "chicago": chicago.write,
    "tei": tei.write,
    "jsonl": jsonl.write,
    "plain": lambda poems: (f"{p.title}\n\n" + "\n".join(p.lines) + "\n\n" for p in poems),
    "csv": lambda poems: ["title,text\n", *(f"{p.title},{x}\n" for p in poems for x in p.lines)],
    "ndjson": lambda poems: (json.dumps({"s": x, "gid": 1}) + "\n" for p in poems for x in p.lines),
}


@pytest.mark.slow
@pytest.mark.parametrize("format", WRITERS)
def test_memory_stays_flat_as_a_file_grows_tenfold(format):
    def peak(count):
        stanza = Stanza(tuple(f"this is line {n} of a hundred" for n in range(100)))
        poems = (Poem("", f"Poem {n}", (stanza,)) for n in range(count))
        file = VerseFile(BytesIO("".join(WRITERS[format](poems)).encode()), "poems")
        pronouncer = packaged_pronouncer()
        tracemalloc.start()
        try:
            assert sum(len(poem.lines) for poem in file.poems(pronouncer)) == 100 * count
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(500) < 1.5 * peak(50) + 200_000
