"""Documents as LibreOffice really saves them."""

import subprocess

import pytest

from phonetics.errors import InputError
from tests.corpus.formats.reading import FIRST, SECOND, read, read_with_reports, verse
from tests.needs import system_program

MILL = ("The miller sweeps his dusty floor,", "And hangs the key behind the door.")
POEMS = [("what the ferry carried", [FIRST, SECOND]), ("and then the mill", [MILL])]

_ODF = "urn:oasis:names:tc:opendocument:xmlns"
_NAMES = " ".join(f'xmlns:{n}="{_ODF}:{n}:1.0"' for n in ("office", "text", "style", "meta"))
MANUSCRIPT = f"""<?xml version="1.0" encoding="UTF-8"?>
<office:document {_NAMES} xmlns:fo="{_ODF}:xsl-fo-compatible:1.0"
 xmlns:draw="{_ODF}:drawing:1.0" xmlns:dc="http://purl.org/dc/elements/1.1/"
 office:version="1.3" office:mimetype="application/vnd.oasis.opendocument.text">
<office:meta><meta:initial-creator>Typist</meta:initial-creator></office:meta>
<office:styles>
 <style:style style:name="Heading_20_1" style:display-name="Heading 1" style:family="paragraph"
  style:default-outline-level="1"/>
 <style:style style:name="Titre" style:family="paragraph" style:parent-style-name="Heading_20_1">
  <style:paragraph-properties fo:break-before="page"/></style:style>
 <style:style style:name="Last" style:family="paragraph">
  <style:paragraph-properties fo:margin-bottom="12pt"/></style:style>
 <style:style style:name="Hidden" style:family="text">
  <style:text-properties text:display="none"/></style:style>
</office:styles>
<office:automatic-styles><style:page-layout style:name="Page"/></office:automatic-styles>
<office:master-styles><style:master-page style:name="Standard" style:page-layout-name="Page">
 <style:header><text:p>Collected Poems</text:p></style:header>
</style:master-page></office:master-styles>
<office:body><office:text>
<text:tracked-changes><text:changed-region text:id="cut"><text:deletion><office:change-info>
 <dc:creator>Typist</dc:creator><dc:date>2020-01-01T00:00:00</dc:date></office:change-info>
 <text:p>dirty</text:p></text:deletion></text:changed-region></text:tracked-changes>
<text:table-of-content text:name="Contents"><text:table-of-content-source/><text:index-body>
 <text:p>what the ferry carried<text:tab/>1</text:p><text:p>and then the mill<text:tab/>2</text:p>
</text:index-body></text:table-of-content>
<text:h text:style-name="Heading_20_1" text:outline-level="1">what the ferry carried</text:h>
<text:p>{FIRST[0]}<text:note text:note-class="footnote"><text:note-citation>1</text:note-citation
 ><text:note-body><text:p>In winter.</text:p></text:note-body></text:note></text:p>
<text:p text:style-name="Last">{FIRST[1]}<office:annotation><text:p>Too early?</text:p
 ></office:annotation></text:p>
<text:p>{SECOND[0]}<text:span text:style-name="Hidden">or eight</text:span></text:p>
<text:p>{SECOND[1]}<draw:frame text:anchor-type="char"><draw:text-box><text:p>A draft</text:p
 ></draw:text-box></draw:frame></text:p>
<text:p text:style-name="Titre">and then the mill</text:p>
<text:p>The miller sweeps his <text:change text:change-id="cut"/>dusty floor,</text:p>
<text:p>{MILL[1]}</text:p>
</office:text></office:body></office:document>"""


def page(title, stanza):
    body = ""
    for name, stanzas in POEMS:
        body += title.format(name) + "".join(map(stanza, stanzas))
    return f'<html><head><meta charset="utf-8"></head><body>{body}</body></html>'


def with_breaks(lines):
    return f"<p>{'<br>'.join(lines)}</p>"


def with_empty_paragraphs(lines):
    return "".join(f"<p>{line}</p>" for line in (*lines, "&nbsp;"))


PAGES = {
    "headings": page("<h1>{}</h1>", with_breaks),
    "bold": page("<p><b>{}</b></p>", with_empty_paragraphs),
    "centred": page('<p align="center">{}</p>', with_breaks),
    "larger": page('<p><font size="5">{}</font></p>', with_empty_paragraphs),
    "tables": page("<h2>{}</h2>", lambda x: f"<table><tr><td>{with_breaks(x)}</td></tr></table>"),
}


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    folder = tmp_path_factory.mktemp("libreoffice")
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    office = [system_program("soffice"), profile, "--headless", "--convert-to"]
    sources = {f"{name}.html": text for name, text in PAGES.items()}
    sources["manuscript.fodt"] = MANUSCRIPT
    for name, text in sources.items():
        (folder / name).write_text(text, encoding="utf-8")
    for arguments in (
        ["docx:MS Word 2007 XML", *sources],
        ["doc", "manuscript.fodt"],
        ["odt", "manuscript.fodt"],
    ):
        subprocess.run([*office, *arguments], cwd=folder, check=True, timeout=300)
    return lambda name: (folder / name).read_bytes()


@pytest.mark.parametrize("name", PAGES)
def test_each_layout_gives_the_same_poems(saved, name):
    assert verse(read(saved(f"{name}.docx"))) == POEMS


def test_a_manuscript_gives_its_verse_and_reports_the_rest(saved):
    poems, left_out = read_with_reports(saved("manuscript.docx"))
    assert verse(poems) == POEMS
    assert [poem.poet for poem in poems] == ["", ""]
    for kind in ("contents", "headers", "footnotes", "comments", "hidden", "A draft", "deletions"):
        assert kind in str(left_out)


@pytest.mark.parametrize(("suffix", "kind"), [("doc", "old format"), ("odt", "OpenDocument")])
def test_its_other_formats_are_named(saved, suffix, kind):
    with pytest.raises(InputError, match=kind):
        read(saved(f"manuscript.{suffix}"))
