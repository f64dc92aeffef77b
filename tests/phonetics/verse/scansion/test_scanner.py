import random

import pytest

from phonetics.verse.scansion.metres import Metre
from phonetics.verse.scansion.scanner import scan

PENTAMETERS = [
    "The kettle sings upon the kitchen stove,",
    "And all the cups are waiting on the shelf;",
    "A sparrow taps against the window pane,",
    "And then he turns to quarrel with himself.",
    "The morning comes across the sleeping farm,",
    "And lays a yellow hand along the wall.",
]
COMMON_METRE = [
    "The miller had a little boat",
    "He kept beside the mill,",
    "And when the moon was on the pond",
    "He rowed it round the hill.",
]
LIMERICK = [
    "A baker who lived by the sea",
    "Put a handful of salt in his tea;",
    "When they asked him the cause",
    "He replied, with a pause,",
    "It reminds me of home, don't you see.",
]
TROCHEES = [
    "Down the valley ran the river,",
    "Past the orchard, past the meadow,",
    "Under bridges green with ivy,",
    "Ever singing, ever falling.",
]
DACTYLS = [
    "Over the meadow and under the willows,",
    "Merrily, merrily wandered the bee,",
    "Carrying honey to bring to his fellows,",
    "Humming a tune as he flew to the tree.",
]
FREE_VERSE = [
    "I left the groceries on the bus again,",
    "oranges,",
    "a loaf, the expensive coffee that you said we should stop buying,",
    "and walked home",
    "thinking about whoever finds them tonight in the depot",
    "under those terrible lights.",
]


@pytest.fixture
def scanned(pronouncer):
    return lambda *stanzas: scan(stanzas, [pronouncer.read_all(stanza) for stanza in stanzas])


@pytest.fixture
def among_pentameters(scanned):
    return lambda line: scanned([*PENTAMETERS, line]).lines[-1]


@pytest.mark.parametrize(
    ("lines", "metre"),
    [
        (PENTAMETERS, Metre("iambic", (5,))),
        (COMMON_METRE, Metre("iambic", (4, 3))),
        (LIMERICK, Metre("anapestic", (3, 3, 2, 2, 3))),
        (TROCHEES, Metre("trochaic", (4,))),
        (DACTYLS, Metre("dactylic", (4,))),
        (FREE_VERSE, None),
    ],
)
def test_a_metre_is_named_and_a_sound_poem_has_no_fault(scanned, lines, metre):
    poem = scanned(lines)
    assert poem.metre == metre
    assert not any(line.fault for line in poem.lines)


def test_each_stanza_has_its_own_metre(scanned):
    poem = scanned(PENTAMETERS, COMMON_METRE, PENTAMETERS)
    assert [stanza.metre.feet for stanza in poem.stanzas] == [(5,), (4, 3), (5,)]
    assert poem.metre.name == "iambic pentameter"


@pytest.mark.parametrize(
    "line",
    [
        "It is the friend of every wand'ring cat",
        "The flowers we gathered wither hour by hour",
        "And many a cart has rattled down the lane",
        "We never thought about the expense of coal",
        "We never thought about th' expense of coal",
        "The rain of heaven is dripping through the roof",
        "A heav'nly smell of bacon fills the hall",
        "And there my own belovèd sits and sews",
        "And there the crooked, wrinkled, aged man",
        "I know that I 'm a stranger in the town",
        "The glittering frost is lying on the field",
    ],
)
def test_elision_and_expansion_keep_a_line_sound(among_pentameters, line):
    found = among_pentameters(line)
    assert (found.positions, found.fault) == ("-+" * 5, None)


def test_a_slurred_syllable_is_heard_but_not_counted(among_pentameters):
    found = among_pentameters("The glittering frost is lying on the field")
    assert (found.beats[:5], found.stresses[:5], len(found.feet)) == ("-+~-+", "-+--+", 5)


@pytest.mark.parametrize(
    ("line", "feet", "variation"),
    [
        ("Under the bridge the water hurries by", "+- -+ -+ -+ -+", "inversion"),
        ("The baker sets his loaves beside the window", "-+ -+ -+ -+ -+ -", "feminine ending"),
        ("The cold grey stones are lying in the stream", "-+ ++ -+ -+ -+", "spondee"),
    ],
)
def test_variations_are_named_and_are_no_faults(among_pentameters, line, feet, variation):
    found = among_pentameters(line)
    assert (found.feet[:2], len(found.feet)) == (feet.split()[:2], len(feet.split()))
    assert variation in found.variations
    assert found.fault is None


@pytest.mark.parametrize(
    ("line", "word", "reason"),
    [
        ("The farmer drives his cattle to the big market", None, "a syllable too many"),
        ("The farmer drives his cattle down lanes", None, "a syllable too few"),
        ("The farmer drives his cattle down the lane again", "again", "a foot too many"),
        ("The farmer drives his cows", "cows", "two feet too few"),
        ("Mother always folded blankets like a nurse", None, "“folded” falls on a weak beat"),
        ("Mother always folded yellow blankets", "folded", "“folded” falls on a weak beat"),
    ],
)
def test_a_broken_line_says_where_and_why(scanned, line, word, reason):
    *sound, broken = scanned([*PENTAMETERS, line]).lines
    assert reason in broken.fault.reason
    assert word in (None, broken.fault.word.text)
    assert not any(line.fault for line in sound)


def test_syllables_are_tied_to_their_letters(among_pentameters):
    text = "“The lonely, wand’ring seasons hurry by”"
    pieces = [text[start:end] for start, end in among_pentameters(text).spans]
    assert "|".join(pieces) == "The|lone|ly|wand’|ring|sea|sons|hur|ry|by"


def test_a_silent_line_takes_no_turn(scanned):
    poem = scanned([*COMMON_METRE[:1], "* * *", *COMMON_METRE[1:]], ["你好"], [])
    assert [len(line.beats) for line in poem.lines] == [8, 0, 6, 8, 6, 0]
    assert [stanza.metre for stanza in poem.stanzas] == [Metre("iambic", (4, 3)), None, None]
    assert scanned().metre is None


def test_any_text_has_a_mark_and_letters_for_each_syllable(scanned):
    chance = random.Random(0)
    odd = "hmm shh 1914 $5.50 & th' 's o'er İs ﬁre naïve the a fire being flowered w U.S.A. -- æon"
    words = [*odd.split(), "x" * 60, "-".join(["every"] * 8), *" ".join(PENTAMETERS).split()]
    for _ in range(150):
        sizes = chance.choices((1, 1, 2, 5, 8, 40), k=chance.randint(1, 4))
        texts = [" ".join(chance.choices(words, k=size)) for size in sizes]
        texts += PENTAMETERS * chance.randint(0, 1)
        for text, line in zip(texts, scanned(texts).lines, strict=True):
            assert len(line.stresses) == len(line.beats) == len(line.spans)
            assert all(0 <= start < end <= len(text) for start, end in line.spans)
            assert len("".join(line.feet)) in (0, len(line.positions))
