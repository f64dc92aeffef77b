import pytest

from tests.corpus.formats.reading import read, schemes, verse
from tests.corpus.formats.tei.documents import (
    COUPLET,
    PAIR,
    STANZA,
    document,
    lines,
    poem_of,
    read_all,
)

BROKEN = "{}<lb/>\n{}".format(*PAIR)


def headed(head, content=COUPLET, tag="lg", type=""):
    return f'<{tag} type="{type}"><head>{head}</head>{content}</{tag}>'


def div(head, content=STANZA, type=""):
    return headed(head, content, "div", type)


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (div("Part One", div("A") + div("B")), [("A", 1), ("B", 1)]),
        (div("A", headed("I.") + headed("II.")), [("A", 2)]),
        (div("A", headed("[1]") + headed("Chorus") + headed("Stanza 2")), [("A", 3)]),
        (div("A", div("Part I") + div("Part the Second")), [("A", 2)]),
        (div("A", div("Morning") + div("Night"), "poem"), [("A", 2)]),
        (div("Poems", headed("Mild") + headed("Civil")), [("Mild", 1), ("Civil", 1)]),
        (div("Songs.", div("I") + div("II")), [("Songs, I", 1), ("Songs, II", 1)]),
        (div("Songs", headed("1", type="sonnet") * 2), [("Songs, 1", 1)] * 2),
        (div("Songs", f'<div type="song" n="7">{STANZA}</div>'), [("Songs, 7", 1)]),
        (f'<div subtype="canto" n="2">{STANZA}</div>', [("Book, canto 2", 1)]),
        (div("I") + div("II"), [("I", 1), ("II", 1)]),
        (div("XII.", f'<head>A</head><head type="sub">A Song</head>{STANZA}'), [("A", 1)]),
        (div("A<note>Or B.</note>", f"<list><head>C</head></list>{STANZA}"), [("A", 1)]),
        (f"<head>A</head>{STANZA}{STANZA}<head>B</head>{STANZA}", [("A", 2), ("B", 1)]),
        (div("A", f'{COUPLET}<milestone unit="stanza"/>{COUPLET}<l/>{COUPLET}'), [("A", 3)]),
        (div("A", f"{COUPLET}<label>2</label>{COUPLET}<pb/>{COUPLET}"), [("A", 2)]),
        (
            f"<p>She sang:<q><floatingText><body>{div('A')}</body></floatingText></q></p>",
            [("A", 1)],
        ),
    ],
)
def test_poems_and_their_titles(body, expected):
    poems, left_out = read_all(document(body))
    assert ([(poem.title, len(poem.stanzas)) for poem in poems], left_out) == (expected, [])
    assert {line for poem in poems for line in poem.lines} == set(PAIR)


def test_numbered_parts_that_look_like_sonnets_are_doubted():
    (poem,) = read(document(div("A", headed("I", lines(14)) + headed("II", lines(14)))))
    assert [doubt.message for doubt in poem.doubts] == [
        "Its numbered parts may be poems of their own."
    ]


@pytest.mark.parametrize(
    "author",
    [
        "<surname>One</surname><forename>Poet</forename><idno>123</idno>",
        "<persName>One, Poet</persName><persName>P. One</persName>",
        "<name>Poet One</name> <date>1700</date>",
        "Poet One<idno>123</idno><note>Or not.</note>",
        "One, Poet, Sir, d. 1750.",
        "Poet One (1700–1750)",
    ],
)
def test_a_poets_name(author):
    assert read(document(STANZA, author=author))[0].poet == "Poet One"


def test_a_byline_is_for_its_own_poem():
    bylines = ["<byline>By Poet Two.</byline>", "<byline>By the same.</byline>", ""]
    bylines.append("<opener><byline>Sent by <docAuthor>Poet Three</docAuthor></byline></opener>")
    closer = "<trailer>Finis</trailer><closer><dateline>May</dateline><signed>P.</signed></closer>"
    poems = read(document("".join(div("A", byline + STANZA + closer) for byline in bylines)))
    assert [poem.poet for poem in poems] == ["Poet Two", "Poet Two", "Poet One", "Poet Three"]
    assert verse(poems) == [("A", [PAIR])] * 4


def test_each_text_of_a_corpus_or_group_has_its_own_title_and_poet():
    page = "<docTitle><titlePart>Inner</titlePart></docTitle><docAuthor>Poet Three</docAuthor>"
    inner = f"<text><front><titlePage>{page}</titlePage></front><body>{STANZA}</body></text>"
    header = "<teiHeader><titleStmt><author>Poet Two</author></titleStmt></teiHeader>"
    group = f"<TEI><text><group>{inner}<text><body>{div('A')}</body></text></group></text></TEI>"
    first = document(STANZA, front=f"<front><titlePage>{page}</titlePage></front>")
    assert [(p.title, p.poet) for p in read(f"<teiCorpus>{header}{first}{group}</teiCorpus>")] == [
        ("Book", "Poet One"),
        ("Inner", "Poet Three"),
        ("A", "Poet Two"),
    ]


