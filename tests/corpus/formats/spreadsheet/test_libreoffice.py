"""Files as a real spreadsheet program saves them."""

import subprocess
from xml.sax.saxutils import escape

import pytest

from tests.corpus.formats.spreadsheet.sheets import CART, KILN, Sheet, cell
from tests.needs import system_program

SPEECH = ('"Sit down," he said; "the café’s shut', 'And so, I fear, is every hut."')
POEMS = [("The Kiln", "Poet One", [KILN, SPEECH]), ("1999", "Poet Two", [CART])]
LINE_ROWS = [
    ["The Kiln", "Poet One", KILN[0]],
    *(["", "", line] for line in (KILN[1], "", *SPEECH)),
    [1999, "Poet Two", CART[0]],
    ["", "", CART[1]],
]
SHEETS = {
    "poems": [
        ["Title", "Poet", "Lines", "Poem"],
        ["The Kiln", "Poet One", 4, cell(KILN, SPEECH)],
        [1999, "Poet Two", 2, cell(CART)],
    ],
    "lines": [["My poems"], [""], ["Title", "Poet", "Line"], *LINE_ROWS],
    "headless": LINE_ROWS,
    "column": [[line] for line in (*KILN, "", *SPEECH)],
}
# The delimiter and the quotation mark by their codes; the encoding, of which 76 is UTF-8, 1 is
# Windows-1252 and 65535 is UTF-16; and, seventh, whether all text is quoted.
FILTERS = ["44,34,76", "59,34,1,1,,0,false", "9,34,65535,1,,0,false", "9,34,76,1,,0,true"]
DOCUMENT = """<?xml version="1.0" encoding="UTF-8"?>
<office:document xmlns:office="urn:oasis:names:tc:opendocument:xmlns:office:1.0"
 xmlns:table="urn:oasis:names:tc:opendocument:xmlns:table:1.0"
 xmlns:text="urn:oasis:names:tc:opendocument:xmlns:text:1.0"
 office:version="1.2" office:mimetype="application/vnd.oasis.opendocument.spreadsheet">
<office:body><office:spreadsheet><table:table table:name="Poems">{}</table:table>
</office:spreadsheet></office:body></office:document>"""


def flat_cell(value):
    if isinstance(value, int):
        return f'<table:table-cell office:value-type="float" office:value="{value}"/>'
    paragraphs = "".join(f"<text:p>{escape(line)}</text:p>" for line in value.splitlines())
    return f"<table:table-cell>{paragraphs}</table:table-cell>"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("libreoffice")
    for name, rows in SHEETS.items():
        table = (f"<table:table-row>{''.join(map(flat_cell, r))}</table:table-row>" for r in rows)
        (folder / f"{name}.fods").write_text(DOCUMENT.format("".join(table)), "utf-8")
    return folder


@pytest.mark.parametrize("options", FILTERS)
def test_sheets_that_libreoffice_saves(folder, options, tmp_path):
    subprocess.run(
        [
            *(system_program("soffice"), f"-env:UserInstallation={(folder / 'profile').as_uri()}"),
            *("--headless", "--convert-to", f"csv:Text - txt - csv (StarCalc):{options}"),
            *("--outdir", tmp_path, *folder.glob("*.fods")),
        ],
        check=True,
        capture_output=True,
        timeout=120,
    )
    read = {name: Sheet((tmp_path / f"{name}.csv").read_bytes()).poems for name in SHEETS}
    assert read == dict.fromkeys(SHEETS, POEMS) | {"column": [("", "", [KILN, SPEECH])]}
