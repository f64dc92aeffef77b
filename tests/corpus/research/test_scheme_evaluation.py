import pytest

from corpus.formats.poems import Poem, Stanza
from corpus.research.evaluation.scheme_sets import KnownLines
from corpus.research.evaluation.schemes import agreement, evaluate
from tests.needs import public_data


def test_agreement_counts_every_pair_of_lines():
    exact, f1 = agreement([tuple("abab"), tuple("aaab")], [tuple("xyxy"), tuple("aabb")])
    assert exact == 0.5
    assert f1 == pytest.approx(2 * 3 / (5 + 4))


def test_a_stanza_is_known_in_another_spelling():
    known = KnownLines([Poem("", "", (Stanza(("The daye is done,", "And loue is fled.")),))])
    assert Stanza(("The day is done;", "And love is fled")) in known
    assert Stanza(("The day is young", "And love is near")) not in known


@pytest.mark.slow
def test_the_shipped_detector_keeps_its_figures():
    for name in ("chicago", "tei/epg64", "books"):
        public_data(name)
    exact, f1, _, _, _, _, whitman, *_, known, planted = (f.value for f in evaluate().figures)
    assert exact >= 0.95
    assert f1 >= 0.985
    assert whitman <= 0.04
    assert known <= 100
    assert planted >= 0.9
