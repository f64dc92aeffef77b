import tracemalloc
from io import BytesIO

import pytest

from corpus.formats.files import VerseFile
from corpus.research.datasets import packaged_pronouncer
from phonetics.errors import InputError
from tests.corpus.formats.reading import read
from tests.corpus.formats.tei.documents import COUPLET, STANZA, document, read_all

P4 = """<!DOCTYPE TEI.2 PUBLIC "-//TEI P4//DTD Main Document Type//EN" "tei2.dtd" [
<!ENTITY % ISOpub SYSTEM "iso-pub.ent"> %ISOpub;
<!ENTITY bird "<hi>heron</hi>">
]>
<TEI.2><teiHeader><titleStmt><title>Book</title>&funder;</titleStmt></teiHeader><text><body>
<div1 type="poem"><head>The Caf&eacute;</head><L>The &bird;&mdash;waits</L></div1>
</body></text></TEI.2>"""


def test_p4_with_entities_from_an_outside_dtd():
    (poem,), left_out = read_all(P4)
    assert (poem.title, poem.lines, left_out) == ("The Café", ["The heron—waits"], [])


def test_entities_need_no_doctype_and_unknown_ones_are_reported():
    (poem,), (message,) = read_all(document("<l>The heron&rsquo;s &odd; weir</l>"))
    assert (poem.lines, "&odd;" in message) == (["The heron’s […] weir"], True)


def test_nothing_outside_the_file_is_read(tmp_path):
    (text := tmp_path / "outside.txt").write_text("from elsewhere")
    (dtd := tmp_path / "outside.dtd").write_text('<!ENTITY d "from elsewhere">')
    doctype = f'<!DOCTYPE TEI SYSTEM "{dtd}" [<!ENTITY e SYSTEM "{text.as_uri()}">]>'
    (poem,), left_out = read_all(doctype + document('<l>a &e; b &d;</l><xi:include href="c.xml"/>'))
    assert (poem.lines, len(left_out)) == (["a […] b […]"], 3)


@pytest.mark.parametrize(
    ("declared", "actual", "line"),
    [
        ("ISO-8859-2", "iso-8859-2", "Łódź is far"),
        ("ISO-8859-1", "utf-8", "The café’s shut"),
        ("UTF-8", "cp1252", "The café’s shut"),
        ("UTF-16", "utf-16", "The café’s shut"),
    ],
)
def test_encodings(declared, actual, line):
    text = f'<?xml version="1.0" encoding="{declared}"?>' + document(f"<l>{line}</l>")
    assert read(text.encode(actual))[0].lines == [line]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (document(STANZA)[:-20], "cut short on line 1"),
        (document("\n<l>salt & sand</l>"), "damaged.*line 2"),
        (document("<hi>" * 200 + "</hi>" * 200), "nested over 150 deep"),
        (document(f"<note>{STANZA}</note>"), "No verse.*in a note"),
    ],
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)


@pytest.mark.slow
def test_memory_stays_flat_whatever_stands_between_poems():
    def peak(count):
        between = "\n<pb/>\n<p>Some prose, <hi>at length</hi>.</p>\n<note>A note.</note>\n"
        body = f"<lg><head>A</head>{COUPLET}</lg>{between}" * count
        back = f"<back>{between * count}</back>"
        file = VerseFile(BytesIO(document(body, back=back).encode()), "poems")
        pronouncer = packaged_pronouncer()
        tracemalloc.start()
        try:
            assert sum(1 for _ in file.poems(pronouncer)) == count
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(3000) < 1.5 * peak(300) + 100_000
