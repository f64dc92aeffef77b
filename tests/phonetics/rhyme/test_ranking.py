import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from phonetics.filters import Filters
from phonetics.phones import SYMBOLS, pack, pad, stresses
from phonetics.rhyme.kinds import best_kind
from phonetics.rhyme.ranking import Query, Rhymer
from phonetics.rhyme.tails import tail_distance, tail_distances
from phonetics.verse.line import LineEnd
from phonetics.wordlists import NAME

sounds = st.lists(st.sampled_from(SYMBOLS[1:]), max_size=8).map(tuple)


def words(rhymes):
    return [rhyme.word for rhyme in rhymes]


@pytest.mark.parametrize(
    ("word", "useful"), [("love", {"above", "of", "glove"}), ("fire", {"desire", "higher"})]
)
def test_useful_words_come_before_any_name(rhymer, query, word, useful):
    found = words(rhymer.rhymes(query(word), 1000))
    levels = rhymer.vocabulary.levels[[rhymer.vocabulary.row_of[each] for each in found]]
    assert useful <= set(found[: list(levels).index(NAME)])


@pytest.mark.parametrize(
    ("word", "wanted"),
    [
        ("orange", {"storage", "foreign"}),
        ("month", {"once", "front"}),
        ("silver", {"river", "deliver"}),
        ("baby", {"lady", "crazy"}),
        ("time", {"mine", "shine"}),
        ("love", {"enough", "tough"}),
        ("dog", {"hog"}),
        ("door hinge", {"orange"}),
    ],
)
def test_near_rhymes(rhymer, query, word, wanted):
    assert wanted <= set(words(rhymer.rhymes(query(word), 30, ["near"])))


def test_homophones_are_apart_from_perfect_rhymes(rhymer, query):
    assert "knight" in words(rhymer.rhymes(query("night"), 10, ["identical"]))
    assert not {"night", "knight"} & set(words(rhymer.rhymes(query("night"), 1000, ["perfect"])))


def test_every_reading_counts_until_one_is_chosen(rhymer, query):
    assert {"near", "care"} <= set(words(rhymer.rhymes(query("tear"), 100, ["perfect"])))
    chosen = words(rhymer.rhymes(query("tear/T IH1 R/"), 100, ["perfect"]))
    assert "near" in chosen
    assert not {"care", "tear"} & set(chosen)


@pytest.mark.parametrize(
    ("filters", "passes"),
    [
        (Filters(syllables=4), lambda rhyme: len(stresses(rhyme.phones)) == 4),
        (Filters(spelling="z*"), lambda rhyme: rhyme.word.startswith("z")),
        (Filters(stress="01"), lambda rhyme: stresses(rhyme.phones)[0] != "1"),
    ],
)
def test_a_filter_does_not_starve_the_list(rhymer, query, filters, passes):
    found = rhymer.rhymes(query("light"), 25, filters=filters)
    assert len(found) == 25
    assert all(map(passes, found))


def test_obscenities_are_hidden_unless_asked_for(rhymer, query):
    assert "fuck" not in words(rhymer.rhymes(query("luck"), 300))
    assert "fuck" in words(rhymer.rhymes(query("luck"), 300, filters=Filters(offensive=True)))


def test_names_rise_when_asked_for(rhymer, query):
    assert "meyer" not in words(rhymer.rhymes(query("fire"), 100))
    assert "meyer" in words(rhymer.rhymes(query("fire"), 100, filters=Filters(rare=True)))


def test_what_poets_rhymed_rises(vocabulary, rhymer, query):
    taught = Rhymer(vocabulary, {("mart", "heart"): 4, ("heart", "fish-mart"): 5})
    before, after = (words(each.rhymes(query("heart"), 300)) for each in (rhymer, taught))
    assert after.index("mart") < before.index("mart")
    times = {rhyme.word: rhyme.times_rhymed for rhyme in taught.rhymes(query("heart"), 300)}
    assert (times["mart"], times["part"]) == (9, 0)


def test_words_beyond_the_dictionary_are_offered(rhymer, query):
    assert "griefs" in words(rhymer.rhymes(query("chiefs"), 10))


def test_old_spellings_are_kept_for_those_who_write_them(rhymer, query):
    assert "prov'd" in words(rhymer.rhymes(query("mov'd"), 10))
    assert "prov'd" not in words(rhymer.rhymes(query("moved"), 5))


def test_same_consonants(rhymer, query):
    assert words(rhymer.same_consonants(query("sample"), 1)) == ["simple"]


@settings(max_examples=40)
@given(phones=sounds.filter(bool))
def test_any_sound_gets_a_sound_list(rhymer, phones):
    found = rhymer.rhymes(Query(LineEnd("", (phones,)), (phones,)), 15)
    vocabulary = rhymer.vocabulary
    assert len(set(words(found))) == len(found)
    assert [rhyme.score for rhyme in found] == sorted((r.score for r in found), reverse=True)
    for rhyme in found:
        readings = vocabulary.end_of(vocabulary.row_of[rhyme.word]).readings
        assert rhyme.kind == best_kind([phones], readings) != "none"


@given(sounds, st.lists(sounds, max_size=4))
def test_distances_in_bulk_are_those_taken_one_by_one(tail, others):
    found = tail_distances(tail, *pad([pack(other) for other in others]))
    assert list(found) == pytest.approx([tail_distance(tail, other) for other in others], abs=0.01)


def test_only_the_end_of_a_long_query_is_heard(rhymer, query):
    long, short = query("777777 " * 200 + "the light"), query("seventy seven the light")
    assert {len(phones) for phones in long.readings} == {40}
    assert words(rhymer.rhymes(long, 10, ["perfect"])) == words(
        rhymer.rhymes(short, 10, ["perfect"])
    )
