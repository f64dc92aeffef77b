"""A small poem for the desk's tests, with a fault of each kind in its schemes."""

from corpus.formats import poems as given
from corpus.models import Poem, Review
from corpus.poems.importing import add_poems
from corpus.reviewing.reverting import last_standing, set_undone

CROSSED = (
    "The ferry left us at the close of day",
    "With nothing but a lantern and a bell",
    "We watched its little window slide away",
    "And had no tale that we could bear to tell",
)
COUPLETS = (
    "The miller's cat was sleeping in the sun",
    "The miller's work was very nearly done",
    "A heron stood as quiet as a priest",
    "And had the shallow river for his feast",
)
BALLAD = (
    "She took the road beside the wood",
    "And did not stop till night",
    "For there beyond the furthest field",
    "She saw a kitchen light",
)
COLLECTION = "For the desk"
WRONG, RIGHT, DOUBLE, BARE = range(4)
POEM = given.Poem(
    "The Ferry Poet",
    "The Ferry",
    (
        given.Stanza(CROSSED, tuple("aabb")),
        given.Stanza(COUPLETS, tuple("ppqq")),
        given.Stanza(BALLAD + BALLAD[::-1], tuple("abcb")),
        given.Stanza(COUPLETS[:2]),
    ),
)


def store(poem=POEM):
    add_poems([("ferry.txt", poem)], COLLECTION)
    return Poem.objects.get(collection__name=COLLECTION, title=poem.title)


def stanzas_of(poem):
    return list(poem.stanzas.order_by("position"))


def latest():
    """What a curator has seen who has just opened a page."""
    return Review.objects.order_by("pk").values_list("pk", flat=True).last() or 0


def state(poem):
    """All that the rest of the site reads of a poem."""
    return [
        (
            stanza.position,
            "".join(stanza.scheme),
            "".join(stanza.poem_scheme),
            stanza.status,
            (stanza.suggested, stanza.suspicion, stanza.reasons),
            [line.text for line in stanza.lines.order_by("position")],
            sorted(stanza.pairs.values_list("first", "second")),
        )
        for stanza in stanzas_of(poem)
    ]


def undo(curator):
    set_undone(last_standing(curator), curator, True)
