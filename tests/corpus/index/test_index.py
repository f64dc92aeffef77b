import random

import numpy as np
import pytest
from django.db import IntegrityError, connection

from corpus import jobs, working
from corpus.index import building, tables, versions
from corpus.index.nearest import nearest_lines, nearest_words, random_line, word_vectors
from corpus.index.scopes import Scope
from corpus.models import Collection, Correction, IndexVersion, Line, Poet, Revision
from corpus.poems.removing import remove_collection
from corpus.pronouncing.line_sounds import repronounce
from corpus.pronouncing.stored_dictionary import store_dictionary
from corpus.snapshot import take_snapshot
from corpus.status import status
from phonetics.errors import InputError
from phonetics.phones import pack
from tests.small import small_dictionary, store_verse

pytestmark = pytest.mark.usefixtures("db")

NEW_LINE = "A marmoset is juggling plums in June"


@pytest.fixture
def quick_builds(db, dictionary):
    store_dictionary(small_dictionary(dictionary))


def near(text, count=1, space="ear", **options):
    snapshot = take_snapshot()
    [vector] = snapshot.index.line_space(space).embed([pack(snapshot.pronouncer.read(text).phones)])
    return nearest_lines(snapshot, space, vector, count, **options)


def statuses():
    return list(IndexVersion.objects.order_by("pk").values_list("status", flat=True))


def vector_tables():
    names = connection.introspection.table_names()
    return sorted(name for name in names if name.startswith(("words_", "lines_")))


def test_word_recall_against_an_exact_search():
    snapshot = take_snapshot()
    sounds, vectors = word_vectors(snapshot, "ear")
    hits = []
    for row in random.Random(0).sample(range(len(sounds)), 100):
        exact = np.argpartition(-vectors @ vectors[row], 10)[:10]
        found = nearest_words(snapshot, vectors[row], 10)
        hits += [sounds[other] in found for other in exact]
    assert np.mean(hits) >= 0.97


def test_common_words_are_searched_apart():
    snapshot = take_snapshot()
    [vector] = snapshot.index.word_space("ear").embed([pack(("S", "IH1", "L", "V", "ER0"))])
    found = nearest_words(snapshot, vector, 200, common=True)
    assert len(found) == 200
    assert all(
        snapshot.lexicon.is_common_sound[snapshot.lexicon.sound_id[sound]] for sound in found
    )


@pytest.mark.parametrize("space", ["ear", "paper"])
def test_a_new_line_is_found_without_a_new_version(space):
    before = status()
    store_verse(NEW_LINE)
    assert near(NEW_LINE, space=space)[0].text == NEW_LINE
    assert (status().index, status().lines) == (before.index, before.lines + 1)


def test_lines_of_one_sound_share_a_vector():
    store_verse("The knight is long", "the night is long!", "* * *")
    assert [line.text for line in near("The night is long", 9)].count("the night is long!") == 0
    assert near("The night is long")[0].text == "The knight is long"


def test_neither_a_scope_nor_exclusions_starve_a_search():
    store_verse(NEW_LINE, "Old boots", "Rain", poet="Rare")
    scope = Scope(poet_id=Poet.objects.get(name="Rare").pk)
    found = near("the moon above the sea", 10, scope=scope)
    assert {line.text for line in found} == {NEW_LINE, "Old boots", "Rain"}
    assert (
        near("the moon above the sea", 10, scope=scope, excluded_keys=[found[0].sound_key])
        == found[1:]
    )
    first = near("the moon", 150)
    rest = near("the moon", 50, excluded_keys={line.sound_key for line in first})
    assert len(set(first) | set(rest)) == 200


def test_the_sounds_of_removed_lines_starve_no_search():
    kept = Line.objects.count()
    numbered = [f"{NEW_LINE} {number}" for number in range(1, 500, 2)]
    store_verse(*numbered, collection="Doomed")
    assert near(NEW_LINE)[0].text in numbered
    remove_collection(Collection.objects.get(name="Doomed").pk, 0)
    found = near(NEW_LINE, 10)
    assert len(found) == 10
    assert not {line.text for line in found} & set(numbered)
    assert status().lines == kept

    store_verse(*numbered, collection="Back again")
    assert near(numbered[7])[0].text == numbered[7]


