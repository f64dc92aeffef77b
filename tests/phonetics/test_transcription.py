import pytest
from hypothesis import given
from hypothesis import strategies as st

from phonetics.errors import InputError
from phonetics.ipa import from_ipa, to_ipa
from phonetics.phones import SYMBOLS, stresses, unstressed
from phonetics.syllables import syllables
from phonetics.transcription import parse_phones

PHONES = st.lists(st.sampled_from(SYMBOLS[1:]), min_size=1, max_size=12).map(tuple)


@pytest.mark.parametrize(
    ("word", "divided", "ipa"),
    [
        ("silver", "S IH1 L . V ER0", "ˈsɪlvɚ"),
        ("whisper", "W IH1 S . P ER0", "ˈwɪspɚ"),
        ("astray", "AH0 . S T R EY1", "əˈstɹeɪ"),
        ("singer", "S IH1 NG . ER0", "ˈsɪŋɚ"),
        ("lullaby", "L AH1 . L AH0 . B AY2", "ˈlʌləˌbaɪ"),
        ("hmm", "HH M", "hm"),
    ],
)
def test_syllables_and_ipa(dictionary, word, divided, ipa):
    phones = dictionary[word][0]
    assert " . ".join(map(" ".join, syllables(phones))) == divided
    assert to_ipa(phones) == ipa


@pytest.mark.parametrize(
    ("typed", "phones"),
    [
        ("b uw b ah", "B UW1 B AH0"),
        ("DH AH0", "DH AH0"),
        ("AY", "AY1"),
        ("ˈbuːbə", "B UW1 B AH0"),
        ("/ˈbʌt.n̩/", "B AH1 T AH0 N"),
        ("t͡ʃɜːrt͡ʃ", "CH ER1 CH"),
        ("ɡəʊ", "G OW1"),
        ("sit", "S IY1 T"),
    ],
)
def test_reads_typed_phones(typed, phones):
    assert " ".join(parse_phones(typed)) == phones


@pytest.mark.parametrize("typed", ["", "//", "K AE3 T", "K1 AE T", "ˈ", "你", "AH0 " * 101])
def test_refuses_other_text(typed):
    with pytest.raises(InputError):
        parse_phones(typed)


@given(PHONES)
def test_syllables_keep_every_phone_and_have_one_vowel(phones):
    parts = syllables(phones)
    assert sum(parts, ()) == phones
    assert [stresses(part) for part in parts] == (list(stresses(phones)) or [""])


@given(PHONES)
def test_ipa_reads_back(phones):
    back = from_ipa(to_ipa(phones))
    assert unstressed(back) == unstressed(phones)
    if len(stresses(phones)) > 1 and "1" in stresses(phones):
        assert back == phones
