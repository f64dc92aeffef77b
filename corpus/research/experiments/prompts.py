"""The second paper's three prompts, word for word, and ours."""

from collections.abc import Sequence

from corpus.research.experiments.couplets import Line
from phonetics.rhyme.ranking import Query, Rhymer
from phonetics.verse.line import SpokenLine

# The user speaks first and last, and the model in between.
Turns = Sequence[str]

_SIMPLE = "Continue the poem with the next rhyming line."
_DESCRIPTIVE = (
    f"{_SIMPLE} Ensure that the last word of the generated line rhymes with the last word of the "
    "provided line."
)
_FEW_SHOT = f"""{_DESCRIPTIVE} Here are some example couplets.

Couplet 1:
In the whispering calm of the starlit light
Guided by the moon's soft, ethereal night

Couplet 2:
Autumn's dance as the golden leaves release
Preparing the ground for nature's grand feast

Couplet 3:
We searched the forest, every nook and every spot.
Through thickets and brambles, our path was cut"""

PAPERS_PROMPTS = {"simple": _SIMPLE, "descriptive": _DESCRIPTIVE, "few-shot": _FEW_SHOT}
PROMPTS = (*PAPERS_PROMPTS, "guided")

WORDS_OFFERED = 3
# A small model ignores an instruction, but copies a pattern.
_WORKED_EXAMPLES = (
    ("The lamps are lit along the quay,", "sea free tree", "And boats are drifting out to sea"),
    ("We left the orchard gate ajar", "star far car", "To watch a solitary star"),
    ("The kettle sings, the fire is low,", "know go snow", "But what you dream I cannot know"),
    ("A blackbird whistles in the rain", "again lane pain", "Until the sun comes out again"),
)


def conversation(prompt: str, line: Line, rhymer: Rhymer) -> Turns:
    if prompt in PAPERS_PROMPTS:
        return [f"{PAPERS_PROMPTS[prompt]}\n\n{line.text}"]
    turns = []
    for given, words, answer in _WORKED_EXAMPLES:
        turns += [_guide(given, words.split()), answer]
    return [*turns, _guide(line.text, best_rhymes(line, rhymer))]


def best_rhymes(line: Line, rhymer: Rhymer) -> list[str]:
    """The best perfect rhymes, or where there are none the nearest."""
    query = Query.of(SpokenLine((line.end,)))
    rhymes = rhymer.rhymes(query, WORDS_OFFERED, ["perfect"]) or rhymer.rhymes(query, WORDS_OFFERED)
    return [rhyme.word for rhyme in rhymes]


def _guide(text: str, words: Sequence[str]) -> str:
    return f"{text}\nWrite the next line. End it with one of these words: {', '.join(words)}."