def test_new_lines_do_not_reload_the_old_codes(monkeypatch):
    line = "No other test has a line about a walrus"
    near(line)
    store_verse(line)
    loaded, load = [], tables.stored_codes

    def counting(*arguments, **options):
        batches, keys, codes = load(*arguments, **options)
        loaded.append(len(keys))
        return batches, keys, codes

    monkeypatch.setattr(tables, "stored_codes", counting)
    assert near(line)[0].text == line
    assert loaded == [1]


def test_a_seed_repeats_its_random_line():
    lines = [random_line(random.Random(seed)) for seed in (1, 1, 2, 3, 4)]
    assert lines[0] == lines[1]
    assert len(set(lines)) > 2
    assert random_line(random.Random(1), Scope(syllables=999)) is None


def test_the_old_version_answers_until_the_switch_and_stays_for_a_rollback(quick_builds):
    old = status().index
    new = building.start_build()
    assert building.start_build() == new
    assert status().index == old
    working.run_waiting()
    assert (status().index, statuses()) == (new.pk, ["previous", "active"])

    store_verse(NEW_LINE)
    versions.roll_back(old)
    working.run_waiting()
    assert (status().index, statuses()) == (old, ["active", "previous"])
    assert near(NEW_LINE)[0].text == NEW_LINE

    last = building.start_build()
    working.run_waiting()
    assert statuses() == ["previous", "retired", "active"]
    assert vector_tables() == sorted(f"{t}_{v}" for t in ("lines", "words") for v in (old, last.pk))


def test_an_import_and_a_correction_late_in_a_build_reach_the_new_version(quick_builds, curator):
    new = building.start_build()
    switch = new.jobs.filter(stage=building.SWITCH)
    switch.update(status="cancelled")
    working.run_waiting()
    store_verse(NEW_LINE)
    Correction.objects.create(word="june", phones="Y UW1 N OW0", curator=curator)
    Revision.touch("corrections")
    assert repronounce(Line.objects.filter(words__contains=["june"])) >= 1
    switch.update(status="queued")
    working.run_waiting()
    assert status().index == new.pk
    assert near(NEW_LINE)[0].sound.endswith(pack(("Y", "UW1", "N", "OW0")))
    assert (pack(("Y", "UW1", "N", "OW0")), True) in tables.stored_words(take_snapshot().index)
    assert tables.missing_lines(take_snapshot().index, Line.objects.all(), 10) == []


def test_many_new_lines_start_a_fresh_build(quick_builds, monkeypatch):
    monkeypatch.setattr(versions, "MOST_NEW_LINES", 1)
    store_verse(NEW_LINE, "Old boots")
    working.run_waiting()
    assert statuses() == ["previous", "active"]
    assert near("Old boots")[0].text == "Old boots"
    with pytest.raises(InputError, match="lacks too many"):
        job = versions.roll_back(versions.having("previous").pk)
        working.run_waiting()
        jobs.result_of(job)


def test_a_build_outlasts_small_imports_that_add_up(quick_builds, monkeypatch):
    monkeypatch.setattr(versions, "MOST_NEW_LINES", 1)
    new = building.start_build()
    switch = new.jobs.filter(stage=building.SWITCH)
    switch.update(status="cancelled")
    working.run_waiting()
    for line in (NEW_LINE, "Old boots", "New boots"):
        store_verse(line)
    switch.update(status="queued")
    working.run_waiting()
    assert status().index == new.pk
    assert tables.missing_lines(take_snapshot().index, Line.objects.all(), 10) == []


def test_a_failed_build_says_why_and_leaves_the_active_version(quick_builds):
    before = vector_tables()
    new = building.start_build()
    tables.execute(f"ALTER TABLE lines_{new.pk} ADD CONSTRAINT no_room CHECK (false)")
    working.run_waiting()
    with pytest.raises(InputError, match=r"embed lines.*no_room"):
        building.wait_for_build(print, new)
    assert (statuses(), vector_tables()) == (["active", "failed"], before)
    assert not jobs.unfinished()


def test_the_database_allows_one_active_version():
    with pytest.raises(IntegrityError):
        IndexVersion.objects.create(status="active")
