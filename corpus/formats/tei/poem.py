"""A finished element as a poem."""

from dataclasses import dataclass, field, replace

from corpus.formats.poems import Poem, Problem, Stanza, annotated, from_margin
from corpus.formats.tei import headings, indents, schemes, spacing, text
from corpus.formats.tei.lines import Gathering, Line, Run
from corpus.formats.tei.tree import REMOVED, Node
from corpus.formats.tei.writing import LOOSE_LINES

_SONNET = 14  # lines


@dataclass
class Edition:
    """What a document says about how it was encoded."""

    is_ours: bool = False
    is_tokenised: bool = False  # GutenTag puts spaces around all punctuation
    renditions: dict[str, str] = field(default_factory=dict)  # CSS, by its name

    def texts(self, lines: list[Line]) -> list[str]:
        if self.is_ours:
            return [" ".join(map(text.verbatim, parts)) for parts in lines]
        found = text.texts(lines)
        return list(map(spacing.without_stray_spaces, found)) if self.is_tokenised else found


def read(node: Node, edition: Edition) -> list[Poem] | list[Problem]:
    """The poem or, if none of its lines has words, what became of them."""
    gathered = Gathering(node)
    problems = gathered.problems
    lines = [line for run in gathered.runs for line in run.lines]
    texts = dict(zip((line[0] for line in lines), edition.texts(lines), strict=True))
    runs: list[Run] = []
    loose: list[str] = []
    for run in gathered.runs:
        kept = []
        for line in run.lines:
            words = texts[line[0]]
            if text.MISSING in words and not edition.is_ours:
                words = _legible(words, line[0], problems)
            elif not words and _is_struck_out(line[0]):
                problems.append(Problem(line[0].line, "This line is deleted, and was left out."))
            if words:
                kept.append(line)
        if run.group.type == LOOSE_LINES:
            loose += (texts[line[0]] for line in kept)
        elif kept:
            runs.append(Run(run.group, kept))
    if not runs and not loose:
        return problems
    stanzas = from_margin(_stanzas(runs, texts, edition))
    poet, title = headings.poet_of(node), headings.title_of(node)
    return [Poem(poet, title, stanzas, tuple(loose), tuple(problems), _doubts(node))]


def _legible(words: str, line: Node, problems: list[Problem]) -> str:
    if any(map(str.isalpha, words)):
        problems.append(Problem(line.line, f"Something is missing from “{words[:80]}”."))
        return words
    problems.append(Problem(line.line, "The words of this line are missing, so it was left out."))
    return ""


def _is_struck_out(line: Node) -> bool:
    return any(node.get("was") in ("del", "surplus") for node in line.descendants(REMOVED))


def _stanzas(runs: list[Run], texts: dict[Node, str], edition: Edition) -> list[Stanza]:
    labelled = [(run.group, [schemes.line_label(line[-1]) for line in run.lines]) for run in runs]
    stanzas = []
    for run, (scheme, shared) in zip(runs, schemes.read(labelled, edition.is_ours), strict=True):
        starts = [line[0] for line in run.lines]
        number = (run.group if run.group.tag == "lg" else starts[0]).line
        stanza = annotated((texts[start] for start in starts), scheme, number, shared)
        if run.group.attributes.get("rhyme") == "":
            stanza = replace(stanza, problems=(Problem(number, "The rhyme attribute is empty."),))
        spaces = tuple(indents.of_line(start, edition.renditions) for start in starts)
        stanzas.append(replace(stanza, indents=spaces))
    return stanzas


def _doubts(poem: Node) -> tuple[Problem, ...]:
    """Each once, where it first arose."""
    lines: dict[str, int] = {}
    is_marked = headings.is_marked_as_poem(poem)
    for node in (poem, *poem.descendants()):
        if node.doubt:
            lines.setdefault(node.doubt, node.line)
        if node is not poem and not is_marked and _may_be_a_poem(node):
            lines.setdefault("Its numbered parts may be poems of their own.", node.line)
    return tuple(Problem(line, doubt) for doubt, line in lines.items())


def _may_be_a_poem(part: Node) -> bool:
    return headings.is_number(part.title) and (part.verse == _SONNET or bool(part.first("lg")))
