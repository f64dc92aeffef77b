import re

import pytest
from datamuse import Datamuse


@pytest.fixture
def api(running_site):
    client = Datamuse()
    client.api_root = f"{running_site.url}/datamuse"
    return client


def words(rows):
    assert all(isinstance(row["score"], int) for row in rows)
    return [row["word"] for row in rows]


def test_sounds_like(api):
    assert "giraffe" in words(api.words(sl="jirraf", max=5))
    found = words(api.words(sl="elephant"))
    assert (found[0], len(found), len(set(found))) == ("elephant", 100, 100)


def test_spelling(api):
    found = words(api.words(sp="t??k"))
    assert {"talk", "took"} <= set(found[:4])
    assert all(re.fullmatch("t..k", word) for word in found)
    assert len(api.words(sp="*", max=5000)) == 1000


@pytest.mark.parametrize(
    ("relation", "word", "right", "wrong"),
    [
        ("rel_rhy", "time", "rhyme", "mine"),
        ("rel_nry", "time", "mine", "rhyme"),
        ("rel_hom", "course", "coarse", "horse"),
        ("rel_cns", "sample", "simple", "ample"),
    ],
)
def test_relations(api, relation, word, right, wrong):
    found = words(api.words(**{relation: word}))
    assert right in found
    assert not {word, wrong} & set(found)


def test_constraints_are_anded(api):
    assert words(api.words(rel_rhy="time", sp="cl*", max=1)) == ["climb"]
    assert words(api.words(rel_rhy="time", sl="crown", max=1)) == ["crime"]
    assert "lime" in words(api.words(rel_rhy="time", rel_cns="loom"))
    assert "time" not in words(api.words(sl="time", sp="d*"))
    assert api.words(rel_rhy="time", rel_hom="course", sl="cat") == []


def test_metadata_and_the_echo(api):
    echo, *others = api.words(sl="elephant", qe="sl", md="srf", ipa=1, max=3)
    query, pronunciation, ipa, frequency = echo["tags"]
    assert (echo["word"], echo["numSyllables"], query) == ("elephant", 3, "query")
    assert (pronunciation, ipa) == ("pron:EH1 L AH0 F AH0 N T ", "ipa_pron:ˈɛləfənt")
    assert re.fullmatch(r"f:\d\d?\.\d{6}", frequency)
    assert len(others) == 2
    assert "elephant" not in words(others)
    assert api.words(sp="zzq*", qe="sp")[0]["tags"] == ["query"]


def test_suggestions(api):
    assert words(api.suggest("tomo", max_results=1)) == ["tomorrow"]
    assert len(api.suggest("t")) == 10


def test_nothing_is_an_empty_list(api):
    assert api.words() == api.words(sl="???") == api.words(sp="zzq*") == api.suggest("zzq") == []


@pytest.mark.parametrize("parameter", ["ml", "rel_syn", "rel_trg", "topics", "lc", "v"])
def test_meanings_are_refused_in_json(api, parameter):
    assert "not supported" in api.words(sl="cat", **{parameter: "es"})["detail"]


@pytest.mark.parametrize("limit", ["0", "-1", "ten"])
def test_a_bad_max_is_refused(api, limit):
    assert "max" in api.words(sl="cat", max=limit)["detail"]
