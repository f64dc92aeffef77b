import numpy as np
import pytest

from corpus.index import codes
from corpus.index.codes import Codebook, shortlist

COUNT = 6000
CHANCE = np.random.default_rng(0)
VECTORS = CHANCE.normal(size=(COUNT, 16)).astype(np.float32)
KEYS = CHANCE.integers(-(2**63), 2**63, COUNT)


@pytest.fixture(params=[COUNT, COUNT // 10], ids=["whole", "in cells"])
def scanners(request, monkeypatch):
    """Of a first stock, and of the few that came later."""
    monkeypatch.setattr(codes, "_CODES_A_SCAN", request.param)
    codebook = Codebook(16, Codebook.fit(VECTORS, COUNT).points)
    assert codebook.code_size == (4 if request.param == COUNT else 6)
    coded = np.frombuffer(codebook.encode(VECTORS), np.uint8).reshape(COUNT, -1)
    return [codebook.scanner(KEYS[part], coded[part]) for part in (slice(-50), slice(-50, None))]


def test_a_shortlist_has_the_nearest_of_every_stock(scanners):
    found = [
        np.isin(
            KEYS[np.linalg.norm(VECTORS - vector, axis=1).argsort()[:10]],
            shortlist(scanners, vector, 150),
        )
        for vector in VECTORS[-100:]
    ]
    assert np.all(found, axis=0)[0]
    assert np.mean(found) > 0.98


def test_a_small_stock_gives_every_key_however_far(scanners):
    assert set(shortlist(scanners[1:], 100 * VECTORS[0], COUNT)) == set(KEYS[-50:])
