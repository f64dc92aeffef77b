import pytest
from hypothesis import given
from hypothesis import strategies as st

from phonetics.phones import SYMBOLS
from phonetics.rhyme.endings import rhyming_part
from phonetics.rhyme.kinds import best_kind, rhyme_kind

sounds = st.lists(st.sampled_from(SYMBOLS[1:]), min_size=1, max_size=7).map(tuple)


@pytest.mark.parametrize(
    ("a", "b", "kind"),
    [
        ("night", "knight", "identical"),
        ("hire", "higher", "identical"),
        ("day", "yesterday", "perfect"),
        ("sky", "lullaby", "perfect"),
        ("tomorrow", "sorrow", "perfect"),
        ("here", "near", "perfect"),
        ("fire", "choir", "perfect"),
        ("hour", "flower", "perfect"),
        ("nineteen", "green", "perfect"),
        ("time", "mine", "near"),
        ("love", "enough", "near"),
        ("month", "once", "near"),
        ("silver", "river", "near"),
        ("me", "memory", "near"),
        ("bless", "happiness", "near"),
        ("orange", "door hinge", "near"),
        ("sing", "running", "near"),
        ("dog", "hog", "near"),
        ("baby", "crazy", "near"),
        ("love", "narrative", "none"),
        ("orange", "born", "assonant"),
        ("time", "light", "assonant"),
        ("heard", "yard", "consonant"),
        ("love", "move", "consonant"),
        ("far", "for", "consonant"),
        ("running", "sitting", "consonant"),
        ("tomorrow", "potato", "none"),
        ("away", "tree", "none"),
        ("commitment", "identical", "none"),
    ],
)
def test_kinds(pronouncer, a, b, kind):
    assert rhyme_kind(pronouncer.pronounce(a).phones, pronouncer.pronounce(b).phones) == kind


def test_a_word_with_no_stress_rhymes_from_its_last_vowel():
    assert rhyming_part(("AH0", "M", "HH", "AH0", "M")) == ("AH1", "M")


def test_the_best_reading_decides(dictionary):
    assert best_kind(dictionary["wind"], dictionary["find"]) == "perfect"
    assert best_kind(dictionary["wind"], dictionary["sinned"]) == "perfect"


@given(sounds, sounds)
def test_order_does_not_matter(a, b):
    assert rhyme_kind(a, b) == rhyme_kind(b, a)


@given(sounds)
def test_a_sound_is_identical_to_itself(a):
    assert rhyme_kind(a, a) == "identical"
