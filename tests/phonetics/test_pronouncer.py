import tracemalloc
import unicodedata

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from phonetics import pronouncer as module
from phonetics.errors import InputError
from phonetics.phones import SYMBOLS, stresses
from phonetics.pronouncer import LONGEST_QUERY, Pronouncer
from phonetics.reading.derivation import may_come_from

VERSE = st.text("abcdehilnorstuvyAEST'' -.,&$/0139èéœÆï—\n", max_size=30)
ANY_TEXT = st.text(max_size=30) | VERSE
SPELLING_PIECES = [
    *"aeiouybcfglmnprstvx'-è",
    *("'d", "in'", "o'er", "wou", "un", "be", "ce", "que", "ck", "est", "aid", "th", "12"),
]


def said(pronouncer, text):
    return " ".join(pronouncer.pronounce(text).phones)


def heard(line):
    return [(word.key, word.readings, word.source) for word in line.words]


@pytest.mark.parametrize(
    ("written", "plain"),
    [
        ("Love,", "love"),
        ("don’t", "don't"),
        ("don´t", "don't"),
        ("“fire”", "fire"),
        ("‘fire’", "fire"),
        ("_fire_", "fire"),
        ("ﬁ\u00adre", "fire"),
        ("ＦＩＲＥ", "fire"),
        ("the kings'", "the kings"),
        ("heav'n", "heaven"),
        ("us'd", "used"),
        ("plac't", "placed"),
        ("cou'd", "could"),
        ("e'er", "air"),
        ("haue", "have"),
        ("vnto", "unto"),
        ("ioy", "joy"),
        ("selfe", "self"),
        ("dayes", "days"),
        ("themselues", "themselves"),
        ("beautie", "beauty"),
        ("magick", "magic"),
        ("honours", "honors"),
        ("offence", "offense"),
        ("to-day", "today"),
        ("night—and", "night and"),
        ("night--and", "night and"),
        ("café", "cafe"),
        ("naïve", "naive"),
        ("Phœbus", "phoebus"),
        ("1999", "nineteen ninety nine"),
        ("1,200", "one thousand two hundred"),
        ("1960s", "nineteen sixties"),
        ("3rd", "third"),
        ("3.14", "three point one four"),
        ("007", "zero zero seven"),
        ("$5", "five dollars"),
        ("50%", "fifty percent"),
        ("¾", "three quarters"),
        ("XIV", "fourteen"),
        ("&", "and"),
        ("and/or/but", "and or but"),
        ("red / are / blue", "red are blue"),
    ],
)
def test_sounds_as_its_plain_spelling(pronouncer, written, plain):
    assert said(pronouncer, written) == said(pronouncer, plain)


@pytest.mark.parametrize(
    ("written", "phones"),
    [
        ("lov'd", "L AH1 V D"),
        ("bless'd", "B L EH1 S T"),
        ("learn'd", "L ER1 N D"),
        ("hop'd", "HH OW1 P T"),
        ("o'er", "AO1 R"),
        ("whate'er", "W AH2 T EH1 R"),
        ("ev'ry", "EH1 V R IY0"),
        ("lovin'", "L AH1 V IH0 N"),
        ("'twere", "T W ER1"),
        ("'gainst", "G EH1 N S T"),
        ("'eart", "AA1 R T"),
        ("flameth", "F L EY1 M AH0 TH"),
        ("didst", "D IH1 D S T"),
        ("blessèd", "B L EH1 S IH0 D"),
        ("griefs", "G R IY1 F S"),
        ("lasses", "L AE1 S IH0 Z"),
        ("unblest", "AH0 N B L EH1 S T"),
        ("star-crossed", "S T AA1 R K R AO1 S T"),
        ("moonflower", "M UW1 N F L AW2 ER0"),
    ],
)
def test_derives(pronouncer, written, phones):
    [word] = pronouncer.pronounce(written).words
    assert (word.text, " ".join(word.phones), word.source) == (written, phones, "derived")


def test_tells_apostrophes_from_quotation_marks(pronouncer):
    words = pronouncer.read("'Twas 'love' I've, 'neath 'bouba' kings' 'lovin'").words
    texts = ["'Twas", "love", "I've", "'neath", "bouba", "kings'", "lovin'"]
    assert [word.text for word in words] == texts


def test_keeps_every_reading(pronouncer):
    assert pronouncer.read("tear").words[0].readings == (("T", "EH1", "R"), ("T", "IH1", "R"))
    assert len(pronouncer.read("windeth").words[0].readings) == 2


def test_marks_guesses_and_what_is_built_on_them(pronouncer):
    words = pronouncer.read("emoji bouba bouba-like").words
    assert [word.source for word in words] == ["guessed"] * 3
    assert words[2].phones == (*words[1].phones, "L", "AY1", "K")


def test_corrections_come_first_and_reach_derived_words(dictionary):
    corrected = Pronouncer(
        dictionary, {"bouba": [("B", "UW1", "B", "AA0")], "wind": [("W", "IH1", "N", "D")]}
    )
    words = corrected.read("Wind bouba boubas bouba-like").words
    assert [word.source for word in words] == ["curator", "curator", "derived", "derived"]
    assert words[0].readings == (("W", "IH1", "N", "D"),)
    assert words[2].phones == ("B", "UW1", "B", "AA0", "Z")


