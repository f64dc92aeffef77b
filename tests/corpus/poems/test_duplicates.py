from dataclasses import replace

import pytest

from corpus.formats import poems as given
from corpus.poems import previewing
from corpus.poems.duplicates import find_stored
from corpus.poems.exporting import export
from corpus.reviewing import deciding, regrouping, wording
from tests.corpus.poems.test_uploading import TIDE, finish, imported, staged
from tests.stanzas import COLLECTION, COUPLETS, CROSSED, POEM, latest, stanzas_of

pytestmark = pytest.mark.django_db


@pytest.fixture
def reviewed(poem, curator):
    """With a line fixed, a stanza split, two joined, and two that lie apart approved."""
    _, second, third, _ = stanzas_of(poem)
    wording.fix_line(second, curator, 1, "The miller's dog was sleeping in the sun", latest())
    regrouping.split(third, curator, 4, latest())
    regrouping.join(stanzas_of(poem)[2], curator, latest())
    for stanza in stanzas_of(poem)[1::2]:
        deciding.decide(stanza, curator, "a" * len(stanza.span), latest())
    return poem


def assert_adds_nothing(text, poem, **fields):
    upload = staged({"export": text}, **fields)
    twins = previewing.twins(upload, list(upload.poems.all()))
    assert [twin.stored for twin in twins.values()] == [poem]
    (report,) = finish(upload)
    assert (report["poems"], report["poems_already_there"]) == (0, 1)


@pytest.mark.parametrize("approved_only", [False, True])
@pytest.mark.parametrize("format", ["chicago", "tei", "jsonl"])
def test_a_collections_own_export_adds_nothing(reviewed, format, approved_only):
    text = "".join(export(format, reviewed.collection, approved_only))
    assert_adds_nothing(text, reviewed, collection_name=COLLECTION)
    assert_adds_nothing(text, reviewed)


@pytest.mark.parametrize("approved_only", [False, True])
def test_nor_does_one_from_before_the_last_reviews(reviewed, curator, approved_only):
    text = "".join(export("jsonl", reviewed.collection, approved_only))
    first, second, *_ = stanzas_of(reviewed)
    wording.fix_line(second, curator, 1, "The miller's hen was sleeping in the sun", latest())
    deciding.decide(first, curator, "abab", latest())
    assert_adds_nothing(text, reviewed)


def test_another_collection_takes_it(reviewed):
    text = "".join(export("jsonl", reviewed.collection))
    assert imported({"export": text}, collection_name="Another")[0]["poems"] == 1


@pytest.mark.parametrize(
    "other",
    [
        replace(POEM, title="The Other Ferry"),
        replace(POEM, poet="Poet Two"),
        replace(POEM, loose_lines=("And one line more",)),
        replace(POEM, stanzas=(given.Stanza(CROSSED),)),
        replace(POEM, stanzas=(given.Stanza(COUPLETS[:3]),)),
    ],
    ids=["title", "poet", "longer", "an unapproved stanza", "part of an approved stanza"],
)
def test_a_poem_that_only_resembles_a_reviewed_one_is_new(reviewed, other):
    assert find_stored({"other": other, "same": POEM}, COLLECTION) == {"same": reviewed.pk}


def test_the_preview_foretells_which_copies_are_skipped():
    twice = f"# {TIDE}\n\n# {TIDE}"
    upload = staged({"once.txt": TIDE, "twice.txt": twice})
    first, second, _ = rows = list(previewing.listed(upload))
    assert previewing.twins(upload, rows) == {
        second.pk: previewing.Twin(None, first.pk, "once.txt")
    }
    assert [report["poems"] for report in finish(upload)] == [1, 1]
