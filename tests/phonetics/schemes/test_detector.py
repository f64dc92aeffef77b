import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from phonetics.schemes.detector import detect
from phonetics.schemes.notation import canonical, format_scheme

SONNET = "day temperate may date shines dimmed declines untrimmed fade owest shade growest see thee"
WORDS = ["day", "way", "night", "light", "love", "prove", "orange", "know it", "?", "你好", ""]


def written(poem):
    return " ".join(format_scheme(stanza.poem_scheme) for stanza in poem.stanzas)


@pytest.mark.parametrize(
    ("words", "scheme"),
    [
        ("night day light way", "abab"),
        ("window hill garden still", "abcb"),
        ("cold sea free old", "abba"),
        ("beard feared hen wren beard", "aabba"),
        ("know here though snow", "abaa"),
        ("love field prove yield", "abab"),
        ("eye symmetry bright night", "aabb"),
        ("a_poet know_it hand land", "aabb"),
        ("a_plain, the_swain;_10 hand land", "aabb"),
        ("time mine heart apart", "aabb"),
        ("loue proue dayes prayse", "aabb"),
        (SONNET, "ababcdcdefefgg"),
        ("morning river people standing cities grass", "abcdef"),
        ("fruit taste woe man seat top inspire seed earth hill", "abcdefghij"),
        ("running sitting carrying building", "abcd"),
        ("night ??? light ???", "abac"),
    ],
)
def test_schemes(hear, words, scheme):
    assert written(hear(words)) == scheme


def test_each_pair_has_a_kind_and_a_confidence(hear):
    (stanza,) = hear("love night prove light die memory").stanzas
    assert [(p.first, p.second, p.kind) for p in stanza.pairs[:2]] == [
        (0, 2, "eye"),
        (1, 3, "perfect"),
    ]
    assert all(0.5 < pair.confidence <= 1 for pair in stanza.pairs)
    assert stanza.pair(0, 1).kind == "none"
    assert stanza.pair(0, 1).confidence < 0.1


def test_a_rhyme_that_sound_change_has_undone_is_historical(hear):
    assert hear("night die light liberty").stanzas[0].pair(1, 3).kind == "historical"


@pytest.mark.parametrize(
    ("words", "reading"),
    [
        ("tear near", "T IH1 R"),
        ("tear care", "T EH1 R"),
        ("wind mind", "W AY1 N D"),
        ("wind sinned", "W IH1 N D"),
        ("live give", "L IH1 V"),
        ("live five", "L AY1 V"),
    ],
)
def test_a_partner_chooses_the_reading(hear, words, reading):
    assert " ".join(hear(words).stanzas[0].readings[0]) == reading


@pytest.mark.parametrize(
    ("words", "scheme", "form"),
    [
        (
            "spin mouse thin | house pain grouse | rain cold plain | old",
            "aba bcb cdc d",
            "terza rima",
        ),
        (
            "spent wide hide bent | went chide denied sent | need best state | speed rest wait",
            "abba abba cde cde",
            "Petrarchan sonnet",
        ),
        ("day way night | light sea free", "aab bcc", "couplets"),
        ("day night way light | say cold play old", "abab cdcd", "alternating quatrains"),
    ],
)
def test_rhymes_run_across_stanzas_unless_by_chance(hear, words, scheme, form):
    poem = hear(words)
    assert (written(poem), poem.form) == (scheme, form)
    assert all(stanza.scheme == canonical(stanza.poem_scheme) for stanza in poem.stanzas)


poems = st.lists(st.lists(st.lists(st.sampled_from(WORDS), max_size=16), max_size=3), max_size=3)


@settings(max_examples=30)
@given(poems)
def test_poems_in_one_call_do_not_affect_each_other(pronouncer, texts):
    spoken = [list(map(pronouncer.read_all, poem)) for poem in texts]
    for poem, together in zip(spoken, detect(spoken), strict=True):
        assert written(together) == written(detect([poem])[0])
        for lines, stanza in zip(poem, together.stanzas, strict=True):
            assert len(stanza.scheme) == len(stanza.readings) == len(lines)
            assert stanza.scheme == canonical(stanza.poem_scheme)
            assert all(0 <= pair.confidence <= 1 for pair in stanza.pairs)


def test_a_very_long_stanza_takes_memory_in_proportion(pronouncer):
    lines = pronouncer.read_all(
        ["day", "way", "night", "light", "cold", "old", "sea", "free"] * 750
    )
    tracemalloc.start()
    (poem,) = detect([[lines]])
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert poem.form == "couplets"
    assert peak < len(lines) ** 2  # less than a byte for each pair
