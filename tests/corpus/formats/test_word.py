import gzip
import struct
import time
import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from phonetics.errors import InputError
from tests.corpus.formats.reading import FIRST, SECOND, read, read_with_reports, verse
from tests.corpus.formats.word_files import (
    BOLD,
    CENTRED,
    EMPTY,
    PAGE,
    docx,
    each,
    p,
    run,
    spaced,
    zipped,
)

TITLE = "what the ferry carried"  # nothing in its words says that it is a title
HEADING = p(TITLE, "berschrift1")
STANZAS = each(FIRST) + EMPTY + each(SECOND)
POEM = [(TITLE, [FIRST, SECOND])]
MILL = ("The miller sweeps his dusty floor,", "And hangs the key behind the door.")


def table(*rows):
    cells = ("".join(f"<w:tc>{cell}</w:tc>" for cell in row) for row in rows)
    return "<w:tbl>" + "".join(f"<w:tr>{row}</w:tr>" for row in cells) + "</w:tbl>"


def box(content):
    inner = f"<w:txbxContent>{content}</w:txbxContent>"
    return (
        f"<w:r><mc:AlternateContent><mc:Choice><w:drawing>{inner}</w:drawing></mc:Choice>"
        f"<mc:Fallback><w:pict>{inner}</w:pict></mc:Fallback></mc:AlternateContent></w:r>"
    )


def step(name):
    return f'<w:r><w:fldChar w:fldCharType="{name}"/></w:r>'


def opening(instruction):
    return f"{step('begin')}<w:r><w:instrText> {instruction}</w:instrText></w:r>{step('separate')}"


