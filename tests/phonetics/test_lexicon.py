import pytest

from phonetics.errors import InputError
from phonetics.filters import Filters
from phonetics.lexicon import Lexicon
from phonetics.phones import pack, unpack

WORDS = """night knight nite live silver tomorrow yesterday slave sooty pansy gables swallow
shit fuckers johnson monday kings kings' king's king to two too"""


@pytest.fixture(scope="module")
def small(dictionary):
    return Lexicon({word: dictionary[word] for word in WORDS.split()})


def words(lexicon, rows):
    return [lexicon.words[row] for row in rows]


def test_every_reading_has_a_row_with_the_usual_one_first(small, dictionary):
    for word in WORDS.split():
        rows = small.rows_of(word)
        assert [unpack(small.readings[row]) for row in rows] == dictionary[word]
        assert small.is_variant[rows].tolist() == [False] + [True] * (len(rows) - 1)
    assert not len(small.rows_of("nigh"))


def test_homophones_come_commonest_first(small, dictionary):
    sounds = [pack(dictionary["night"][0]), b"\1\1\1", pack(dictionary["two"][0])]
    assert words(small, small.homophones(sounds)) == ["night", "knight", "nite", "to", "two", "too"]
    assert not len(small.homophones([]))


def test_names_and_possessives_are_less_familiar_than_they_are_frequent(small):
    assert words(small, small.is_name.nonzero()[0]) == ["johnson"]
    assert words(small, small.starting_with("king")) == ["king", "kings", "king's", "kings'"]


def test_only_obscenities_are_hidden(small):
    assert set(WORDS.split()) - set(words(small, Filters().keep(small))) == {"shit", "fuckers"}
    assert len(Filters(offensive=True).keep(small)) == len(small)


@pytest.mark.parametrize(
    ("filters", "passing"),
    [
        (Filters(syllables=3), {"tomorrow", "yesterday"}),
        (Filters(stress="010"), {"tomorrow"}),
        (Filters(stress="/ x x"), {"yesterday"}),
        (Filters(stress="1?1"), {"yesterday"}),
        (Filters(spelling="S*e?"), {"silver"}),
        (Filters(spelling="#@@"), {"too"}),
        (Filters(spelling="s*", syllables=1), {"slave"}),
        (Filters(spelling="[a-z]*"), set()),
        (Filters(spelling="(.+)+\\"), set()),
    ],
)
def test_filters(small, filters, passing):
    assert set(words(small, filters.keep(small))) == passing


@pytest.mark.parametrize("bad", [{"stress": "loud"}, {"syllables": 0}, {"spelling": "a" * 41}])
def test_bad_filters_are_refused(bad):
    with pytest.raises(InputError):
        Filters(**bad)
