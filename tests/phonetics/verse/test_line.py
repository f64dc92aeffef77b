import pytest

from phonetics.rhyme.kinds import rhyme_between


@pytest.mark.parametrize(
    ("text", "stresses"),
    [
        ("The curfew tolls the knell of parting day", "0101010101"),
        ("of glimmerings in stone", "010001"),
        ("What is this thing there in the night", "00010001"),
        ("and you know it", "0010"),
        ("I give it all to thee", "010101"),
        ("???", ""),
    ],
)
def test_stresses_are_those_of_speech(pronouncer, text, stresses):
    line = pronouncer.read(text)
    assert (line.stresses, line.syllables) == (stresses, len(stresses))


@pytest.mark.parametrize(
    ("first", "second", "kind"),
    [
        ("he is a poet", "and you know it", "perfect"),
        ("and you know it", "so why not show it", "perfect"),
        ("come and kiss me", "and sing to me", "identical"),
        ("all through the night", "a wandering knight", "identical"),
        ("ice cream", "I scream", "identical"),
        ("a rusty door hinge", "an orange", "near"),
        ("I shed a tear/T EH1 R/", "for you, my dear", "consonant"),
        ("I shed a tear", "for you, my dear", "perfect"),
        ("the class of 99", "above", "none"),
    ],
)
def test_how_two_lines_rhyme(pronouncer, first, second, kind):
    a, b = (pronouncer.pronounce(text).end for text in (first, second))
    assert rhyme_between(a, b) == rhyme_between(b, a) == kind