@pytest.mark.parametrize("text", ["/K AE1 T/", "/k ae t/", "/kæt/", "/ˈkæt/", "/ K AE1 T /"])
def test_takes_phones_between_slashes(pronouncer, text):
    the, cat, sat = pronouncer.pronounce(f"the {text} sat").words
    assert (cat.text, cat.start, cat.phones) == (text, 4, ("K", "AE1", "T"))
    assert (the.is_given, cat.is_given, sat.is_given) == (False, True, False)


def test_phones_after_a_word_choose_its_reading(pronouncer):
    [word] = pronouncer.pronounce("Tear/T IH1 R/").words
    assert (word.key, word.spelling, word.source) == ("tear", "Tear", "dictionary")
    assert word.readings == (("T", "IH1", "R"), ("T", "EH1", "R"))


def test_verse_has_no_phones_between_slashes(pronouncer):
    assert [word.text for word in pronouncer.read("an /old/ song").words] == ["an", "old", "song"]


@pytest.mark.parametrize(
    ("text", "named"),
    [("???", "???"), ("🙂", "🙂"), ("你好", "你好"), ("/K XX T/", "XX"), ("/kæ!/", "!")],
)
def test_refusals_name_what_has_no_sound(pronouncer, text, named):
    with pytest.raises(InputError) as refusal:
        pronouncer.pronounce(text)
    assert named in str(refusal.value)


def test_reports_what_it_passed_over(pronouncer):
    line = pronouncer.pronounce(f"love 你好, 🙂 {'z' * 65}!")
    assert [word.text for word in line.words] == ["love"]
    assert line.unspoken == ("你好", "🙂", "z" * 65)


def test_a_line_number_in_the_margin_is_not_an_end_word(pronouncer):
    lines = ["He told his joke, 15", "He told his joke   15", "He was but 15", "Count on: 5, 10"]
    read = pronouncer.read_all(lines)
    assert [line.words[-1].key for line in read] == ["joke", "joke", "15", "10"]
    assert read[0].unspoken == ("15",)


def test_refuses_a_query_past_the_limit(pronouncer):
    with pytest.raises(InputError, match="too long"):
        pronouncer.pronounce("a" * (LONGEST_QUERY + 1))


def test_forgets_words_rather_than_grow(dictionary, monkeypatch):
    monkeypatch.setattr(module, "_MOST_REMEMBERED", 10_000)
    pronouncer = Pronouncer(dictionary)
    for number in range(50):
        assert pronouncer.read(f"777777777{number}").words
    assert 0 < len(pronouncer._remembered) < 15  # where 27 short words would fit


def test_a_huge_token_leaves_nothing_in_memory(pronouncer):
    pronouncer.read("warm " + "z" * 50_000)
    tracemalloc.start()
    for letter in "abcdefghij":
        assert pronouncer.read(letter * 50_000).unspoken == (letter * 50_000,)
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert held < 50_000


def test_only_different_words_outside_the_dictionary_count_as_new(pronouncer):
    numbers = [str(10**11 + n) for n in range(module.MOST_NEW_LETTERS // 12)]
    pronouncer.check_new_words(" ".join(numbers * 2 + ["moon", "light"]))
    with pytest.raises(InputError, match="12,000 letters"):
        pronouncer.check_new_words(" ".join([*numbers, "snorfle"]))


def test_works_with_a_tiny_dictionary():
    words = Pronouncer({"cat": [("K", "AE1", "T")]}).read("cats dog").words
    assert [word.source for word in words] == ["derived", "guessed"]


@given(ANY_TEXT)
@example("1" * 64 + " 1⁄0 0th 00s $.5 \ud800 \0 a'-'b")
def test_any_text_gives_valid_phones_or_a_refusal(pronouncer, text):
    try:
        line = pronouncer.pronounce(text)
    except InputError as refusal:
        assert str(refusal)
        return
    assert line.words
    for word in line.words:
        assert word.text and text[word.start : word.end] == word.text
        assert all(phones and set(phones) <= set(SYMBOLS[1:]) for phones in word.readings)


@given(st.from_regex("[a-z]{2,20}", fullmatch=True))
def test_any_spelling_has_a_syllable(pronouncer, spelling):
    [word] = pronouncer.read(spelling).words
    assert stresses(word.phones) or word.source == "dictionary"


@given(ANY_TEXT)
def test_case_curly_marks_and_unicode_form_change_nothing(pronouncer, text):
    variants = [text.upper(), text.lower(), text.replace("'", "’"), text.replace("'", "‘")]
    variants += [unicodedata.normalize(form, text) for form in ("NFC", "NFD", "NFKC", "NFKD")]
    expected = heard(pronouncer.read(text))
    assert all(heard(line) == expected for line in pronouncer.read_all(variants))


@given(st.lists(VERSE, max_size=4))
def test_a_batch_reads_as_its_lines_do_alone(dictionary, texts):
    alone = [Pronouncer(dictionary).read(text) for text in texts]
    assert Pronouncer(dictionary).read_all(texts) == alone


def test_knows_which_words_a_correction_touches(pronouncer):
    touched = ["love", "loue", "loueth", "star-love"]
    assert pronouncer.touched_by("love", [*touched, "lov'd", "glove", "bouba"]) == touched
    assert pronouncer.touched_by("nine", ["1999", "12"]) == ["1999"]


@settings(max_examples=500)
@given(st.lists(st.sampled_from(SPELLING_PIECES), min_size=1, max_size=6).map("".join))
def test_no_spelling_rule_hides_a_word_from_a_correction(pronouncer, text):
    for key in (word.key for word in pronouncer.read(text).words):
        for word in pronouncer.looked_up(key):
            assert may_come_from(word).match(key), word
