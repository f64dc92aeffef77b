from corpus.formats.poems import Poem, Stanza
from corpus.research.experiments.couplets import split_couplets


def test_pairs_rhyming_lines_and_holds_out_the_test_poets(pronouncer):
    stanzas = (
        Stanza(("day", "night", "way", "say"), tuple("abaa")),
        Stanza(("wrong", "length"), tuple("aabb")),
        Stanza(("* * *", "cat"), tuple("aa")),
    )
    held_out = (Stanza(("sea", "tree"), tuple("aa")),)
    poems = [("pope", Poem("", "", stanzas)), ("swift", Poem("", "", held_out))]
    training, test = split_couplets(poems, pronouncer)
    assert [(a.text, b.text) for a, b in training] == [("day", "way"), ("way", "say")]
    assert [(a.text, b.text) for a, b in test] == [("sea", "tree")]
