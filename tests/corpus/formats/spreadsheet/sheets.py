import csv
import io

from corpus.formats.files import VerseFile
from corpus.research.datasets import packaged_pronouncer

KILN = ("The potter banks her kiln at night,", "And leaves the yard without a light.")
CART = ("A cart goes by with empty churns,", "And rattles where the towpath turns.")
OWL = ("An owl has claimed the signal box", "And keeps a record of the fox.")
TWO_POEMS = [("The Kiln", "Poet One", [KILN]), ("Empty Churns", "Poet Two", [CART])]


def cell(*stanzas):
    return "\n\n".join("\n".join(stanza) for stanza in stanzas)


def saved(rows, delimiter=",", **options):
    csv.writer(text := io.StringIO(), delimiter=delimiter, **options).writerows(rows)
    return text.getvalue()


class Sheet:
    """All that is read from rows, or from a file's text or bytes."""

    def __init__(self, content, name="poems.csv"):
        content = saved(content) if isinstance(content, list) else content
        file = VerseFile(
            io.BytesIO(content.encode() if isinstance(content, str) else content), name
        )
        self.read = list(file.poems(packaged_pronouncer()))
        self.poems = [(p.title, p.poet, [s.lines for s in p.stanzas]) for p in self.read]
        self.lines = [line for poem in self.read for line in poem.lines]
        self.stanzas = [stanza for poem in self.read for stanza in poem.stanzas]
        self.doubts = [doubt.message for poem in self.read for doubt in poem.doubts]
        self.left_out = [(problem.line, problem.message) for problem in file.left_out]
