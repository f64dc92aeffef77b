import pytest

from corpus.formats import markdown
from phonetics.errors import InputError
from tests.corpus.formats.reading import FIRST, SECOND, read, read_with_reports, verse

FRONT = "---\nlayout: poem\ntitle: The Ferry\nauthor: Poet One\n---\n"
FERRY = [("The Ferry", [FIRST, SECOND])]
MILL = ("The miller sweeps his dusty floor,", "And hangs the key behind the door.")


def laid_out(between_lines="\n", between_stanzas="\n\n", stanza="{}"):
    return between_stanzas.join(stanza.format(between_lines.join(x)) for x in (FIRST, SECOND))


VERSE = laid_out()
LAYOUTS = {
    "bare": VERSE,
    "br": laid_out("<br>\n", stanza="{}<br>"),
    "br and spaces": laid_out("<br />  \n"),
    "br and nbsp": laid_out("<br>&nbsp;\n"),
    "br on one line": laid_out("<br/>", "<br/><br/>"),
    "br on its own line": laid_out("\n<br>\n", "<br>\n<br>\n"),
    "two spaces": laid_out("  \n", stanza="{}  "),
    "backslash": laid_out("\\\n", stanza="{}\\"),
    "kramdown": laid_out("\\\\\n", stanza="{}\n{{: .verse}}"),
    "nbsp between stanzas": laid_out("  \n", "  \n&nbsp;  \n"),
    "emphasis over lines": laid_out(stanza="*{}*"),
    "quote": "> " + laid_out("\n> ", "\n>\n> "),
    "indented": "    " + laid_out("\n    ", "\n\n    "),
    "fence": f"```text\n{VERSE}\n```",
    "pre": f'<pre class="poem">\n{VERSE}\n</pre>',
    "div": f'<div class="poem" markdown="1">\n{VERSE}\n</div>',
    "html": laid_out("<br>\n  ", "\n", "<p>{}</p>"),
    "list": laid_out("\n- ", stanza="- {}"),
    "line block": "| " + laid_out("\n| ", "\n|\n| "),
    "shortcode": f"{{{{< poem >}}}}\n{VERSE}\n{{{{< /poem >}}}}",
    "a rule below": f"{VERSE}\n---",
    "the same heading": f"# The *Ferry*\n\n{VERSE}",
    "a heading with no space": f"##The Ferry\n{VERSE}",
    "an underlined heading": f"The Ferry\n=========\n{VERSE}",
    "the title in bold": f"**The Ferry**\n{VERSE}",
    "the title by Liquid": f"## {{{{ page.title }}}}\n\n{VERSE}",
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_gives_the_same_poem(layout):
    poems = read(f"{FRONT}\n{LAYOUTS[layout]}\n")
    assert (verse(poems), poems[0].poet) == (FERRY, "Poet One")
    assert not any(stanza.indents for stanza in poems[0].stanzas)


@pytest.mark.parametrize(
    ("front", "title", "poet"),
    [
        ('+++\ntitle = "The Ferry"\n[params]\nauthor = "Poet One"\n+++', "The Ferry", "Poet One"),
        ("---\ntitle: 1999\nauthors: [Poet One, Poet Two]\n...", "1999", "Poet One and Poet Two"),
        ("---\n# notes\nTitle: No\nauthor:\n  name: Poet One\n---", "No", "Poet One"),
        ("\ufeff---\ntitle: >\n  The\n  Ferry\npoet: '[[Poet One]]'\n---", "The Ferry", "Poet One"),
        ("---\ntitle: Salt &amp; Tar\ndate: 2020-13-45\n---", "Salt & Tar", ""),
        ("---\n---", "", ""),
    ],
)
def test_front_matter_names_the_title_and_poet(front, title, poet):
    poems = read(f"{front}\n{VERSE}")
    assert (verse(poems), poems[0].poet) == ([(title, [FIRST, SECOND])], poet)


def test_damaged_front_matter_is_reported():
    poems, left_out = read_with_reports(f"---\ntitle: [The Ferry\n---\n{VERSE}")
    assert verse(poems) == [("", [FIRST, SECOND])]
    assert "front matter is damaged" in left_out[0][1]


def test_verse_between_rules_is_not_front_matter():
    assert read(f"---\n{VERSE}\n\n---\n", "a.md")[0].lines == [*FIRST, *SECOND]


def test_a_first_line_that_is_also_the_title_is_kept():
    assert verse(read(f"---\ntitle: {MILL[0]}\n---\n" + "\n".join(MILL)))[0][1] == [MILL]


@pytest.mark.parametrize("mark", ["## {}", "**{}**", "<h2>{}</h2>"])
def test_headings_part_poems_which_share_the_poet(mark):
    first, second = mark.format("the ferry"), mark.format("the mill")
    poems = read(f"---\nauthor: Poet One\n---\n{first}\n\n{VERSE}\n\n{second}\n" + "\n".join(MILL))
    assert verse(poems) == [("the ferry", [FIRST, SECOND]), ("the mill", [MILL])]
    assert [poem.poet for poem in poems] == ["Poet One"] * 2


@pytest.mark.parametrize(
    ("middle", "reported"),
    [
        ("**dus**ty", ""),
        ("[dusty](https://example.org/a_(b))", ""),
        ("[dusty][flour]", ""),
        ("[[Flour|dusty]]", ""),
        ("==dusty==", ""),
        ('<span class="x">d&#117;sty</span>', ""),
        ("dusty[^1]", "footnotes"),
        ("dusty^[With *flour*.]", "footnotes"),
        ("~~dirty~~ dusty", "struck-out"),
        ("dusty ![a broom](broom.png)", "pictures"),
        ("dusty ![[broom.png]]", "pictures"),
        ("dusty <!-- or dirty -->", "comments"),
        ("dusty %%or dirty%%", "comments"),
        ("dusty {% include broom.html %}", "template tags"),
    ],
)
def test_a_line_is_read_as_it_would_be_shown(middle, reported):
    text = f"# The Mill\nThe miller sweeps his {middle} floor,\n{MILL[1]}\n\n[flour]: /flour\n"
    poems, left_out = read_with_reports(text, "mill.md")
    assert verse(poems) == [("The Mill", [MILL])]
    assert [(line, reported in message) for line, message in left_out] == [(2, True)] * bool(
        reported
    )


@pytest.mark.parametrize(
    "extra",
    [
        "<!-- an old stanza\n\nthat was cut -->",
        "{% comment %}\nan old stanza\n{% endcomment %}",
        "[^1]: A note that runs on\n\n    to a second paragraph.",
        "[Back to the index](/poems/)",
        "#poetry #drafts/ferry",
        "```dataview\nlist from poems\n```",
        "<style>\np { color: grey }\n</style>",
        "| draft | date |\n|---|---|\n| one | May |",
    ],
)
def test_what_is_not_verse_is_reported_with_its_line(extra):
    poems, left_out = read_with_reports(FRONT + laid_out("\n", f"\n\n{extra}\n\n", "{}"))
    assert verse(poems) == FERRY
    assert [line for line, _ in left_out] == [9]
    assert [stanza.source_line for stanza in poems[0].stanzas] == [6, 11 + extra.count("\n")]


def test_marks_that_are_part_of_the_verse_are_kept():
    lines = (
        "The miller <sighs> and sweeps the floor",
        "- as he has swept it all before -",
        "2 * 3 < 7 & more",
    )
    assert verse(read(FRONT + "\n".join(lines))) == [("The Ferry", [lines])]


def test_a_quotation_beside_other_verse_is_doubted():
    [poem] = read(f"{FRONT}> {MILL[0]}\n> {MILL[1]}\n\n{VERSE}")
    assert (6, True) in [(doubt.line, "epigraph" in doubt.message) for doubt in poem.doubts]


def test_a_long_stanza_is_not_broken_where_it_is_parsed_in_pieces():
    assert verse(read(FRONT + "  \n".join(MILL * 300))) == [("The Ferry", [MILL * 300])]


def test_too_long_a_text_is_refused(monkeypatch):
    monkeypatch.setattr(markdown, "LONGEST_TEXT", 100)
    with pytest.raises(InputError, match="limit of 100 characters for Markdown"):
        read(FRONT + VERSE)


@pytest.mark.parametrize("indent", ["    ", "\t", "&nbsp;" * 4, "&emsp;", "&#160;" * 4])
@pytest.mark.parametrize("quote", ["", "> "])
def test_indents_are_kept(indent, quote):
    lines = [indent + FIRST[0], FIRST[1], "", SECOND[0], indent + SECOND[1]]
    [poem] = read(FRONT + "".join(f"{quote}{line}  \n" for line in lines))
    assert [stanza.indents for stanza in poem.stanzas] == [(4, 0), (0, 4)]


@pytest.mark.parametrize("between_stanzas", ["\n\n&nbsp;\n\n", "\n\n<br>\n\n", "\n\n\n\n"])
def test_a_paragraph_for_each_line_is_closed_up(between_stanzas):
    assert verse(read(FRONT + laid_out("\n\n", between_stanzas))) == FERRY


def test_a_title_in_words_alone_is_not_read_twice():
    assert verse(read(f"{FRONT}The Ferry\n\n{VERSE}")) == FERRY


def test_a_books_title_and_numbered_parts_are_no_poems():
    parts = "\n\n".join(f"### {n}\n" + "\n".join(x) for n, x in (("I", FIRST), ("II", SECOND)))
    text = f"---\ntitle: Harbour Poems\n---\n## The Ferry\n{parts}\n## The Mill\n" + "\n".join(MILL)
    assert verse(read(text)) == [*FERRY, ("The Mill", [MILL])]
