from io import BytesIO

from corpus.formats.files import VerseFile
from corpus.research.datasets import packaged_pronouncer
from phonetics.schemes.notation import canonical

FIRST = ("The café shuts — it’s ten to six,", "Before the town’s awake,")
SECOND = ("With seven crates, “all cabbages”,", "To carry down the lake.")
FERRY = "The Ferry\n\n{}\n{}\n\n{}\n{}\n".format(*FIRST, *SECOND)
OWL = ("The owl sits late inside the beech,", "A little out of sight and reach.")
BUS = ("The last bus leaves the empty square", "With one cold driver and one fare.")
TEA = ("The kettle grumbles on the hob;", "It never liked the morning job.")


def typed(lines):
    return "\n".join(lines)


def read(content, name="poems", **options):
    content = content.encode() if isinstance(content, str) else content
    return list(VerseFile(BytesIO(content), name, **options).poems(packaged_pronouncer()))


def verse(poems):
    return [(poem.title, [stanza.lines for stanza in poem.stanzas]) for poem in poems]


def schemes(poems):
    return ["".join(stanza.scheme) for poem in poems for stanza in poem.stanzas]


def essence(poems):
    """What a round trip must keep: all the text, and which lines rhyme."""
    return [
        (
            poem.poet,
            poem.title,
            [(s.lines, canonical(s.scheme), s.poem_scheme) for s in poem.stanzas],
            poem.loose_lines,
        )
        for poem in poems
    ]


def read_with_reports(content, name="poems", **options):
    """The poems, and the messages about what was left out, each with its line."""
    file = VerseFile(
        BytesIO(content.encode() if isinstance(content, str) else content), name, **options
    )
    poems = list(file.poems(packaged_pronouncer()))
    return poems, [(problem.line, problem.message) for problem in file.left_out]