LAYOUTS = {
    "a paragraph a line": STANZAS,
    "a paragraph a stanza": each(["\n".join(FIRST), "\n".join(SECOND)]),
    "the same with no spacing": each(["\n".join(FIRST), "\n".join(SECOND)], layout=spaced(0)),
    "one paragraph": p("\n".join([*FIRST, "", *SECOND])),
    "spacing alone": p(FIRST[0]) + p(FIRST[1], layout=spaced(360)) + each(SECOND),
    "a space before": each(FIRST, style="Vers")
    + p(SECOND[0], layout='<w:spacing w:before="12pt" w:after="0"/>')
    + p(SECOND[1]),
    "spaces on blank lines": each(FIRST) + p("\xa0 \t") + each(SECOND),
    "all centred": each([*FIRST, "", *SECOND], layout=CENTRED),
    "all in a heading's style": each([*FIRST, "", *SECOND], style="Gedichttitel"),
    "a style based on itself": each([*FIRST, "", *SECOND], style="Ring"),
    "a control": f"<w:sdt><w:sdtPr/><w:sdtContent>{STANZAS}</w:sdtContent></w:sdt>",
    "a cell a stanza": table([each(FIRST)], [each(SECOND)]),
    "a row a line": table(*([p(line)] for line in (*FIRST, "", *SECOND))),
    "numbered rows": table(*([p(str(n)), p(x)] for n, x in enumerate((*FIRST, "", *SECOND)))),
    "a text box": p(box(STANZAS)),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_gives_the_same_stanzas(layout):
    assert verse(read(docx(HEADING, LAYOUTS[layout]))) == POEM


def test_a_page_break_parts_stanzas():
    poems = read(docx(HEADING, each(FIRST), PAGE, each(SECOND)))
    assert [stanza.lines for poem in poems for stanza in poem.stanzas] == [FIRST, SECOND]


def test_one_soft_break_among_lines_parts_no_stanzas():
    lines = [*FIRST, "\n".join(SECOND), *MILL]
    assert verse(read(docx(HEADING, each(lines)))) == [(TITLE, [FIRST + SECOND + MILL])]


@pytest.mark.parametrize(
    "marks",
    [
        {"style": "Titel"},
        {"style": "Untertitel"},
        {"style": "Gedichttitel"},
        {"style": "Gliederung"},
        {"look": BOLD},
        {"look": '<w:sz w:val="32"/>'},
        {"look": '<w:u w:val="single"/>'},
        {"layout": CENTRED},
    ],
    ids=str,
)
def test_a_title_is_known_by_its_style_or_its_type(marks):
    content = docx(p(TITLE, **marks), STANZAS, EMPTY, p("and then the mill", **marks), each(MILL))
    assert verse(read(content)) == [*POEM, ("and then the mill", [MILL])]


def test_a_bold_title_may_share_a_paragraph_with_its_verse():
    content = docx(p(run(TITLE, BOLD) + run("\n" + "\n".join(FIRST))), p("\n".join(SECOND)))
    assert verse(read(content)) == POEM


def test_bold_verse_is_no_title():
    chorus = ("Row me over the water", "Row me over the sea")
    stressed = p(MILL[0].strip(","), look=BOLD) + p(MILL[1])
    content = docx(
        HEADING, each(FIRST), EMPTY, each(chorus, look=BOLD), EMPTY, each(SECOND), stressed
    )
    [poem] = read(content)
    assert [len(stanza.lines) for stanza in poem.stanzas] == [2, 2, 4]


@pytest.mark.parametrize(
    "head",
    [
        p(TITLE, "Titel") + p("by Poet One", "Untertitel"),
        p(f"{TITLE}\nby Poet One", "berschrift1"),
        each([TITLE, "by Poet One"], layout=CENTRED) + EMPTY,
        p(TITLE, look=BOLD) + p("by Poet One", layout=CENTRED) + EMPTY,
    ],
    ids=range(4),
)
def test_a_byline_names_the_poet(head):
    poems = read(docx(head, STANZAS))
    assert (verse(poems), poems[0].poet) == (POEM, "Poet One")


def test_a_subtitle_is_reported_and_is_no_verse():
    poems, left_out = read_with_reports(docx(HEADING, p("a crossing", "Untertitel"), STANZAS))
    assert (verse(poems), left_out) == (POEM, [(2, "A subtitle was left out: “a crossing”.")])


@pytest.mark.parametrize(
    ("middle", "reported"),
    [
        (
            f"<w:ins>{run('dusty')}</w:ins><w:del><w:r><w:delText>x</w:delText></w:r></w:del>",
            "deletions",
        ),
        (f"<w:moveFrom>{run('old')}</w:moveFrom><w:moveTo>{run('dusty')}</w:moveTo>", "deletions"),
        (run("dusty") + run("secret", "<w:vanish/>"), "hidden"),
        (run("dusty") + run("dirty", "<w:strike/>"), "struck-out"),
        (run("dusty") + '<w:r><w:footnoteReference w:id="2"/></w:r>', "footnotes"),
        (run("dusty") + '<w:r><w:commentReference w:id="2"/></w:r>', "comments"),
        (run("dusty") + box(p("A note")), "A text box was left out: “A note”"),
        (run("dusty") + "<w:r><w:drawing/></w:r>", "pictures"),
        (run("dusty", '<w:vanish w:val="0"/>'), ""),
        (f"<w:hyperlink>{run('dus')}</w:hyperlink><w:smartTag>{run('ty')}</w:smartTag>", ""),
        (f"<w:sdt><w:sdtPr/><w:sdtContent>{run('dusty')}</w:sdtContent></w:sdt>", ""),
        (opening("REF floor") + run("dusty") + step("end"), ""),
        (f'<w:fldSimple w:instr="REF floor">{run("dusty")}</w:fldSimple>', ""),
        (run("dus") + "<w:r><w:softHyphen/><w:lastRenderedPageBreak/></w:r>" + run("ty"), ""),
    ],
    ids=range(14),
)
def test_a_line_is_read_as_it_would_be_printed(middle, reported):
    line = p(run("The miller sweeps his ") + middle + run(" floor,"))
    poems, left_out = read_with_reports(docx(HEADING, line, p(MILL[1])))
    assert verse(poems) == [(TITLE, [MILL])]
    assert [(line, reported in message) for line, message in left_out] == [(2, True)] * bool(
        reported
    )


def test_a_hyphen_that_does_not_break_is_a_hyphen():
    line = p(
        run("The mill") + "<w:r><w:noBreakHyphen/></w:r>" + run("race and the mill\u2011wheel turn")
    )
    assert (
        read(docx(HEADING, line, p(MILL[1])))[0].lines[0] == "The mill-race and the mill-wheel turn"
    )


@pytest.mark.parametrize("joined", ["<w:rPr><w:del/></w:rPr>", '<w:framePr w:dropCap="drop"/>'])
def test_a_paragraph_may_run_into_the_next(joined):
    content = docx(HEADING, p("T", layout=joined), p(MILL[0][1:]), p(MILL[1]))
    assert verse(read(content)) == [(TITLE, [MILL])]


@pytest.mark.parametrize(
    "contents",
    [
        p("The Ferry\t1", "Verzeichnis1"),
        p(opening("TOC") + run("The Ferry") + opening("PAGEREF a") + run("1") + step("end"))
        + p(run("The Mill\t2") + step("end")),
        '<w:sdt><w:sdtPr><w:docPartObj><w:docPartGallery w:val="Table of Contents"/>'
        f"</w:docPartObj></w:sdtPr><w:sdtContent>{p('Inhalt')}</w:sdtContent></w:sdt>",
    ],
    ids=["style", "field", "control"],
)
def test_contents_and_headers_are_reported_and_are_no_verse(contents):
    poems, left_out = read_with_reports(docx(contents, HEADING, STANZAS, header=p("Poet One")))
    assert verse(poems) == POEM
    assert [message for _, message in left_out] == [
        "Its tables of contents and indexes were left out.",
        "Its headers and footers were left out.",
    ]


def test_verse_in_columns_is_doubted():
    [poem] = read(docx(HEADING, table([each(FIRST), each(SECOND)])))
    assert verse([poem]) == POEM
    assert "several columns" in poem.doubts[-1].message


def test_it_is_known_by_its_content_even_gzipped():
    assert verse(read(gzip.compress(docx(HEADING, STANZAS)), "poems.txt.gz")) == POEM


def understated(content):
    """With every part's size given as 100 bytes."""
    changed, start = bytearray(content), 0
    while (start := content.find(b"PK\x01\x02", start) + 1) > 0:
        struct.pack_into("<I", changed, start + 23, 100)
    return bytes(changed)


def with_password(content):
    flags = content.index(b"PK\x01\x02") + 8
    return content[:flags] + b"\x01" + content[flags + 1 :]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (docx(STANZAS)[:-30], "damaged or cut short"),
        (docx("<w:p>"), "damaged"),
        (understated(docx(STANZAS)), "damaged"),
        (docx(p("<w:r><w:drawing/></w:r>")), "No verse.*pictures were left out"),
        (with_password(docx(STANZAS)), "password"),
        (b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "is encrypted"),
        (b"\xd0\xcf\x11\xe0" + "WordDocument".encode("utf-16-le"), r"old format \(.doc\)"),
        (zipped({"xl/workbook.xml": ""}), "Excel"),
        (zipped({"mimetype": "", "META-INF/manifest.xml": ""}), "OpenDocument"),
        (zipped({"mimetype": "", "META-INF/container.xml": ""}), "EPUB"),
        (zipped({"Index/Document.iwa": ""}), "Pages"),
        (zipped({"ferry.txt": FIRST[0]}), "ZIP archive"),
        (docx(more={f"word/{n}": "" for n in range(5_000)}), "5,000 parts"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_its_cause(content, cause):
    with pytest.raises(InputError, match=cause):
        read(content, "poems.docx")


@pytest.mark.parametrize("header", [bytes, understated])
@pytest.mark.parametrize(
    ("start", "size", "cause"),
    [(b"<", 21, "formatting are.* 20 MB"), (b"GIF", 31, "it is.* 30 MB")],
)
def test_too_much_is_refused_without_holding_it(header, start, size, cause):
    content = header(docx(STANZAS, more={"word/large": start + b"a" * size * 1_000_000}))
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match=cause):
            read(content, limit=30_000_000)
        assert tracemalloc.get_traced_memory()[1] < 10_000_000
    finally:
        tracemalloc.stop()


@given(st.integers(0, 2_000), st.binary(min_size=1, max_size=4))
def test_a_damaged_file_is_read_rightly_or_refused(place, damage):
    content = docx(HEADING, STANZAS)
    place = 4 + place % (len(content) - 4)
    try:
        poems = read(content[:place] + damage + content[place + len(damage) :])
    except InputError:
        return
    assert verse(poems) == POEM


@pytest.mark.slow
def test_time_and_memory_grow_no_faster_than_the_file():
    def cost(count):
        content = docx(*(p(f"Ferry {n}", look=BOLD) + STANZAS + EMPTY for n in range(count)))
        start = time.process_time()
        tracemalloc.start()
        try:
            assert len(read(content)) == count
            return time.process_time() - start, tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    cost(2)  # loads the dictionary
    for small, large in zip(cost(100), cost(1_000), strict=True):
        assert large < 20 * small


@pytest.mark.parametrize(
    "indented",
    [
        p("\t" + MILL[1]),
        p(MILL[1], layout='<w:ind w:left="720"/>'),
        p(MILL[1], layout='<w:ind w:firstLine="720"/>'),
        p(MILL[1], layout='<w:ind w:start="1in" w:hanging="720"/>'),
        p("\xa0" * 4 + MILL[1]),
    ],
    ids=range(5),
)
def test_half_an_inch_is_an_indent_of_four(indented):
    [poem] = read(docx(HEADING, p(MILL[0]), indented))
    assert (poem.stanzas[0].lines, poem.stanzas[0].indents) == (MILL, (0, 4))


@pytest.mark.parametrize(
    "page_break",
    [
        PAGE + p("The mill"),
        p("The mill", layout="<w:pageBreakBefore/>"),
        p("", layout="<w:sectPr/>") + p("The mill"),
    ],
    ids=range(3),
)
def test_a_new_page_sets_a_title_apart(page_break):
    content = docx(p("The ferry"), EMPTY, STANZAS, page_break, EMPTY, each(MILL), "<w:sectPr/>")
    assert verse(read(content)) == [("The ferry", [FIRST, SECOND]), ("The mill", [MILL])]


def test_bold_labels_and_numerals_are_not_made_titles():
    for first, second in ("I", "II"), ("Verse 1", "Chorus"):
        parts = p(first, look=BOLD), each(FIRST), EMPTY, p(second, look=BOLD), each(SECOND)
        assert verse(read(docx(HEADING, *parts))) == POEM


def test_a_books_title_page_is_no_poem_and_names_the_poet():
    large = {"look": '<w:sz w:val="48"/>', "layout": CENTRED}
    cover = p("harbour poems", **large) + p("by Poet One", layout=CENTRED) + PAGE
    poems = read(docx(cover, p(TITLE, look=BOLD), STANZAS, PAGE, p("1999", look=BOLD), each(MILL)))
    assert verse(poems) == [*POEM, ("1999", [MILL])]
    assert [poem.poet for poem in poems] == ["Poet One"] * 2


def test_a_subtitles_poet_is_that_poems_alone():
    byline = p("by Poet One", "Untertitel")
    poems = read(docx(HEADING, byline, STANZAS, p("The Mill", "berschrift1"), each(MILL)))
    assert [poem.poet for poem in poems] == ["Poet One", ""]


def test_a_line_that_starts_like_a_mark_is_verse():
    lines = (
        "# is the sign that he chalks on the door,",
        "\\ is the broom that he leans on the floor.",
    )
    assert verse(read(docx(HEADING, each(lines)))) == [(TITLE, [lines])]


def test_blank_lines_between_all_lines_are_closed_up():
    stanzas = ["".join(p(line) + EMPTY for line in lines) for lines in (FIRST, SECOND, MILL)]
    assert verse(read(docx(HEADING, EMPTY.join(stanzas)))) == [(TITLE, [FIRST, SECOND, MILL])]
