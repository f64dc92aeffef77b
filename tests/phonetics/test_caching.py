import pytest
import wordfreq

from phonetics.caching import remember
from phonetics.lexicon import frequency
from phonetics.rhyme.endings import ending
from phonetics.rhyme.kinds import homophone_key
from phonetics.rhyme.tails import tail_distance
from phonetics.schemes.traits import traits


def test_remembers_many_short_words_but_few_long_ones():
    upper = remember(megabytes=0.1)(lambda word: word.upper())
    for number in [*range(100)] * 2:
        assert upper(f"a{number}") == f"A{number}"
    assert upper.cache_info().hits == 100
    for number in range(100):
        upper("a" * 1000 + str(number))
    assert upper.cache_info().currsize <= 2


@pytest.mark.parametrize(
    ("function", "before"),
    [(ending, ()), (homophone_key, ()), (tail_distance, ((),)), (traits, ("a",))],
)
def test_each_cache_of_sounds_is_bounded_by_size(function, before):
    for more in range(16):
        function(*before, ("T",) * (100_000 + more))
    assert function.cache_info().currsize < 16


def test_wordfreq_is_not_given_long_texts_to_remember():
    assert frequency("moon") == wordfreq.word_frequency("moon", "en")
    assert frequency("moon " * 100) == 0
    assert not any(word.startswith("moon moon") for word, *_ in wordfreq._wf_cache)
