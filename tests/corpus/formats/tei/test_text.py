import pytest

from tests.corpus.formats.reading import read
from tests.corpus.formats.tei.documents import COUPLET, document, poem_of

LINE = "The heron waits beside the weir,"


def laid_out(*elements):
    return "".join(f"\n    {element}" for element in elements) + "\n  "


def each_in(tag, text):
    return laid_out(*(f"<{tag}>{part}</{tag}>" for part in text.split("|")))


@pytest.mark.parametrize(
    "line",
    [
        each_in("seg", "The her<sb/>|on waits |beside |the weir,"),
        each_in("seg", "The her|on waits |be|side |the weir|,"),
        each_in("seg", "The her|on| waits| be|side| the| weir,"),
        each_in("seg", "The her<sb/>|on waits|beside |the |weir,"),  # one space forgotten
        each_in("seg", "The heron|waits|beside the|weir,"),
        each_in("seg", "The he|ron |waits <caesura/>|beside |the <rhyme>weir</rhyme>,"),
        each_in("w", "The|heron|waits|beside|the|weir|,"),
        each_in("w", "The|heron|waits|beside|the|weir,").replace("</w>\n", "</w><c> </c>\n"),
        "<w>The</w><w>heron</w> <w>waits</w><w>be</w><w join='left'>side</w> the weir <pc>,</pc>",
        laid_out(
            '<seg rend="decorInit">T</seg>He heron waits', "<hi>beside</hi>", "<hi>the</hi> weir,"
        ),
        laid_out("<hi>T</hi>", "he heron waits beside the", "<hi>weir</hi>", ","),
        'The her<g ref="char:EOLhyphen"/>\n  <pb/>\n  on waits beſide the weir,',
        'The her\n  <lb break="no"/>on waits be-\n<pb break="no"/> side<lb/>the<pb/>weir,',
        "The heron waits<caesura/>be-<lb/>side the we<pb/>ir,",
        "The heron<note>A bird.</note>waits <stage>Aside</stage> beside the weir,<ref>1</ref>",
        "<label>1.</label> The heron <fw>B2</fw>waits beside the weir,<figure/>",
        "The <choice> <orig>hern</orig> <reg>heron</reg> </choice> waits beside the weir,",
        "The <choice><seg>heron</seg><seg>crane</seg></choice> waits beside the weir,",
        'The <choice><unclear cert="low">hen</unclear><unclear cert="high">heron</unclear></choice>'
        " waits beside the weir,",
        'The <sic corr="heron">herno</sic> waits beside <abbr expan="the">ye</abbr> weir,',
        "The her<subst>\n<del>i</del>\n<add>o</add>\n</subst>n <unclear>waits</unclear> "
        "<supplied>be</supplied>side the <surplus>a</surplus> <restore><del>weir</del></restore>,",
        "The <app><rdg>crane</rdg><lem>heron</lem><wit>A</wit></app> waits beside the weir,",
        "The <app>\n<rdgGrp><rdg>hen</rdg><lem>heron</lem></rdgGrp>\n</app> waits beside the weir,",
        'The heron<app from="#a"><lem>heron</lem><rdg>crane</rdg></app> waits beside the weir,',
        "The heron <app><lem/><rdg>still</rdg></app> waits beside the weir,",
    ],
)
def test_markup_inside_a_line(line):
    poem = poem_of(f"<lg><l>{line}</l></lg>")
    assert (poem.lines, poem.all_problems) == ([LINE], [])


@pytest.mark.parametrize("words", ["a|way", "in|deed", "the|me", "sun|light", "so|me", "loue|thee"])
def test_layout_that_stands_for_a_space_is_not_closed_up(words):
    assert poem_of(f"<l>{each_in('hi', words)}</l>").lines == [words.replace("|", " ")]


def test_a_compound_keeps_its_hyphen_at_a_line_break():
    assert poem_of("<l>the weed-<lb/>green weir</l>").lines == ["the weed-green weir"]


def test_with_no_lemma_one_witness_is_followed_and_doubted():
    first = '<app><rdg wit="#A">heron</rdg><rdg wit="#B">crane</rdg></app>'
    second = '<app><rdg wit="#B">mill</rdg><rdg wit="#C #A">weir</rdg></app>'
    poem = poem_of(f"<l>The {first} waits beside the {second},</l>")
    assert (poem.lines, len(poem.doubts)) == ([LINE], 1)


def test_what_is_illegible_or_deleted_is_reported():
    gap = '<gap reason="illegible">\n<desc>•</desc>\n</gap>'
    poem = poem_of(f"<lg><l>The h{gap}\n{gap}on</l><l>{gap}</l><l><del>waits</del></l>{gap}</lg>")
    assert (poem.lines, len(poem.problems)) == (["The h[…]on"], 4)


@pytest.mark.parametrize(
    ("line", "indent"),
    [
        ('<l rend="indent">', 2),
        ('<l rend="italic indent(2)">', 4),
        ('<l rend="indented3">', 6),
        ('<l rend="no-indent">', 0),
        ('<l rend="i1">', 2),
        ('<l indent="2">', 4),
        ('<l style="margin-left: 3em; text-indent: -1em">', 4),
        ('<l rendition="#deep">', 5),
        ('<l rendition="#indent2">', 4),
        ('<l>\n  <space quantity="3" unit="chars"/>', 3),
        ("<l>&#160;&#160;", 2),
        ("<l>\n      ", 0),
        ("<l> ", 0),
    ],
)
def test_indents(line, indent):
    declared = '<rendition xml:id="deep">text-indent: 2.5em;</rendition></teiHeader>'
    text = document(f"<lg><l>flush</l>{line}set in</l></lg>").replace("</teiHeader>", declared)
    (stanza,) = read(text)[0].stanzas
    assert (stanza.lines[1], stanza.indents) == ("set in", (0, indent) if indent else ())


def test_a_whole_stanza_may_be_indented():
    poem = poem_of(f'<lg>{COUPLET}</lg><lg rend="indent">{COUPLET}</lg>')
    assert [stanza.indents for stanza in poem.stanzas] == [(), (2, 2)]
