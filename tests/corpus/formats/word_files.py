"""Small .docx files, written as Word writes them."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

_OPEN_XML = "http://schemas.openxmlformats.org"
_NAMES = (
    f'xmlns:w="{_OPEN_XML}/wordprocessingml/2006/main" '
    f'xmlns:mc="{_OPEN_XML}/markup-compatibility/2006"'
)
_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml"
_PARTS = {"document": "document.main", "styles": "styles", "header": "header"}
BOLD, CENTRED = "<w:b/>", '<w:jc w:val="center"/>'
EMPTY, PAGE = "<w:p/>", '<w:p><w:r><w:br w:type="page"/></w:r></w:p>'


def style(key, name, base="", paragraph="", text=""):
    return (
        f'<w:style w:type="paragraph" w:styleId="{key}"><w:name w:val="{name}"/>'
        f'<w:basedOn w:val="{base}"/><w:pPr>{paragraph}</w:pPr><w:rPr>{text}</w:rPr></w:style>'
    )


def spaced(after):
    return f'<w:spacing w:after="{after}"/>'


# As German Word has them: only their keys are translated.
STYLES = "".join(
    [
        '<w:docDefaults><w:rPrDefault><w:rPr><w:sz w:val="22"/></w:rPr></w:rPrDefault>',
        f"<w:pPrDefault><w:pPr>{spaced(160)}</w:pPr></w:pPrDefault></w:docDefaults>",
        style("Titel", "Title"),
        style("Untertitel", "Subtitle"),
        style("berschrift1", "heading 1"),
        style("Gedichttitel", "Gedichttitel", "berschrift1"),
        style("Gliederung", "Gliederung", paragraph='<w:outlineLvl w:val="0"/>'),
        style("Verzeichnis1", "toc 1"),
        style("Vers", "Vers", paragraph="<w:contextualSpacing/>"),
        style("Ring", "Ring", "Ring"),
    ]
)


def run(text, look=""):
    text = text.replace("\n", '</w:t><w:br/><w:t xml:space="preserve">')
    text = text.replace("\t", '</w:t><w:tab/><w:t xml:space="preserve">')
    return f'<w:r><w:rPr>{look}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def p(content, style="", layout="", look=""):
    """A paragraph of text, or of markup."""
    content = content if content.startswith("<") else run(content, look)
    named = f'<w:pStyle w:val="{style}"/>' if style else ""
    return f"<w:p><w:pPr>{named}{layout}</w:pPr>{content}</w:p>"


def each(lines, **options):
    return "".join(p(line, **options) for line in lines)


def zipped(parts):
    content = BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED) as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    return content.getvalue()


def _links(targets):
    links = "".join(
        f'<Relationship Id="{kind}" Target="{target}" '
        f'Type="{_OPEN_XML}/officeDocument/2006/relationships/{kind}"/>'
        for kind, target in targets.items()
    )
    return f'<Relationships xmlns="{_OPEN_XML}/package/2006/relationships">{links}</Relationships>'


def docx(*body, header="", more=None):
    types = "".join(
        f'<Override PartName="/word/{name}.xml" ContentType="{_TYPE}.{kind}+xml"/>'
        for name, kind in _PARTS.items()
    )
    parts = {
        "[Content_Types].xml": (
            f'<Types xmlns="{_OPEN_XML}/package/2006/content-types">{types}</Types>'
        ),
        "_rels/.rels": _links({"officeDocument": "word/document.xml"}),
        "word/_rels/document.xml.rels": _links({"styles": "styles.xml", "header": "header.xml"}),
        "word/document.xml": f"<w:document {_NAMES}><w:body>{''.join(body)}</w:body></w:document>",
        "word/styles.xml": f"<w:styles {_NAMES}>{STYLES}</w:styles>",
        "word/header.xml": f"<w:hdr {_NAMES}>{header}</w:hdr>",
    }
    return zipped(parts | (more or {}))
