import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from phonetics.dictionary import read_dictionary
from phonetics.phones import SYMBOLS, pack
from phonetics.spaces import DIMENSIONS, Space, fit, paper
from tests.needs import public_data
from tests.phonetics.plain_paper import plain_vectors

sounds = st.lists(st.sampled_from(SYMBOLS[1:]), max_size=40).map(pack)


@pytest.fixture(scope="module")
def readings(dictionary):
    return [each[0] for each in dictionary.values()][::40]


@pytest.fixture(scope="module", params=DIMENSIONS)
def space(request, readings):
    return fit(request.param, [pack(phones) for phones in readings])


def test_paper_equals_the_word_by_word_procedure(readings):
    expected, feature_count = plain_vectors(readings)
    packed = [pack(phones) for phones in readings]
    vectors = fit("paper", packed).embed(packed)

    assert paper.feature_count(packed) == feature_count
    signs = np.sign((vectors * expected).sum(axis=0))  # a principal axis points either way
    np.testing.assert_allclose(vectors * signs, expected, atol=0.01)


def test_the_papers_dictionary_has_949_features():
    dictionary = read_dictionary(public_data("cmudict-0.7b-with-vitz-nonce"))
    assert paper.feature_count([pack(p) for each in dictionary.values() for p in each]) == 949


def test_ring_has_the_bigrams_of_figure_1():
    pairs = paper.feature_bigrams(("R", "IH1", "NG"))
    assert [len(bigrams) for _, _, bigrams in pairs] == [2, 8, 8, 2]
    assert pairs[-1] == ("NG", "END", [("nas", "end"), ("vel", "end")])


@given(st.lists(sounds, max_size=6))
def test_a_vector_is_finite_and_owes_nothing_to_its_batch(space, batch):
    vectors = space.embed(batch)
    assert vectors.shape == (len(batch), DIMENSIONS[space.name])
    assert vectors.dtype == np.float32
    assert np.isfinite(vectors).all()
    for sound, vector in zip(batch, vectors, strict=True):
        np.testing.assert_allclose(space.embed([sound])[0], vector, atol=1e-4)


def test_back_is_nearer_pack_than_hack(space, dictionary):
    back, pack_, hack = space.embed([pack(dictionary[w][0]) for w in ("back", "pack", "hack")])
    assert np.linalg.norm(back - pack_) < np.linalg.norm(back - hack)


def test_a_saved_space_embeds_as_before(space, readings):
    packed = [pack(phones) for phones in readings]
    assert np.array_equal(Space.from_bytes(space.to_bytes()).embed(packed), space.embed(packed))


@pytest.mark.parametrize("name", DIMENSIONS)
@pytest.mark.parametrize("size", [0, 1, 3])
def test_a_tiny_corpus_can_be_fitted(name, size, readings):
    packed = [pack(phones) for phones in readings[100:110]]
    assert np.abs(fit(name, packed[:size]).embed(packed)).max() < 100
