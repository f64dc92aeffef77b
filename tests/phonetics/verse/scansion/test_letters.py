import pytest

from phonetics.verse.scansion.letters import syllable_spans, vowel_spans

PARTED = """
    ta|ble hoped wan|ted be|ing po|et fi|re be|yond lan|guage ra|di|ant flow|er Phoe|bus be|lo|vèd
    sun-|flow|er some|thing eyes
"""


@pytest.mark.parametrize("parted", PARTED.split())
def test_a_word_is_cut_into_its_syllables(parted):
    pieces, word = parted.split("|"), parted.replace("|", "")
    spans = syllable_spans(word, vowel_spans(word, len(pieces)))
    assert [word[start:end] for start, end in spans] == pieces
