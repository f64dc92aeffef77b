"""The lines that Markdown's blocks show, from the HTML that they are or become."""

from collections import Counter
from html.parser import HTMLParser

from markdown_it.common.html_blocks import block_names

from corpus.formats.poems import clean
from corpus.formats.typeset import Document, Line, Look

_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_STANZAS = {"p", "pre", "blockquote", "table", "ul", "ol", "hr", *_HEADINGS}
_UNREAD = {
    "script": "scripts",
    "style": "style sheets",
    "nav": "menus",
    "figcaption": "captions",
    "audio": "recordings",
    "video": "recordings",
    "iframe": "embedded pages",
    "svg": "pictures",
    "del": "struck-out words",
    "s": "struck-out words",
    "strike": "struck-out words",
}
_INLINE = {
    *("a", "abbr", "b", "big", "cite", "code", "em", "font", "i", "ins", "kbd", "mark", "nobr"),
    *("picture", "poem", "q", "small", "span", "strong", "sub", "sup", "time", "tt", "u", "wbr"),
}
_KNOWN = {*block_names, *_STANZAS, *_UNREAD, *_INLINE, "br", "img"}
_WIDE_SPACES = str.maketrans({"\xa0": " ", "\u2002": "  ", "\u2003": "    "})


class Page(HTMLParser):
    """As a browser would show it, except that the end of a line in the file always ends one."""

    def __init__(self, document: Document, numbers: list[int]):
        super().__init__()
        self._document, self._numbers = document, numbers
        self._open: Counter[str] = Counter()
        self._texts: list[str] = []
        self._row = self._start = 0  # in `numbers`: where we are, and where this line began
        self._break_row = -1  # of the last <br>
        self._gap = self._breaks = self._level = 0
        self._is_bold = self._is_link = True  # so far, in this line
        self._has_only_links = True  # so far, in this block
        self._is_apart = True  # whether a block has started since the last line

    def show(self, html: str, row: int, gap: int) -> None:
        self._row, self._gap, self._breaks = row, self._gap + gap, 0
        lines, self._has_only_links = self._document.lines, True
        first = len(lines)
        self.feed(html)
        self.close()
        self.reset()
        self._end_line()
        if self._has_only_links and lines[first:]:  # such as "Back to the index"
            self._document.leave_out(lines[first].number, "A link", lines[first].text)
            del lines[first:]
        for tag in {*_INLINE, *_HEADINGS, "del", "s", "strike"}:  # these end with a block
            self._open[tag] = 0

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        source = self.get_starttag_text() or ""
        if tag not in _KNOWN and "-" not in tag:
            self.handle_data(source)  # words in angle brackets
            return
        self._row += source.count("\n")
        if tag == "br":
            self._end_line()
            self._breaks, self._break_row = self._breaks + 1, self._row
        elif tag == "img" or tag in _UNREAD:
            self._document.leave_out_all(self._number(self._row), _UNREAD.get(tag, "pictures"))
        self._pass(tag)
        self._open[tag] += 1

    def handle_endtag(self, tag: str) -> None:
        if tag == "br" and not self._open[tag]:  # browsers take </br> for a break
            self.handle_starttag(tag, [])
        self._pass(tag)
        self._open[tag] = max(self._open[tag] - 1, 0) if tag != "br" else 0

    def handle_data(self, data: str) -> None:
        is_unread = any(self._open[tag] for tag in _UNREAD)
        for index, text in enumerate(data.split("\n")):
            if index:
                if self._open["pre"] and not clean("".join(self._texts)) and not self._is_apart:
                    self._gap += 1
                if self._row == self._break_row and not clean("".join(self._texts)):
                    self._texts = []  # what trails a <br> is no line
                self._end_line()
                self._row += 1
            if text and not is_unread:
                self._add(text)

    def _add(self, text: str) -> None:
        if not self._texts:
            self._start = self._row
        self._texts.append(text)
        if any(letter.isalnum() for letter in text):
            self._is_bold &= bool(self._open["b"] or self._open["strong"])
            self._is_link &= bool(self._open["a"])
            self._level = max(level * bool(self._open[tag]) for tag, level in _HEADINGS.items())

    def _pass(self, tag: str) -> None:
        if tag in block_names or tag in _STANZAS:
            self._end_line()
        if tag in _STANZAS:
            self._is_apart = True

    def _end_line(self) -> None:
        text = "".join(self._texts)
        if clean(text):
            self._keep(text.translate(_WIDE_SPACES).rstrip())
        elif text.strip(" \t") and not self._open["pre"]:  # &nbsp; holds a blank line open
            self._gap, self._breaks = self._gap + 1, 0
        self._texts, self._level, self._is_bold, self._is_link = [], 0, True, True

    def _keep(self, text: str) -> None:
        number, lines = self._number(self._start), self._document.lines
        has_words = any(letter.isalnum() for letter in text)
        gap = max(self._gap + max(self._breaks - 1, 0), int(self._is_apart))
        self._has_only_links &= has_words and self._is_link and not self._level
        if self._level and lines and lines[-1].level and not gap:  # a heading with a break in it
            lines[-1].text += " " + clean(text)
        else:
            look = Look(is_bold=has_words and self._is_bold)
            lines.append(Line(number, text, gap, look, self._level))
        self._gap, self._breaks, self._is_apart = 0, 0, False

    def _number(self, row: int) -> int:
        return self._numbers[min(row, len(self._numbers) - 1)]
