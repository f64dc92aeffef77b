from collections import Counter

import pytest

from corpus import working
from corpus.models import Collection, Correction, Job, Line, WordCount
from corpus.poems.removing import remove_collection
from corpus.pronouncing.corrections import correct, latest_job, unknown_words, withdraw
from corpus.pronouncing.line_sounds import repronounce
from corpus.pronouncing.stored_dictionary import store_dictionary
from corpus.search.similar_words import completions
from corpus.snapshot import take_snapshot
from phonetics.errors import InputError
from phonetics.phones import unpack
from tests.invented import LINES, store_invented_poem
from tests.small import store_verse


@pytest.fixture
def poem(db):
    store_invented_poem()


def reading(text):
    word = take_snapshot().pronouncer.pronounce(text).words[0]
    return word.source, [" ".join(phones) for phones in word.readings]


def sounds():
    lines = Line.objects.filter(text__in=LINES)
    return {line.text: " ".join(unpack(bytes(line.sound))) for line in lines}


def test_guessed_words_come_most_frequent_first_with_their_lines(poem):
    found = unknown_words(take_snapshot(), "guessed", "zorb", 0, 10)
    assert [(row.word.key, row.uses) for row in found] == [
        ("zorbet", 2),
        ("zorbet's", 1),
        ("zorbet-like", 1),
    ]
    assert [line.text for line in found[0].examples] == list(LINES[:2])
    assert unknown_words(take_snapshot(), "guessed", "zorb", found[1].place, 1) == found[1:2]


def test_a_correction_changes_just_the_lines_that_it_touches(poem, curator):
    before = sounds()
    correct(curator, "Zorbet", "/zɔɹˈbeɪ/")
    assert reading("zorbet") == ("curator", ["Z AO0 R B EY1"])
    assert sounds() == before  # until a worker comes
    working.run_waiting()
    changed = {text for text, sound in sounds().items() if sound != before[text]}
    assert changed == {text for text, sound in sounds().items() if "Z AO0 R B EY1" in sound}
    assert changed == set(LINES[:4])
    assert latest_job("zorbet").result == 4
    assert unknown_words(take_snapshot(), "guessed", "zorb", 0, 10) == []
    assert [match.word for match in completions(take_snapshot(), "zorbe", 5)] == ["zorbet"]

    withdraw(curator, "zorbet")
    working.run_waiting()
    assert sounds() == before
    assert Correction.objects.filter(word="zorbet").count() == 2


def test_a_correction_keeps_several_readings_and_survives_a_reload(db, curator):
    correct(curator, "wind", "W IH1 N D, w ay n d; /wɪnd/")
    store_dictionary({"wind": [("W", "AY1", "N", "D")]})
    assert reading("wind") == ("curator", ["W IH1 N D", "W AY1 N D"])


def test_saving_twice_makes_one_entry_in_the_history(db, curator):
    assert correct(curator, "'ware", "W EH1 R") == correct(curator, "’Ware", "w eh r")
    assert reading("'ware") == ("curator", ["W EH1 R"])


@pytest.mark.parametrize(
    ("spelling", "typed"),
    [
        ("two words", "T UW1"),
        ("", "T UW1"),
        ("你好", "N IY1"),
        ("z" * 65, "Z IY1"),
        ("cat", ""),
        ("cat", "K XX T"),
        ("cat", "K, AE1, T"),
        ("cat", "K AE1 T," * 7),
    ],
)
def test_a_bad_correction_stores_nothing(db, curator, spelling, typed):
    made = Job.objects.count()
    with pytest.raises(InputError):
        correct(curator, spelling, typed)
    assert (Correction.objects.count(), Job.objects.count()) == (0, made)


def test_only_a_corrected_word_can_be_withdrawn(db, curator):
    with pytest.raises(InputError, match="no correction"):
        withdraw(curator, "cat")


def counts():
    return dict(WordCount.objects.values_list("key", "uses"))


def recounted():
    keys = Counter(key for words in Line.objects.values_list("words", flat=True) for key in words)
    dictionary = take_snapshot().pronouncer.dictionary
    return {key: uses for key, uses in keys.items() if key not in dictionary}


def test_the_counts_follow_lines_as_they_come_change_and_go(poem):
    store_verse("A zorbet, a zorbet, a quonk", "The end", collection="More")
    assert counts() == recounted()
    assert (counts()["zorbet"], counts()["quonk"]) == (4, 1)

    line = Line.objects.filter(words__contains=["quonk"])
    line.update(text="A flimber")
    repronounce(line)
    assert counts() == recounted()
    [zorbet] = unknown_words(take_snapshot(), "guessed", "zorbet", 0, 1)
    assert [line.text for line in zorbet.examples] == [LINES[0]]

    remove_collection(Collection.objects.get(name="More").pk, 0)
    assert counts() == recounted()
    assert "flimber" not in counts()


def test_a_correction_reaches_the_lines_of_a_dictionary_word(db, curator):
    store_verse("The aardvark sleeps")
    correct(curator, "aardvark", "EH1 R D V AA2 R K")
    working.run_waiting()
    assert latest_job("aardvark").result == 1
