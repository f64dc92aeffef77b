from io import BytesIO

from corpus.formats.files import VerseFile
from corpus.research.datasets import packaged_pronouncer
from tests.corpus.formats.reading import read

NAMESPACE = ' xmlns="http://www.tei-c.org/ns/1.0"'
PAIR = ("The heron waits beside the weir,", "And counts the minnows swimming near.")
COUPLET = "<l>{}</l><l>{}</l>".format(*PAIR)
STANZA = f"<lg>{COUPLET}</lg>"


def lines(count):
    return "<l>a line</l>" * count


def document(body, namespace=NAMESPACE, author="One, Poet, 1716-1771", front="", back=""):
    header = f"<titleStmt><title>Book</title><author>{author}</author></titleStmt>"
    text = f"<text>{front}<body>{body}</body>{back}</text>"
    return f"<TEI{namespace}><teiHeader>{header}</teiHeader>{text}</TEI>"


def poem_of(content):
    (poem,) = read(document(f'<div type="poem"><head>The Weir</head>{content}</div>'))
    return poem


def read_all(text):
    """The poems, and the messages about what was left out between them."""
    file = VerseFile(BytesIO(text.encode()), "poems")
    return list(file.poems(packaged_pronouncer())), [found.message for found in file.left_out]
