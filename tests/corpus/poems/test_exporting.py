import csv
import json

import numpy as np
import pytest

from corpus.formats.poems import Poem, Stanza
from corpus.models import Collection
from corpus.poems.chicago_corpus import read_samples
from corpus.poems.exporting import export
from corpus.poems.importing import store_poems
from corpus.snapshot import take_snapshot
from phonetics.phones import pack
from tests.corpus.curating import approve_first_stanza, curate
from tests.corpus.formats.reading import essence, read

pytestmark = pytest.mark.django_db

SUMS = Poem("Anon", "Sums", (Stanza(("=hello world", "flags unfurled"), ("a", "a")),), ("loose",))


@pytest.fixture
def sums():
    store_poems([("sums.txt", SUMS)], "Sums")
    return Collection.objects.get(name="Sums")


@pytest.mark.parametrize("format", ["chicago", "tei", "jsonl"])
def test_what_went_in_comes_out(format, sums):
    samples = [poem for _, poem in read_samples()]
    assert essence(read("".join(export(format)))) == essence([*samples, SUMS])
    assert essence(read("".join(export(format, sums)))) == essence([SUMS])


def test_approved_stanzas_alone(curator):
    stanza = approve_first_stanza(curator)
    (poem,) = read("".join(export("chicago", approved_only=True)))
    assert poem.lines == [line.text for line in stanza.lines.order_by("position")]


def test_the_history_has_the_reviews_of_stanzas_since_split(curator):
    curate(curator)
    kept, half, _, edited, *_ = json.loads(next(export("jsonl")))["stanzas"]
    assert (kept["status"], kept["reviews"][0]["curator"]) == ("approved", "curator")
    assert [(r["action"], r["earlier_span"]) for r in half["reviews"]] == [("split", [4, 8])]
    edit, revert = edited["reviews"]
    assert (edit["after"], edit["undone"], revert["target"]) == (list("aabb"), True, edit["id"])


def test_pairs_in_letters_and_phones(sums):
    (pair,) = csv.DictReader(export("pairs", sums))
    assert (pair["first"], pair["second"]) == ("'=hello world", "flags unfurled")
    assert pair["first_phones"].endswith("HH AH0 L OW1 | W ER1 L D")


def test_vectors_are_in_word2vecs_text_format(sums):
    header, *rows = export("vectors", sums)
    vectors = {word: np.array(numbers, float) for word, *numbers in map(str.split, rows)}
    assert header == f"{len(rows)} 50\n"
    (expected,) = take_snapshot().index.word_space("paper").embed([pack(("L", "UW1", "S"))])
    assert vectors["loose"] == pytest.approx(expected, abs=1e-4)
    assert "ferry" not in vectors


def test_queries_do_not_grow_with_the_poems(django_assert_max_num_queries):
    with django_assert_max_num_queries(8):
        assert len(list(export("jsonl"))) > 20