@pytest.mark.parametrize(
    "content",
    [
        '<lg><l part="I">The heron</l><l part="M">waits</l><l part="F">beside the weir,</l>{}</lg>',
        '<sp><speaker>A</speaker><l part="I">The heron waits</l></sp><stage>Enter B</stage>'
        '<sp><speaker>B</speaker><l part="F">beside the weir,</l>{}</sp>',
        '<l xml:id="a" next="#b">The heron waits</l><l xml:id="b">beside the weir,</l>{}',
        '<l xml:id="a">The heron waits</l>{}<l prev="#a">beside the weir,</l>',
        f'<lg part="I"><l>{PAIR[0]}</l></lg><stage>Pause</stage><lg part="F">{{}}</lg>',
        f"<q><l>{PAIR[0]}</l></q><quote>{{}}</quote>",
        f"<lg><app><lem><l>{PAIR[0]}</l></lem><rdg/></app>{{}}</lg>",
    ],
)
def test_lines_and_stanzas_in_parts(content):
    content = f'<div rhyme="aa">{content.format(f"<l>{PAIR[1]}</l>")}</div>'
    poem = poem_of(content)
    assert (verse([poem]), schemes([poem])) == ([("The Weir", [PAIR])], ["aa"])


def test_a_refrain_that_is_only_pointed_at():
    poem = poem_of(f'<lg xml:id="r">{COUPLET}</lg><lg copyOf="#r"/><lg copyOf="#other"/>')
    assert (verse([poem]), len(poem.problems)) == ([("The Weir", [PAIR, PAIR])], 1)


@pytest.mark.parametrize(
    ("markup", "where"),
    [
        (f"<note>{lines(2)}</note>", "a note"),
        (f"<note><p>{BROKEN}</p></note>", "a note"),
        (f"<epigraph><cit><quote>{BROKEN}</quote></cit></epigraph>", "a quotation"),
        (f"<epigraph>{headed('B', type='poem')}</epigraph>", "an epigraph"),
        (f"<p>As one wrote: <q>{headed('B')}</q></p>", "a quotation"),
        (f"<p>As one wrote:</p><q>{lines(2)}</q>", "a quotation"),
        (f"<quote>{lines(2)}</quote>", "a quotation"),
        (f"<argument>{lines(2)}</argument>", "an argument"),
        (f"<del>{STANZA}</del>", "a deletion"),
        (f"<app><lem/><rdg>{headed('B')}</rdg></app>", "another reading"),
    ],
)
def test_verse_beside_a_poem_is_left_out_and_reported(markup, where):
    poems, left_out = read_all(document(div("A", markup + STANZA)))
    assert verse(poems) == [("A", [PAIR])]
    assert left_out == [f"2 lines of verse in {where} were left out."]


def test_verse_in_front_and_back_matter_is_left_out_and_reported():
    front, back = f"<front>{div('B', type='poem')}</front>", f"<back>{lines(1)}</back>"
    poems, left_out = read_all(document(div("A"), front=front, back=back))
    assert verse(poems) == [("A", [PAIR])]
    assert left_out == [
        "2 lines of verse in the front matter were left out.",
        "A line of verse in the back matter was left out.",
    ]


@pytest.mark.parametrize("type", ["poem", ""])
@pytest.mark.parametrize(
    "block",
    [
        f"<p>{BROKEN}</p>",
        f"<ab><lb/><hi>{BROKEN}</hi><lb/></ab>",
        f"<lg>{BROKEN}</lg>",
        f"{BROKEN}<lb/>",
        '<ab><milestone unit="line"/>{}<milestone unit="line"/>{}</ab>'.format(*PAIR),
    ],
)
def test_verse_that_is_marked_by_line_breaks(block, type):
    assert verse(read(document(div("A", block, type)))) == [("A", [PAIR])]


def test_line_breaks_beside_other_verse_need_no_capitals_and_two_part_stanzas():
    poem = poem_of(f"{STANZA}<p>The rain came on<lb/>the light went out<lb/><lb/>and so to bed</p>")
    assert verse([poem]) == [
        ("The Weir", [PAIR, ("The rain came on", "the light went out"), ("and so to bed",)])
    ]


PROSE = (
    "<p>This piece was written at the mill in the summer<lb/>of a wet year, and was printed in a"
    " country paper<lb/>soon after.</p>"
)


def test_prose_whose_printed_lines_are_marked_is_no_verse():
    short = "<p>It was much admired by the miller and by<lb/>Poet Two, who said so.</p>"
    poems, left_out = read_all(document(div("Preface", PROSE + short) + div("A", PROSE + STANZA)))
    assert verse(poems) == [("A", [PAIR])]
    assert left_out == [
        "From here on, 3 paragraphs with line breaks were taken for prose and left out."
    ]


def test_prose_in_a_poem_is_reported_and_a_prose_poem_is_a_poem():
    assert "prose was left out" in poem_of(PROSE + STANZA).problems[0].message
    poem = poem_of(PROSE * 2)
    assert ([len(stanza.lines) for stanza in poem.stanzas], len(poem.doubts)) == ([1, 1], 1)


def test_one_bad_poem_is_reported_and_skipped():
    poems, (message,) = read_all(document(div("A", f"<l>{'la ' * 999}</l>") + div("B")))
    assert (verse(poems), "“A” was left out" in message) == ([("B", [PAIR])], True)
