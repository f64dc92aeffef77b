import pytest

from corpus.models import Stanza
from corpus.reviewing.deciding import decide
from corpus.reviewing.queue import Place, Queue, why
from tests.stanzas import BARE, DOUBLE, RIGHT, WRONG, latest


def positions(poem, **narrowing):
    return [stanza.position for stanza in Queue(poet=poem.poet_id, **narrowing).stanzas()]


def test_the_sound_stanza_comes_last_and_each_says_why(poem, stanzas):
    assert positions(poem)[-1] == RIGHT
    assert all(map(why, stanzas))
    assert any("“day” and “bell”" in sentence for sentence in why(stanzas[WRONG]))


@pytest.mark.parametrize(
    ("reason", "position"),
    [
        ("wrong_length", DOUBLE),
        ("no_scheme", BARE),
        ("false_rhyme", WRONG),
        ("missed_rhyme", WRONG),
    ],
)
def test_narrowing_by_reason(poem, reason, position):
    assert positions(poem, reason=reason) == [position]


def test_a_stanza_leaves_when_approved_and_returns_first_when_disputed(poem, stanzas, ann, ben):
    decide(stanzas[RIGHT], ann, "abcd", 0)
    assert RIGHT not in positions(poem)
    assert positions(poem, status="approved") == [RIGHT]
    decide(stanzas[RIGHT], ben, "aabb", latest())
    assert positions(poem)[0] == RIGHT
    assert positions(poem, reason="disagreement") == positions(poem, status="disputed") == [RIGHT]


def test_going_on_meets_each_stanza_once_even_among_ties(poem):
    Stanza.objects.filter(poem=poem, position__in=[RIGHT, BARE]).update(suspicion=0.1)
    queue = Queue(collection=poem.collection_id)
    met = [queue.stanzas().first()]
    while following := queue.following(met[-1], Place.of(met[-1])):
        met.append(following)
    assert met == list(queue.stanzas())
    assert queue.following(met[2], None) == met[0]
