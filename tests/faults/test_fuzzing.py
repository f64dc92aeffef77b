"""Seeded and bounded: whatever comes in gets an answer or a reason."""

import gzip
import io
import subprocess
import sys
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpus.formats.files import VerseFile
from corpus.research.datasets import packaged_pronouncer
from phonetics.errors import InputError
from phonetics.studio.expression import parse

pytestmark = pytest.mark.slow

FILES = {
    "plain.txt": "Rain\n\nThe rain is on the roof\nand that is all the proof\n\nII\n\nIt stops.\n",
    "chicago.txt": "AUTHOR A\n\nTITLE B\n\nRHYME-POEM a a\nRHYME a a *\n\nThe roof\nThe proof\n",
    "book.txt": "Title: Rain\nAuthor: A\n\n*** START OF THIS PROJECT GUTENBERG EBOOK RAIN ***\n\n"
    "CONTENTS\n\nRAIN\n\n\n  The roof,   5\n      the proof\n\n*** END OF THIS PROJECT GUTENBERG",
    "poem.xml": '<TEI><text><div rhyme="aa"><head>B</head><lg rhyme="-a"><l><w>The</w> roof</l>'
    '<l>The <rhyme label="a">proof</rhyme><note>n</note></l></lg></div></text></TEI>',
    "poems.csv": 'poet,title,text\nA,B,"The roof\nThe proof"\n',
    "lines.ndjson": '{"s": "The roof", "gid": "1"}\n{"s": "The proof", "gid": "1"}\n',
    "poems.jsonl": '{"poet": "A", "title": "B", "stanzas": '
    '[{"lines": ["The roof", "The proof"], "scheme": ["a", "a"]}]}\n',
}
PIECES = [b"\0", b"\n", b"\r", b'"', b"*", b"<", b"[", b"null", b"1e999", b"\\u0000", b"\\ud800"]


@st.composite
def damaged_files(draw):
    name = draw(st.sampled_from(sorted(FILES)))
    data = FILES[name].encode(draw(st.sampled_from(["utf-8", "utf-8", "utf-16"])))
    if draw(st.integers(0, 9)) == 0:
        data = gzip.compress(data, mtime=0)
    for _ in range(draw(st.integers(1, 4))):
        at, lost = draw(st.integers(0, len(data))), draw(st.integers(0, 12))
        data = data[:at] + draw(st.sampled_from(PIECES) | st.binary(max_size=4)) + data[at + lost :]
    return name, data


@settings(max_examples=5000)
@given(damaged_files())
def test_a_damaged_file_is_refused_or_gives_text_that_postgres_takes(file):
    name, data = file
    with suppress(InputError):
        for poem in VerseFile(io.BytesIO(data), name).poems(packaged_pronouncer()):
            labels = [label for stanza in poem.stanzas for label in stanza.scheme]
            assert b"\0" not in "".join([poem.poet, poem.title, *poem.lines, *labels]).encode()


@settings(max_examples=3000)
@given(st.lists(st.sampled_from([*"+-*/():?. 09", "::", "cat", "/K AE1 T/"]) | st.text(max_size=2)))
def test_an_expression_is_refused_or_gives_finite_weights(pieces):
    with suppress(InputError):
        assert all(abs(weight) <= 100 for weight in parse("".join(pieces)).values())


def test_the_json_paths_keep_to_their_openapi_description(site, tmp_path):
    checks = "not_a_server_error,content_type_conformance,response_schema_conformance"
    result = subprocess.run(
        [
            *(sys.executable, "-m", "schemathesis.cli", "run", f"{site.url}/api/openapi.json"),
            *("--checks", checks, "--seed", "1", "--max-examples", "60", "--request-timeout", "20"),
        ],
        cwd=tmp_path,
        capture_output=True,
        text=True,
        timeout=900,
    )
    assert result.returncode == 0, result.stdout + result.stderr
